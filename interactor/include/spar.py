"""The spar SDK: interactors, checkers, generators and validators. spar.hpp is its twin.

Every choice goes through spar.pick, so that spar can draw, shrink, enumerate and replay it.
A program built on this module also runs unchanged under testlib-style and ICPC judges.
The reference is docs/sdk.md; the side channel's layout is in docs/channel.md.
"""

from __future__ import annotations

import atexit
import builtins
import mmap
import os
import sys

TYPE_CHECKING = False  # importing typing would take longer than a short game
if TYPE_CHECKING:
    from types import FrameType, TracebackType
    from typing import NoReturn, Sequence, TypeVar

    T = TypeVar("T")

__all__ = [
    "Budget", "Checker", "Judge", "Reader", "Validator", "assume", "pick", "pick_array",
    "pick_distinct", "pick_one", "pick_permutation", "pick_string", "pick_tree",
]

_MASK = 2**64 - 1
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_CASE, _REPLY = 0, 1
_ACCEPTED, _REJECTED, _PRESENTATION, _SKIPPED, _INVALID_TEST, _FAILED, _CRASHED = range(1, 8)


# ---- Values as text

def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, float):
        texts = ["%.*g" % (digits, value) for digits in (15, 16, 17)]
        return next((text for text in texts if float(text) == value), texts[0])
    if isinstance(value, (bytes, bytearray)):
        return _decoded(bytes(value))
    if hasattr(value, "__iter__"):
        return " ".join(map(_text, value))
    return str(value)


def _joined(values: Sequence[object]) -> str:
    return "".join(map(_text, values))


