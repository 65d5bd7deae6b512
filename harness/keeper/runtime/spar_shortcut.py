"""Lets an SDK interactor talk straight to the solution. It follows shortcut.c and shortcut.h.

Only the SDK's own reads and writes can be seen, so it is for judges that make no others.
"""

import _thread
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
PASSAGE_BYTES = 32  # a record's head, and its padding
LEAST_ROOM = 4096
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


class Way:
    def __init__(self) -> None:
        self.reads = self.heard = self.said = 0
        self.words: "memoryview | list[int]" = [SHUT] * LOG  # until the game has gone on a while

    def attach(self) -> None:
        import mmap
        import select

        self.log = mmap.mmap(MEMORY, 0)
        self.words = memoryview(self.log).cast("q")
        self.channel = memoryview(mmap.mmap(CHANNEL, mmap.PAGESIZE)).cast("q")
        waits = select.poll()
        for fd in (FROM_SOLUTION, SOLUTION_ERRORS, 0):
            waits.register(fd, select.POLLIN)
        self.wait = waits.poll
        self.query = [(FROM_SOLUTION, select.POLLIN)]
        self.fence = _thread.allocate_lock()

    def enter(self) -> int:
        """Gives the room left in the log; none if the way is shut. The caller clears BUSY."""
        words = self.words
        words[BUSY] = 1
        with self.fence:  # so that the relay sees the store, or this sees the relay's
            return words[ROOM] - words[USED] - PASSAGE_BYTES if words[STATE] == OPEN else 0

    def note(self, data: bytes, from_solution: int, time_ns: int) -> None:
        words = self.words
        used, size = words[USED], len(data)
        at = LOG + used // 8
        words[at] = time_ns
        words[at + 1] = self.channel[NOTES_END]
        words[at + 2] = size | from_solution << 32
        self.log[8 * at + 24 : 8 * at + 24 + size] = data
        words[USED] = used + (size + 31 & -8)
        words[BUSY] = 0

    def shut(self) -> None:
        self.words[STATE], self.words[BUSY] = SHUT, 0

    def read(self, fd: int, most: int) -> bytes:
        if fd != 0:
            return plain_read(fd, most)
        if self.words[STATE] == OPEN:
            ready = self.wait()
            room = self.enter() if ready == self.query else 0
            try:
                data = plain_read(FROM_SOLUTION, min(most, room)) if room > 0 else b""
            except BlockingIOError:
                data = b""
            if data:
                self.note(data, 1, monotonic_ns())
                return data
            self.shut()
        self.reads += 1
        if self.reads == SHORT_GAME_READS:
            self.attach()
        self.words[HEARD], self.words[SAID] = self.heard, self.said
        self.words[STATE] = AWAITED
        data = plain_read(0, most)
        if self.words[STATE] == AWAITED:
            self.words[STATE] = SHUT
        self.heard += len(data)
        return data

    def write(self, fd: int, data: bytes) -> int:
        if fd == 1 and self.words[STATE] == OPEN and 0 < len(data) <= self.enter() - LEAST_ROOM:
            time_ns = monotonic_ns()
            try:
                put = plain_write(TO_SOLUTION, data)
                self.note(data[:put], 0, time_ns)
                return put
            except BlockingIOError:
                pass
        self.shut()
        put = plain_write(fd, data)
        self.said += put if fd == 1 else 0
        return put


def install(fit: bool) -> None:
    """At each launch. The log's stores keep their order only on x86-64."""
    if fit and os.uname().machine == "x86_64":
        way = Way()
        vars(os).update(read=way.read, write=way.write)
    else:
        os.closerange(MEMORY, SOLUTION_ERRORS + 1)
