"""A warm image of a Python program: forks a started interpreter for each launch.

keeper/images.hpp describes the packets.
"""

import atexit
import gc
import os
import sys
from types import CodeType

import _socket
import _struct  # type: ignore  # `struct` may be the name of one of the program's own files

IMAGE_FD = 3
MOST_BYTES = 64 * 1024
DESCRIPTOR_SPACE = _socket.CMSG_SPACE(32 * 4)

# Importing these does nothing that should differ between games; `random` reseeds at each fork.
SHAREABLE = frozenset(
    """__future__ abc argparse array bisect cmath collections contextlib copy dataclasses datetime
    decimal enum fractions functools heapq io itertools json math operator pathlib queue random re
    signal spar statistics string struct threading time traceback types typing""".split()
)

modules_before_fork: "set[str]" = set()


def names_in(code: CodeType) -> "set[str]":
    inner = (names_in(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)


def import_shareable_modules(code: CodeType) -> None:
    """A file of the program's own must run anew in each game, whatever its name."""
    own = {name.partition(".")[0] for name in os.listdir(sys.path[0])} - {"spar"}
    if own & (SHAREABLE | set(getattr(sys, "stdlib_module_names", ()))):
        return
    for name in sorted(names_in(code) & SHAREABLE):
        try:
            __import__(name)
        except ImportError:
            pass


def become_launch(text: bytes, descriptors: int) -> None:
    """The kernel numbered the descriptors upward from 4."""
    os.setpgid(0, 0)
    for target in range(descriptors):
        os.dup2(IMAGE_FD + 1 + target, target)
    os.closerange(descriptors, IMAGE_FD + 1 + descriptors)
    folder, *arguments, _ = text.decode(sys.getfilesystemencoding(), "surrogateescape").split("\0")
    os.chdir(folder)
    sys.argv[1:] = arguments


def serve(code: CodeType) -> None:
    """Returns only in a fork."""
    try:
        import_shareable_modules(code)
    except PermissionError:  # it may not list its own folder
        pass
    modules_before_fork.update(sys.modules)
    modules_before_fork.remove("__main__")
    keeper = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, IMAGE_FD)
    if hasattr(gc, "freeze"):
        gc.freeze()  # a collection in a fork would otherwise copy every page
    keeper.send(b"!")
    while True:
        text, control, _, _ = keeper.recvmsg(MOST_BYTES, DESCRIPTOR_SPACE)
        if not text:
            os._exit(0)
        descriptors = len(control[0][2]) // 4
        child = os.fork()
        if child == 0:
            keeper.detach()  # type: ignore
            become_launch(text, descriptors)
            return
        os.closerange(IMAGE_FD + 1, IMAGE_FD + 1 + descriptors)
        _, status, usage = os.wait4(child, 0)
        cpu_us = int((usage.ru_utime + usage.ru_stime) * 1e6)
        keeper.send(_struct.pack("4q", child, status, cpu_us, usage.ru_maxrss))


def flush_standard_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def exit_quickly(status: int) -> None:
    """The steps of the interpreter's own exit that a program can see, in the same order.

    The rest, freeing the image's objects, would take longer than a short game.
    """
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush_standard_streams()
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    del sys.modules["__main__"]
    if len(sys.modules) != len(modules_before_fork):
        for name in sys.modules.keys() - modules_before_fork:
            del sys.modules[name]
    gc.collect()
    flush_standard_streams()
    os._exit(status & 0xFF)