def _spaced(values: Sequence[object]) -> str:
    return " ".join(filter(None, map(_text, values)))


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _decoded(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def _excerpt(word: bytes) -> str:
    shown = "".join(chr(byte) if 32 <= byte < 127 else f"\\x{byte:02x}" for byte in word[:40])
    return shown + "..." if len(word) > 40 else shown


def _calling_site() -> str:
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals is globals():
        frame = frame.f_back
    return f"{os.path.basename(frame.f_code.co_filename)}:{frame.f_lineno}" if frame else ""


# ---- Random draws. spar.hpp draws the same values from the same seed.

class _Dice:
    # One mood lasts a game, so that whole arrays come out small, extreme or nearly equal.
    # Uniform, Lo, Hi, Small, near the Top, any Magnitude, Equal to a pick, Close to one.
    MOODS = (
        "UUUUUUUUUUUUUUUU", "SSSSSSSSSSSSSLEU", "LLLLLLHHHHHHTTSU", "EEEEEEECCCCCCCUM",
        "UUUULLHHSSTMMECC", "UUUULLHHSSTMMECC", "UUUUUUUULHSTMMEC", "MMMMMMMMSSSLHECU",
    )

    def __init__(self, seed: int) -> None:
        self.state = seed & _MASK
        self.mood = self.MOODS[self.up_to(7)]

    def draw(self, lo: int, hi: int, earlier: list[int]) -> int:
        offset = (self.leaning(lo, hi, earlier) - lo) & _MASK
        return lo + (offset if offset <= hi - lo else self.up_to(hi - lo))

    def leaning(self, lo: int, hi: int, earlier: list[int]) -> int:
        """May be out of range, and then the draw is uniform."""
        kind = self.mood[self.up_to(15)]
        if kind == "L":
            return lo
        if kind == "H":
            return hi
        if kind == "T":
            return hi - self.little()
        if kind in "SM":
            size = self.little() if kind == "S" else self.any_magnitude(hi - lo)
            if lo >= 0 or hi < 0 or self.up_to(3) == 0:
                return lo + size
            return size if self.up_to(1) == 0 else -size
        if kind == "U" or not earlier:
            return lo + self.up_to(hi - lo)
        other = earlier[-1 if self.up_to(1) == 0 else self.up_to(len(earlier) - 1)]
        if kind == "E":
            return other
        step = 1 + self.up_to(self.up_to(2))
        return other + step if self.up_to(1) == 0 else other - step

    def little(self) -> int:
        return self.up_to(2 << self.up_to(3))

    def any_magnitude(self, span: int) -> int:
        return self.up_to(span >> self.up_to(span.bit_length() - 1))

    def up_to(self, most: int) -> int:
        mask = (1 << most.bit_length()) - 1
        while True:  # SplitMix64
            z = self.state = (self.state + 0x9E3779B97F4A7C15) & _MASK
            z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
            z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _MASK
            z = (z ^ (z >> 31)) & mask
            if z <= most:
                return z


def _seed_from_arguments() -> int:
    """FNV-1a over the program's arguments, each with a terminating zero."""
    seed = 0xCBF29CE484222325
    for byte in b"".join(os.fsencode(word) + b"\0" for word in sys.argv[1:]):
        seed = ((seed ^ byte) * 0x100000001B3) & _MASK
    return seed


# ---- The side channel to spar: shared memory, absent under other judges.

class _Channel:
    CAPACITY, FLAGS, SEEDS, COUNTS, LISTS = 2, 3, 4, 6, 8
    ENDING_LINE, SDK_VERSION, LOG_END, NOTES_END, ENDING, SITE_TEXT = 11, 12, 13, 14, 15, 16
    MOST_TEXT = 1 << 20

    def __init__(self, fd: int) -> None:
        self.bytes = mmap.mmap(fd, 0)
        self.words = memoryview(self.bytes).cast("q")
        self.words[self.SDK_VERSION] = 1
        self.notes_full = False

    @staticmethod
    def attach() -> _Channel | None:
        try:
            fd = int(os.environ["SPAR_CHANNEL"])
            return _Channel(fd) if os.pread(fd, 8, 0) == b"SPARCHAN" else None
        except (KeyError, ValueError, OSError):
            return None

    def draws_case(self) -> bool:
        return bool(self.words[self.FLAGS] & 1)

    def seed(self, stream: int) -> int | None:
        return self.words[self.SEEDS + stream] if self.words[self.FLAGS] & (2 << stream) else None

    def listed(self, stream: int) -> Sequence[int]:
        start = self.words[self.LISTS] + (self.words[self.COUNTS] if stream == _REPLY else 0)
        return self.words[start : start + self.words[self.COUNTS + stream]]

    def log_pick(self, stream: int, lo: int, hi: int, value: int) -> bool:
        return self.log(1 + stream, (lo, hi, value), b"")

    def log_test(self, text: bytes) -> bool:
        starts = range(0, len(text), self.MOST_TEXT)
        return all(self.log(4, (), text[at : at + self.MOST_TEXT]) for at in starts)

    def log_note(self, sent: int, text: bytes) -> None:
        """Notes may fill only half of the log: a game can do without them, but not picks."""
        if self.notes_full:
            return
        self.notes_full = self.words[self.LOG_END] > self.words[self.CAPACITY] // 2
        kept = b"(later notes were dropped)" if self.notes_full else text[: self.MOST_TEXT]
        self.log(3, (sent,), kept)
        self.words[self.NOTES_END] = self.words[self.LOG_END]

    def log_ending(self, kind: int, site: bytes, line: int) -> None:
        self.words[self.ENDING_LINE] = line
        self.bytes[8 * self.SITE_TEXT : 8 * self.SITE_TEXT + 127] = site[:127].ljust(127, b"\0")
        self.words[self.ENDING] = kind

    def log(self, kind: int, fields: Sequence[int], text: bytes) -> bool:
        words = self.words
        at = words[self.LOG_END]
        size = 8 * len(fields) + len(text)
        following = at + 1 + (size + 7) // 8
        if following > words[self.CAPACITY]:
            return False
        for word in (kind | size << 8, *fields):
            words[at] = word
            at += 1
        self.bytes[8 * at : 8 * at + len(text)] = text
        words[self.LOG_END] = following
        return True


# ---- The one game that this process plays.

def _write_file(path: str, mode: str, text: str) -> bool:
    try:
        with open(path, mode) as file:
            file.write(_encoded(text))
    except OSError:
        return False
    return True


def _write_stream(fd: int, data: bytes) -> None:
    """Follows whatever the program printed itself. A reader that has gone is no error."""
    try:
        (sys.stdout if fd == 1 else sys.stderr).flush()
    except (OSError, ValueError):
        pass
    try:
        while data:
            data = data[os.write(fd, data) :]
    except OSError:
        pass


class _Game:
    current: _Game | None = None

    def __init__(self) -> None:
        self.channel = _Channel.attach()
        self.judging = False  # else this is a generator
        self.drawing = True  # the case comes from picks, not from a test file
        self.feedback = ""  # ICPC's feedback folder; empty under testlib
        self.last_line = ""  # sent to a solution that is being rejected
        self.sent = 0
        self.line_read = 0  # the solution's line that a rejection points at
        self.made = [0, 0]
        self.lists = [self.channel.listed(s) if self.channel else () for s in (_CASE, _REPLY)]
        self.dice: list[_Dice | None] = [None, None]
        self.earlier: list[int] = []

    @staticmethod
    def get() -> _Game:
        """Made on first use, never on import: spar may fork the interpreter after that."""
        if _Game.current is None:
            _Game.current = _Game()
        return _Game.current

    def begin_judging(self, argv: Sequence[str]) -> None:
        if self.judging or self.earlier:
            self.end(_FAILED, "make one Judge, Checker or Validator, before any pick")
        self.judging = True
        self.drawing = False
        if len(argv) > 3 and os.path.isdir(argv[3]):
            self.feedback = argv[3] + "/"
        # Running off the end would mean "accepted" to one judge and "broken" to another.
        atexit.register(self.end, _FAILED, "it ended without accept or reject", "")

    def pick(self, stream: int, lo: int, hi: int) -> int:
        if not (hasattr(lo, "__index__") and hasattr(hi, "__index__")):
            self.end(_FAILED, f"pick({lo!r}, {hi!r}) needs integers")
        lo, hi = int(lo), int(hi)
        if lo > hi:
            self.end(_FAILED, f"pick({lo}, {hi}) has no values")
        if lo == hi:
            return lo
        if lo < -(2**63) or hi >= 2**63:
            self.end(_FAILED, f"pick({lo}, {hi}) is wider than 64 bits")
        value = self.steered(stream, lo, hi)
        self.earlier.append(value)
        if self.channel and not self.channel.log_pick(stream, lo, hi, value):
            self.end(_FAILED, "too many picks")
        return value

    def steered(self, stream: int, lo: int, hi: int) -> int:
        index = self.made[stream]
        self.made[stream] += 1
        listed = self.lists[stream]
        if index < len(listed):
            return listed[index] if lo <= listed[index] <= hi else lo
        if index == len(listed):
            seed = self.seed(stream)
            if seed is not None:
                self.dice[stream] = _Dice(~seed if stream == _REPLY else seed)
        dice = self.dice[stream]
        return dice.draw(lo, hi, self.earlier) if dice else lo

    def seed(self, stream: int) -> int | None:
        if self.channel:
            return self.channel.seed(stream)
        return None if self.judging else _seed_from_arguments()

    def send(self, line: str) -> None:
        data = _encoded(line + "\n")
        self.sent += len(data)
        _write_stream(1, data)

    def end(self, kind: int, message: str, site: str | None = None, score: str = "") -> NoReturn:
        if kind in (_REJECTED, _PRESENTATION) and self.last_line:
            self.send(self.last_line)
        # Not SystemExit, which an `except` could swallow and which ends only one thread.
        os._exit(self.announce(kind, message, _calling_site() if site is None else site, score))

    def announce(self, kind: int, message: str, site: str, score: str = "") -> int:
        """Says it in the caller's protocol, and gives the exit code."""
        if self.channel:
            self.channel.log_ending(kind, _encoded(site), self.line_read)
        broken = kind > _PRESENTATION
        if broken and site:
            message += f" ({site})"
        _write_stream(1, b"")
        _write_stream(2, b"")
        if self.feedback:
            _write_file(self.feedback + "judgemessage.txt", "ab", message + "\n")
            if score:
                _write_file(self.feedback + "score.txt", "wb", score + "\n")
            if not broken:
                return 42 if kind == _ACCEPTED else 43
        code = 3 if broken else kind - 1
        word = "points" if score else ("ok", "wrong answer", "wrong output format", "FAIL")[code]
        _write_stream(2, _encoded(_spaced((word, score, message)) + "\n"))
        return 7 if score else code


def _report_crash(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """Python would exit 1, which a testlib-style judge reads as a wrong answer."""
    if hasattr(sys, "ps1") or issubclass(kind, KeyboardInterrupt):
        atexit.unregister(_Game.get().end)
        sys.__excepthook__(kind, error, trace)
        return
    try:
        _Game.get().announce(_CRASHED, f"uncaught {kind.__name__}: {error}", "")
        sys.__excepthook__(kind, error, trace)
        sys.stderr.flush()
    finally:
        os._exit(3)


sys.excepthook = _report_crash


# ---- Shapes made of picks. Each value comes from exactly one list of picks, so `explore`
# visits it once, and the list of all `lo` gives the simplest.

class _Picker:
    def __init__(self, stream: int | None = None) -> None:
        self.game = _Game.get()
        self.stream = (_REPLY if self.game.judging else _CASE) if stream is None else stream

    def one(self, lo: int, hi: int) -> int:
        return self.game.pick(self.stream, lo, hi)

    def array(self, count: int, lo: int, hi: int) -> list[int]:
        return [self.one(lo, hi) for _ in range(count)]

    def distinct(self, count: int, lo: int, hi: int) -> list[int]:
        """A Fisher-Yates shuffle of lo..hi that stores only the places it has disturbed."""
        values = []
        moved: dict[int, int] = {}
        for front in range(lo, lo + count):
            place = self.one(front, hi)
            values.append(moved.get(place, place))
            moved[place] = moved.get(front, front)
        return values

    def string(self, length: int, alphabet: str) -> str:
        return "".join(alphabet[i] for i in self.array(length, 0, len(alphabet) - 1))

    def tree(self, size: int) -> list[tuple[int, int]]:
        """Decodes a Pruefer sequence."""
        if size < 2:
            return []
        code = self.array(size - 2, 1, size) + [size]
        uses = [0] * (size + 2)
        for vertex in code:
            uses[vertex] += 1
        edges = []
        scan = leaf = 0
        for vertex in code:
            if leaf == 0:
                leaf = scan = uses.index(0, scan + 1)
            edges.append((min(vertex, leaf), max(vertex, leaf)))
            uses[vertex] -= 1
            leaf = vertex if uses[vertex] == 0 and vertex < scan else 0
        return edges


# ---- Choices: a generator's case, or an interactor's replies.

def pick(lo: int, hi: int) -> int:
    """`lo` is the simplest value, and what an interactor gets when nobody steers."""
    return _Picker().one(lo, hi)


def pick_one(options: Sequence[T]) -> T:
    return options[pick(0, len(options) - 1)]


def pick_array(count: int, lo: int, hi: int) -> list[int]:
    return _Picker().array(count, lo, hi)


def pick_distinct(count: int, lo: int, hi: int) -> list[int]:
    return _Picker().distinct(count, lo, hi)


def pick_permutation(size: int) -> list[int]:
    return pick_distinct(size, 1, size)


def pick_string(length: int, alphabet: str = _LETTERS) -> str:
    return _Picker().string(length, alphabet)


def pick_tree(size: int) -> list[tuple[int, int]]:
    """The edges of any tree on the vertices 1..size."""
    return _Picker().tree(size)


def assume(condition: object) -> None:
    """A drawn case that breaks the condition is skipped; a test file that does is invalid."""
    game = _Game.get()
    if condition:
        return
    if game.drawing:
        game.end(_SKIPPED, "the drawn case breaks an assumption")
    game.end(_INVALID_TEST, "the test breaks an assumption")


def print(*values: object) -> None:
    """One line of a generator's case."""
    builtins.print(_spaced(values))


# ---- Reading. A bad value ends the game, blaming whoever wrote it.

class _Bytes:
    """Words and lines from a descriptor, never waiting for more than the next one needs."""

    BOM = b"\xef\xbb\xbf"
    SHAPES = bytes(32 if byte in b" \t\n\v\f\r" else 120 for byte in range(256))

    def __init__(self, fd: int | None) -> None:
        self.fd = fd
        self.data = b""
        self.shape = b""  # `data`, with each blank as a space and all else as x
        self.at = 0
        self.line = 1
        self.counted = 0  # `line` is right for this place in `data`
        self.begun = False

    def current_line(self) -> int:
        self.line += self.data.count(b"\n", self.counted, self.at)
        self.counted = self.at
        return self.line

    def read(self) -> bytes:
        chunk = b"" if self.fd is None else os.read(self.fd, 1 << 16)
        if not chunk:
            self.fd = None
        return chunk

    def more(self) -> bool:
        """Whether any byte is left."""
        if self.at < len(self.data):
            return True
        self.current_line()
        self.data = self.read()
        if not self.begun:
            self.begun = True
            while self.fd is not None and self.data in (self.BOM[:1], self.BOM[:2], self.BOM):
                self.data += self.read()
            if self.data.startswith(self.BOM):
                self.data = self.data[3:]
        self.shape = self.data.translate(self.SHAPES)
        self.at = self.counted = 0
        return bool(self.data)

    def peek(self) -> bytes:
        return self.data[self.at : self.at + 1] if self.more() else b""

    def take_until(self, mark: bytes) -> bytes:
        """Up to a blank (a space), a word (x) or a newline."""
        pieces = []
        while self.more():
            found = (self.data if mark == b"\n" else self.shape).find(mark, self.at)
            start, self.at = self.at, len(self.data) if found < 0 else found
            pieces.append(self.data[start : self.at])
            if found >= 0:
                break
        return b"".join(pieces)

    def skip_line_end(self) -> bool:
        """Skips blanks up to and with the next newline; false if a word comes first."""
        while self.peek().isspace():
            self.at += 1
            if self.data[self.at - 1] == 10:
                return True
        return not self.more()


class Reader:
    def __init__(self, author: str, fd: int | None = None) -> None:
        self._author = author  # solution, output, test or answer
        self._bytes = _Bytes(fd)
        self._mid_line = False

    def read_int(self, name: str, lo: int, hi: int) -> int:
        word = self._word(name)
        digits = word[1:] if word[0] == 45 else word
        if not digits.isdigit() or (digits[0] == 48 and len(word) > 1):
            self._unexpected(f"an integer for {name}", word)
        # int() refuses very long numbers with an exception, which would blame the judge.
        if len(digits) > 4000 or not lo <= int(word) <= hi:
            self._outside(name, word, lo, hi)
        return int(word)

    def read_real(self, name: str, lo: float, hi: float) -> float:
        word = self._word(name)
        try:
            value = float(b"?" if word.strip(b"0123456789+-.eE") else word)
        except ValueError:
            self._unexpected(f"a number for {name}", word)
        if not lo <= value <= hi:
            self._outside(name, word, lo, hi)
        return value

    def read_word(self, name: str) -> str:
        return _decoded(self._word(name))

    def read_choice(self, name: str, options: Sequence[str]) -> str:
        """One of `options`, in any letter case; it comes back spelled as in `options`."""
        word = self._word(name)
        matches = [option for option in options if _encoded(option).lower() == word.lower()]
        if not matches:
            wanted = " or ".join(f"`{option}`" for option in options)
            self._unexpected(f"{wanted} for {name}", word)
        return _decoded(word) if _decoded(word) in matches else matches[0]

    def read_line(self, name: str) -> str:
        """What is left of the current line, or the next if nothing is; no trailing blanks."""
        if self._mid_line:
            self._bytes.skip_line_end()
        if not self._bytes.more():
            self._ran_out(name)
        self._mark_line()
        line = self._bytes.take_until(b"\n")
        self.read_line_end()
        return _decoded(line.rstrip())

    def read_array(self, name: str, count: int, lo: int, hi: int) -> list[int]:
        return [self.read_int(f"{name}[{i}]", lo, hi) for i in range(1, count + 1)]

    def read_distinct(self, name: str, count: int, lo: int, hi: int) -> list[int]:
        places: dict[int, int] = {}
        for i in range(1, count + 1):
            value = self.read_int(f"{name}[{i}]", lo, hi)
            if places.setdefault(value, i) != i:
                self._refuse(f"{name}[{i}] = {value} repeats {name}[{places[value]}]")
        return list(places)

    def read_permutation(self, name: str, size: int) -> list[int]:
        return self.read_distinct(name, size, 1, size)

    def read_string(self, name: str, length: int, alphabet: str = _LETTERS) -> str:
        word = self.read_word(name) if length else ""
        if len(word) != length:
            self._refuse(f"{name} has length {len(word)}, not {length}")
        rest = word.lstrip(alphabet)
        if rest:
            stray = _excerpt(_encoded(rest[0]))
            self._refuse(f"{name}[{length - len(rest) + 1}] = `{stray}` is not in `{alphabet}`")
        return word

    def read_tree(self, name: str, size: int) -> list[tuple[int, int]]:
        """The size - 1 edges of a tree on the vertices 1..size."""
        leader = list(range(size + 1))

        def find(vertex: int) -> int:
            while leader[vertex] != vertex:
                leader[vertex] = leader[leader[vertex]]
                vertex = leader[vertex]
            return vertex

        edges = []
        for i in range(1, size):
            start, to = (self.read_int(f"{name}[{i}]", 1, size) for _ in range(2))
            if find(start) == find(to):
                self._refuse(f"{name}[{i}] = {start} {to} closes a cycle")
            leader[find(start)] = find(to)
            edges.append((start, to))
        return edges

    def read_line_end(self) -> None:
        """Insists that the current line holds nothing more."""
        if not self._bytes.skip_line_end():
            self._unexpected("the end of the line", self._word(""))
        self._mid_line = False

    def read_end(self) -> None:
        """Insists that only blanks are left. On a live solution, this waits for it to finish."""
        if not self.at_end():
            self._unexpected("nothing more", self._word(""))

    def at_end(self) -> bool:
        """Skips blanks; true if nothing follows them."""
        if b"\n" in self._bytes.take_until(b"x"):
            self._mid_line = False
        return not self._bytes.more()

    def _open(self, path: str) -> None:
        try:
            self._bytes = _Bytes(os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0)))
        except OSError:
            self._bytes = _Bytes(None)
            if self._author == "test":
                _Game.get().end(_FAILED, f"cannot open {path}", "")

    def _word(self, name: str) -> bytes:
        if self.at_end():
            self._ran_out(name)
        self._mid_line = True
        self._mark_line()
        return self._bytes.take_until(b" ")

    def _mark_line(self) -> None:
        if self._author == "solution":
            _Game.get().line_read = self._bytes.current_line()

    def _blame(self, kind: int, message: str) -> NoReturn:
        _Game.get().end(_INVALID_TEST if self._author in ("test", "answer") else kind, message)

    def _refuse(self, message: str, kind: int = _REJECTED) -> NoReturn:
        if self._author == "solution":
            self._blame(kind, message)
        line = self._bytes.current_line()
        if self._author == "output":
            _Game.get().line_read = line
        self._blame(kind, f"{self._author} line {line}: {message}")

    def _outside(self, name: str, word: bytes, lo: float, hi: float) -> NoReturn:
        self._refuse(f"{name} = {_excerpt(word)} is outside {_text(lo)}..{_text(hi)}")

    def _unexpected(self, wanted: str, word: bytes) -> NoReturn:
        self._refuse(f"expected {wanted}, got `{_excerpt(word)}`", _PRESENTATION)

    def _ran_out(self, name: str) -> NoReturn:
        _Game.get().last_line = ""
        _Game.get().line_read = 0
        title = "output" if self._author == "solution" else self._author
        self._blame(_PRESENTATION, f"expected {name}, but the {title} ended")


