"""Loads a Python program, and reads from its bytecode what it may do."""

import marshal
import opcode
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

HEADER_BYTES = 16 if sys.hexversion >= 0x03070000 else 12
# A dictionary's keys are the way to a set that does not name one.
HASHING_NAMES = {"set", "frozenset", "hash", "__hash__", "keys", "eval", "exec"}


def load(path: str) -> "CodeType":
    with open(path, "rb") as file:
        text = file.read()
    code: "CodeType"
    if path.endswith(".pyc"):
        code = marshal.loads(text[HEADER_BYTES:])
    else:
        code = compile(text, path, "exec")
    return code


def own_modules(script: str) -> "list[CodeType]":
    """The build leaves the bytecode of the program's other files, and the SDK's, beside it."""
    ending = f".{sys.implementation.cache_tag}.pyc"
    return [
        load(os.path.join(folder, name))
        for folder, _, names in os.walk(os.path.dirname(script))
        for name in names
        if name.endswith(ending) and name != "spar" + ending
    ]


def survey(script: str, main: "CodeType") -> "tuple[bool, bool]":
    """Whether the program may see the order of hashes, and whether it names a random device."""
    hashes = names_device = False
    unread = [main] + own_modules(script)
    for code in unread:
        hashes |= not HASHING_NAMES.isdisjoint(code.co_names)
        hashes |= opcode.opmap["BUILD_SET"] in code.co_code[::2]
        for constant in code.co_consts:
            if isinstance(constant, type(main)):
                unread.append(constant)
            hashes |= isinstance(constant, frozenset)
            names_device |= constant in ("/dev/random", "/dev/urandom")
    return hashes, names_device


def certain_imports(code: "CodeType") -> "list[str]":
    """The modules that the script imports before its first branch, and so in every game."""
    names: "list[str]" = []
    argument = 0
    for operation, low_byte in zip(code.co_code[::2], code.co_code[1::2]):
        if operation in opcode.hasjrel or operation in opcode.hasjabs:
            break
        argument |= low_byte
        if operation == opcode.opmap["IMPORT_NAME"]:
            names += code.co_names[argument:][:1]
        argument = argument << 8 if operation == opcode.EXTENDED_ARG else 0
    return names
