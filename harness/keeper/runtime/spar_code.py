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
INDIRECT_NAMES = {"__import__", "eval", "exec", "modules"}
PLAIN_MODULES = set(
    """__future__ abc array bisect cmath collections collections.abc copy dataclasses decimal enum
    fractions functools heapq itertools math operator random re spar statistics string sys time
    typing""".split()
)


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


def all_code(script: str, main: "CodeType") -> "list[CodeType]":
    found = [main] + own_modules(script)
    for code in found:
        found += [constant for constant in code.co_consts if isinstance(constant, type(main))]
    return found


def survey(script: str, main: "CodeType") -> "tuple[bool, bool]":
    """Whether the program may see the order of hashes, and whether it names a random device."""
    hashes = names_device = False
    for code in all_code(script, main):
        hashes |= not HASHING_NAMES.isdisjoint(code.co_names)
        hashes |= opcode.opmap["BUILD_SET"] in code.co_code[::2]
        for constant in code.co_consts:
            hashes |= isinstance(constant, frozenset)
            names_device |= constant in ("/dev/random", "/dev/urandom")
    return hashes, names_device


def imports_of(code: "CodeType", only_certain: bool) -> "list[str]":
    """The certain ones come before the first branch, and so in every game."""
    names: "list[str]" = []
    argument = 0
    for operation, low_byte in zip(code.co_code[::2], code.co_code[1::2]):
        if only_certain and (operation in opcode.hasjrel or operation in opcode.hasjabs):
            break
        argument |= low_byte
        if operation == opcode.opmap["IMPORT_NAME"]:
            names += code.co_names[argument:][:1]
        argument = argument << 8 if operation == opcode.EXTENDED_ARG else 0
    return names


def is_plain_judge(script: str, main: "CodeType") -> bool:
    """Whether it uses the SDK and can start no program, whose writes the shortcut would not see."""
    codes = all_code(script, main)
    imported = {name for code in codes for name in imports_of(code, False)}
    own = {os.path.basename(code.co_filename).partition(".")[0] for code in codes}
    own.discard(os.path.basename(main.co_filename).partition(".")[0])
    direct = all(INDIRECT_NAMES.isdisjoint(code.co_names) for code in codes)
    return direct and "spar" in imported and imported <= PLAIN_MODULES | own