# ---- Endings. None returns; a message is its values, joined with nothing between them.

class _Referee:
    def __init__(self, argv: Sequence[str]) -> None:
        self._game = _Game.get()
        self._game.begin_judging(argv)
        self._rejection = _REJECTED
        self._must_end: Reader | None = None

    def accept(self, *message: object) -> NoReturn:
        self._succeed(message, "")

    def reject(self, *message: object) -> NoReturn:
        self._game.end(self._rejection, _joined(message))

    def score(self, points: float, *message: object) -> NoReturn:
        """Accepts, with a score."""
        text = _text(float(points))
        if "n" in text:
            self._game.end(_FAILED, "the score is not finite", "")
        self._succeed(message, text)

    def fail(self, *message: object) -> NoReturn:
        """The fault is the problem's own, such as an answer worse than the solution's: JE."""
        self._game.end(_FAILED, _joined(message))

    def assume(self, condition: object) -> None:
        assume(condition)

    def note(self, *values: object) -> None:
        """Hidden state, for the transcript; the solution never sees it."""
        if self._game.channel:
            self._game.channel.log_note(self._game.sent, _encoded(_spaced(values)))

    def _succeed(self, message: Sequence[object], points: str) -> NoReturn:
        if self._must_end:
            self._must_end.read_end()
        self._game.end(_ACCEPTED, _joined(message), score=points)


