"""Lets an SDK interactor talk straight to the solution. It follows shortcut.c and shortcut.h.

Only the SDK's own reads and writes can be seen, so it is for judges that make no others.
"""

import opcode
import os
from os import read as plain_read
from os import write as plain_write
from time import monotonic_ns  # before a seed moves it

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

CHANNEL, MEMORY, FROM_SOLUTION, TO_SOLUTION, SOLUTION_ERRORS = range(3, 8)
SHUT, AWAITED, OPEN = range(3)
STATE, HEARD, SAID, ROOM, USED, BUSY, LOG = range(7)
NOTES_END = 14
HEAD_BYTES = 24  # of a record
LEAST_ROOM = 4096
MOST_READ = LEAST_ROOM - HEAD_BYTES
SHORT_GAME_READS = 5  # setting up would cost such a game more than it saves

QUIET_MODULES = set(
    """__future__ abc array bisect cmath collections collections.abc copy dataclasses decimal enum
    fractions functools heapq itertools math operator random re spar statistics string sys time
    typing""".split()
)
# `input` is left out, since `judge.input` is the test. A read that is not seen only shuts the way.
LOUD_NAMES = set(
    """__import__ __stderr__ __stdin__ __stdout__ eval exec modules open print stderr stdin
    stdout""".split()
)


def imports_of(code: "CodeType") -> "set[str]":
    names: "set[str]" = set()
    argument = 0
    for operation, low_byte in zip(code.co_code[::2], code.co_code[1::2]):
        argument |= low_byte
        if operation == opcode.opmap["IMPORT_NAME"]:
            names.update(code.co_names[argument:][:1])
        argument = argument << 8 if operation == opcode.EXTENDED_ARG else 0
    return names


def talks_only_through_sdk(files: "list[CodeType]") -> bool:
    imported: "set[str]" = set()
    unread = list(files)
    for code in unread:
        if not LOUD_NAMES.isdisjoint(code.co_names):
            return False
        imported |= imports_of(code)
        unread += [constant for constant in code.co_consts if isinstance(constant, type(code))]
    own = {os.path.basename(code.co_filename).partition(".")[0] for code in files[1:]}
    return "spar" in imported and imported <= QUIET_MODULES | own


class Relayed:
    """Reads and writes on the standard streams, counted so that the relay can tell when to open."""

    def __init__(self) -> None:
        self.reads = self.heard = self.said = 0
        self.words: "memoryview | list[int]" = [SHUT] * LOG  # until the game has gone on a while

    def read(self, fd: int, most: int) -> bytes:
        if fd != 0:
            return plain_read(fd, most)
        self.reads += 1
        if self.reads == SHORT_GAME_READS:
            self.words = go_direct(self)
        words = self.words
        words[HEARD], words[SAID], words[STATE], words[BUSY] = self.heard, self.said, AWAITED, 0
        data = plain_read(0, most)
        if words[STATE] == AWAITED:
            words[STATE] = SHUT
        self.heard += len(data)
        return data

    def write(self, fd: int, data: bytes) -> int:
        self.words[STATE], self.words[BUSY] = SHUT, 0
        put = plain_write(fd, data)
        self.said += put if fd == 1 else 0
        return put


def go_direct(relayed: Relayed) -> memoryview:
    """A call costs a twentieth of a query, so each direction is written out in one function."""
    import mmap
    import select

    import _struct  # type: ignore  # `struct` may be the name of one of the program's own files

    log = mmap.mmap(MEMORY, 0)
    words = memoryview(log).cast("q")
    channel = memoryview(mmap.mmap(CHANNEL, mmap.PAGESIZE)).cast("q")
    put_head = _struct.Struct("qqII").pack_into
    waits = select.poll()
    for fd in (FROM_SOLUTION, SOLUTION_ERRORS, 0):
        waits.register(fd, select.POLLIN)
    wait, only_a_query = waits.poll, [(FROM_SOLUTION, select.POLLIN)]
    first = 8 * LOG + HEAD_BYTES

    def read(fd: int, most: int) -> bytes:
        if fd or words[STATE] != OPEN or wait() != only_a_query:
            return relayed.read(fd, most)
        words[BUSY] = 1
        used = words[USED]
        # The relay shuts the way before it reads, and only this judge can ask for it again.
        if words[STATE] != OPEN or words[ROOM] - used < LEAST_ROOM:
            return relayed.read(fd, most)
        data = plain_read(FROM_SOLUTION, most if most < MOST_READ else MOST_READ)
        size, at = len(data), first + used
        put_head(log, at - HEAD_BYTES, monotonic_ns(), channel[NOTES_END], size, 1)
        log[at : at + size] = data
        words[USED] = used + (HEAD_BYTES + size + 7 & -8)
        words[BUSY] = 0
        return data

    def write(fd: int, data: bytes) -> int:
        words[BUSY] = 1
        used = words[USED]
        if fd != 1 or words[STATE] != OPEN or words[ROOM] - used < 2 * LEAST_ROOM + len(data):
            return relayed.write(fd, data)
        time_ns = monotonic_ns()
        try:
            size = plain_write(TO_SOLUTION, data)
        except BlockingIOError:
            return relayed.write(fd, data)
        at = first + used
        put_head(log, at - HEAD_BYTES, time_ns, channel[NOTES_END], size, 0)
        log[at : at + size] = data[:size]
        words[USED] = used + (HEAD_BYTES + size + 7 & -8)
        words[BUSY] = 0
        return size

    vars(os).update(read=read, write=write)
    return words


def install(fit: bool) -> None:
    """At each launch. Python has no fences, so the relay has to be on the same core."""
    if fit and len(os.sched_getaffinity(0)) == 1:
        relayed = Relayed()
        vars(os).update(read=relayed.read, write=relayed.write)
    else:
        os.closerange(MEMORY, SOLUTION_ERRORS + 1)