class Budget:
    """Counts queries, or anything else that the solution has only so many of."""

    def __init__(self, name: str, limit: int) -> None:
        self._name = name
        self._limit = limit
        self._used = 0

    def spend(self, amount: int = 1) -> None:
        self._used += amount
        if self._used > self._limit:
            _Game.get().end(_REJECTED, f"too many {self._name}: the limit is {self._limit}")

    def used(self) -> int:
        return self._used

    def left(self) -> int:
        return self._limit - self._used


class Judge(_Referee, Reader):
    """An interactor. Its own readers read the solution."""

    def __init__(self, argv: Sequence[str] | None = None) -> None:
        argv = sys.argv if argv is None else argv
        _Referee.__init__(self, argv)
        Reader.__init__(self, "solution", 0)
        game = self._game
        self.input = Reader("test")  # the test, for what `hidden` cannot describe
        self.answer = Reader("answer")
        game.drawing = len(argv) < 2 or bool(game.channel and game.channel.draws_case())
        if not game.drawing:
            self.input._open(argv[1])
        if len(argv) > 3:
            self.answer._open(argv[2 if game.feedback else 3])
        self._checker_file = argv[2] if len(argv) > 2 and not game.feedback else ""
        if self._checker_file:
            _write_file(self._checker_file, "ab", "")
        self._told_checker = False
        self._test_begun = False
        self._test_line_open = False

    def send(self, *values: object) -> None:
        """One line, blank-separated, flushed."""
        self._test_line_open = False
        self._game.send(_spaced(values))

    def send_on_reject(self, *values: object) -> None:
        """The line, such as -1, that the solution gets whenever it is rejected from now on."""
        self._game.last_line = _spaced(values)

    def tell_checker(self, *values: object) -> None:
        """One line of the output file that a testlib-style checker reads after this interactor."""
        mode = "ab" if self._told_checker else "wb"
        self._told_checker = True
        if self._checker_file and not _write_file(self._checker_file, mode, _spaced(values) + "\n"):
            self.fail("cannot write ", self._checker_file)

    def hidden(self, name: str, lo: int, hi: int) -> int:
        """The test's next value, checked; with no test, a pick that becomes the test."""
        if not self._game.drawing:
            return self.input.read_int(name, lo, hi)
        return self._add_to_test(self._drawer(lo <= hi).one(lo, hi), single=True)

    def hidden_array(self, name: str, count: int, lo: int, hi: int) -> list[int]:
        if not self._game.drawing:
            return self.input.read_array(name, count, lo, hi)
        return self._add_to_test(self._drawer(count <= 0 or lo <= hi).array(count, lo, hi))

    def hidden_distinct(self, name: str, count: int, lo: int, hi: int) -> list[int]:
        if not self._game.drawing:
            return self.input.read_distinct(name, count, lo, hi)
        fits = count <= max(0, hi - lo + 1)
        return self._add_to_test(self._drawer(fits).distinct(count, lo, hi))

    def hidden_permutation(self, name: str, size: int) -> list[int]:
        return self.hidden_distinct(name, size, 1, size)

    def hidden_string(self, name: str, length: int, alphabet: str = _LETTERS) -> str:
        if not self._game.drawing:
            return self.input.read_string(name, length, alphabet)
        return self._add_to_test(self._drawer(True).string(length, alphabet))

    def hidden_tree(self, name: str, size: int) -> list[tuple[int, int]]:
        if not self._game.drawing:
            return self.input.read_tree(name, size)
        return [self._add_to_test(edge) for edge in self._drawer(True).tree(size)]

    def hidden_line_end(self) -> None:
        """Starts a new line in a drawn test. A test file may break lines anywhere."""
        self._test_line_open = False

    def _drawer(self, possible: bool) -> _Picker:
        assume(possible)
        return _Picker(_CASE)

    def _add_to_test(self, value: T, single: bool = False) -> T:
        """Single values share a line until something else is drawn or sent."""
        gap = "" if not self._test_begun else " " if single and self._test_line_open else "\n"
        channel = self._game.channel
        if channel and not channel.log_test(_encoded(gap + _text(value))):
            self.fail("the drawn test is too large")
        self._test_begun = True
        self._test_line_open = single
        return value


class Checker(_Referee):
    """Judges a finished output. Accepting also insists that all of `output` was read."""

    def __init__(self, argv: Sequence[str] | None = None) -> None:
        argv = sys.argv if argv is None else argv
        super().__init__(argv)
        if len(argv) < 3:
            self._game.end(_FAILED, "usage: checker INPUT OUTPUT [ANSWER]", "")
        self.input = Reader("test")
        self.output = Reader("output", 0)
        self.answer = Reader("answer")  # empty where there is none
        self.input._open(argv[1])
        if not self._game.feedback:
            self.output._open(argv[2])
        if len(argv) > 3:
            self.answer._open(argv[2 if self._game.feedback else 3])
        self._must_end = self.output


class Validator(_Referee, Reader):
    """Checks the test on stdin, with its own readers. Accepting insists that all was read."""

    def __init__(self) -> None:
        _Referee.__init__(self, ())
        Reader.__init__(self, "test", 0)
        self._rejection = _INVALID_TEST
        self._must_end = self
