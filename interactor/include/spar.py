"""The spar SDK: interactors, checkers, generators and validators. spar.hpp is its twin.

Every choice goes through spar.pick, so that spar can draw, shrink, enumerate and replay it.
A program built on this module also runs unchanged under testlib-style and ICPC judges.
The reference is docs/sdk.md; the side channel's layout is in docs/internals/channel.md.
"""

from __future__ import annotations

import atexit
import mmap
import os
import sys

TYPE_CHECKING = False  # importing typing would take longer than a short game
if TYPE_CHECKING:
    from types import FrameType, TracebackType
    from typing import Any, Callable, Iterable, NoReturn, Sequence, TypeVar

    T = TypeVar("T")
    Ints = list[int]
    Pairs = list[tuple[int, int]]
    Triples = list[tuple[int, int, int]]

__all__ = [
    "Arguments", "Budget", "Checker", "Judge", "Opponent", "Reader", "StrictValidator",
    "Validator", "assume", "pick", "pick_array", "pick_brackets", "pick_distinct", "pick_graph",
    "pick_grid", "pick_intervals", "pick_one", "pick_partition", "pick_permutation",
    "pick_points", "pick_string", "pick_tree", "pick_weighted_graph", "use_family",
]

_MASK = 2**64 - 1
_GOLDEN = 0x9E3779B97F4A7C15
_GLOBALS = globals()
_NO_DIGITS = dict.fromkeys(range(ord("0"), ord("9") + 1))
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_CASE, _REPLY = 0, 1
_ACCEPTED, _REJECTED, _PRESENTATION, _SKIPPED, _INVALID_TEST, _FAILED, _CRASHED = range(1, 8)


# ---- Values as text

def _text(value: object) -> str:
    if type(value) is int:
        return str(value)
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


def _hashed(data: bytes) -> int:
    """FNV-1a."""
    value = 0xCBF29CE484222325
    for byte in data:
        value = ((value ^ byte) * 0x100000001B3) & _MASK
    return value


def _caller() -> FrameType | None:
    frame: FrameType | None = sys._getframe(2)
    while frame is not None and frame.f_globals is _GLOBALS:
        frame = frame.f_back
    return frame


def _calling_site() -> str:
    frame = _caller()
    return f"{os.path.basename(frame.f_code.co_filename)}:{frame.f_lineno}" if frame else ""


# ---- Random draws. spar.hpp draws the same values from the same seed.

def _clamped(value: int, lo: int, hi: int) -> int:
    return lo if value < lo else hi if value > hi else value


def _along(lo: int, hi: int, step: int, steps: int) -> int:
    """The place `step` out of `steps` of the way from lo to hi."""
    return lo + (hi - lo) * step // max(steps, 1)


def _square_root(value: int) -> int:
    root = int(value**0.5) + 1
    while root * root > value:
        root -= 1
    return root


def _stirred(z: int) -> int:
    """SplitMix64."""
    z = (((z & _MASK) ^ ((z & _MASK) >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _MASK
    return z ^ (z >> 31)


class _Dice:
    # One mood lasts a game, so that whole arrays come out small, extreme or nearly equal.
    # Uniform, Lo, Hi, Small, near the Top, any Magnitude, Equal to a pick, Close to one.
    MOODS = (
        "UUUUUUUUUUUUUUUU", "SSSSSSSSSSSSSLEU", "LLLLLLHHHHHHTTSU", "EEEEEEECCCCCCCUM",
        "UUUULLHHSSTMMECC", "UUUULLHHSSTMMECC", "UUUUUUUULHSTMMEC", "MMMMMMMMSSSLHECU",
    )
    KNOWN = (
        46341, 720720, 999983, 1000003, 735134400, 998244353, 999999937, 1000000007, 1000000009,
        0x3F3F3F3F, 2**31, 2**32, 3037000500, 2**53, 2**61 - 1, 0x3F3F3F3F3F3F3F3F,
    )

    def __init__(self, seed: int) -> None:
        self.state = seed & _MASK
        self.mood = self.MOODS[self.up_to(7)]

    def draw(self, lo: int, hi: int, earlier: list[int]) -> int:
        """Generators that are run by hand depend on every value that this gives."""
        return self.within(self.leaning(lo, hi, earlier), lo, hi)

    def any(self, lo: int, hi: int) -> int:
        """Nearly uniform, and always from one roll, so that a wider range changes no later draw."""
        z = self.state = (self.state + _GOLDEN) & _MASK
        z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _MASK
        z ^= z >> 31
        values = hi - lo + 1
        return lo + (z % values if values >> 32 else (z >> 32) * values >> 32)

    def notable(self, lo: int, hi: int) -> int:
        """At or beside a power, a square, or a multiple of a number that programs often hold."""
        negative = hi <= 0 or (lo < 0 and self.any(0, 1) == 0)
        reach = -lo if negative else hi
        limit = reach if self.any(0, 1) == 0 else self.any_magnitude(reach)
        kind = self.any(0, 5)
        fitting = sum(number <= reach for number in self.KNOWN)
        value = 1
        if kind == 0:
            value = _square_root(limit) ** 2
        elif kind <= 2 and fitting:
            value = self.KNOWN[self.any(0, fitting - 1)]
            if self.any(0, 3) == 0:
                value *= 1 + self.up_to(reach // value - 1)
        else:
            base = 10 if kind == 3 else 2
            while value * base <= limit:
                value *= base
        value += self.any(1, 4) // 2 - 1
        return self.within(-value if negative else value, lo, hi)

    def within(self, value: int, lo: int, hi: int) -> int:
        offset = (value - lo) & _MASK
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
        return self.up_to(span >> self.up_to((span | 1).bit_length() - 1))

    def up_to(self, most: int) -> int:
        mask = (1 << most.bit_length()) - 1
        while True:
            z = self.state = (self.state + _GOLDEN) & _MASK
            z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
            z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _MASK
            z = (z ^ (z >> 31)) & mask
            if z <= most:
                return z


def _seed_from_arguments() -> int:
    return _hashed(b"".join(os.fsencode(word) + b"\0" for word in sys.argv[1:]))


# ---- Families: the values that break programs. A family only wishes for values. Picks take
# them, so a list of picks means the same whichever family first drew it.

# A name that stands twice comes up twice as often. "mixed" draws each pick by itself.
_ORDERS = """sorted reversed organ-pipe valley zigzag rotated sawtooth nearly-sorted anti-quicksort
    anti-median cycle shuffled""".split()
_FAMILIES = {shape: names.split() for shape, names in {
    "array": """mixed mixed mixed mixed mixed mixed mixed mixed mixed mixed mixed mixed uniform
        uniform sorted reversed organ-pipe valley zigzag rotated sawtooth nearly-sorted
        anti-quicksort anti-median shuffled highest equal few few extremes notable periodic
        palindrome thue-morse runs spike anti-hash anti-hash anti-dict""",
    "distinct": """mixed mixed mixed mixed mixed uniform uniform sorted reversed organ-pipe valley
        zigzag rotated sawtooth nearly-sorted anti-quicksort anti-median cycle shuffled notable
        anti-hash""",
    "string": """mixed mixed mixed mixed mixed uniform uniform sorted reversed equal few few
        periodic periodic palindrome palindrome thue-morse fibonacci abacaba runs spike""",
    "grid": """mixed mixed mixed uniform uniform equal periodic runs spike sparse sparse checkered
        snake maze""",
    "brackets": "mixed mixed uniform uniform nested flat periodic periodic runs sorted",
    "tree": """mixed mixed mixed uniform uniform path path star broom caterpillar binary spider
        deep shallow""",
    "graph": """mixed uniform uniform uniform path ring star broom caterpillar binary deep grid
        grid clique islands""",
    "partition": "mixed uniform uniform equal spike spike halving",
    "intervals": "mixed mixed mixed uniform uniform short nested disjoint chain whole prefixes",
    "points": "mixed mixed mixed uniform uniform few extremes line line lattice circle parabola",
}.items()}


class _Family(_Dice):
    """Its parameters are drawn before its items, so that one seed gives one pattern at every size.

    A wish may be out of range, or against the shape's rules.
    """

    TABLE_SIZES = (
        13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061,
        712697,
    )

    def __init__(self, name: str, seed: int) -> None:
        super().__init__(seed)
        self.name = name
        self.few, self.style, self.place = self.any(2, 5), self.any(0, 3), self.any(0, 1000)

    def array(self, n: int, lo: int, hi: int, distinct: bool = False) -> Ints:
        name, any = self.name, self.any
        if name in _ORDERS:
            return self.arranged(n, lo, hi, distinct)
        if name == "anti-hash":
            return self.colliding(n, lo, hi, distinct)
        if name == "anti-dict":
            return self.probing(n, hi)
        if name == "notable":
            pool = [self.notable(lo, hi) for _ in range(32)]
        else:
            pool = [self.draw(lo, hi, []) for _ in range(self.few)]
        if pool[0] == pool[1]:
            pool[1] = hi if pool[0] == lo else lo
        period = _square_root(n) + 1 if self.style == 0 else self.few
        odd_one = self.spot(n)
        if name == "fibonacci":
            shorter, word = pool[:1], pool[:2]
            while len(word) < n:
                shorter, word = word, word + shorter
            return word[:n]
        values: Ints = []
        rules: dict[str, Callable[[int], int]] = {
            "flat": lambda i: lo,
            "nested": lambda i: hi,
            "highest": lambda i: hi,
            "equal": lambda i: pool[0],
            "spike": lambda i: pool[i == odd_one],
            "extremes": lambda i: hi if any(0, 1) else lo,
            "few": lambda i: pool[any(0, len(pool) - 1)],
            "notable": lambda i: pool[any(0, len(pool) - 1)],
            "periodic": lambda i: any(lo, hi) if i < period else values[i - period],
            "runs": lambda i: values[-1] if i and any(0, period) else any(lo, hi),
            "palindrome": lambda i: pool[any(0, len(pool) - 1)] if 2 * i < n else values[n - 1 - i],
            "thue-morse": lambda i: pool[i and (values[i // 2] == pool[1]) != i % 2],
            "abacaba": lambda i: values[i // 2] + 1 if i % 2 else lo,
        }
        rule = rules.get(name, lambda i: any(lo, hi))
        for i in range(n):
            values.append(rule(i))
        return values

    def grid(self, rows: int, columns: int, last: int) -> Ints:
        name = self.name
        if name not in ("sparse", "checkered", "snake", "maze"):
            return self.array(rows * columns, 0, last)
        floor = self.style % 2
        wall = 1 - floor
        cells = [wall if name == "maze" else floor] * (rows * columns)
        for at in range(rows * columns):
            row, column = divmod(at, columns)
            if name == "sparse" and self.any(0, self.few**2) == 0:
                cells[at] = (floor + self.any(1, last)) % (last + 1)
            if name == "checkered" and (row + column) % 2:
                cells[at] = wall
            if name == "snake" and row % 2 and column != (columns - 1 if row % 4 == 1 else 0):
                cells[at] = wall
            if name == "maze" and row % 2 == 0 and column % 2 == 0:
                upward = column == 0 or (row > 0 and self.any(0, 1) == 0)
                cells[at] = cells[max(0, at - (columns if upward else 1))] = floor
        return cells

    def tree(self, n: int) -> Ints:
        """A Pruefer sequence."""
        if self.name == "uniform":
            return self.array(n - 2, 1, n)
        label = self.labels(n, self.style)
        degree = [0] * (n + 1)
        neighbours = [0] * (n + 1)  # their exclusive or, which for a leaf is the only one
        for child, parent in zip(label[1:], self.parents(n)):
            parent = label[parent]
            degree[child] += 1
            degree[parent] += 1
            neighbours[child] ^= parent
            neighbours[parent] ^= child
        code = []
        scan = leaf = 0
        for _ in range(n - 2):
            if leaf == 0:
                leaf = scan = degree.index(1, scan + 1)
            vertex = neighbours[leaf]
            code.append(vertex)
            neighbours[vertex] ^= leaf
            degree[vertex] -= 1
            leaf = vertex if degree[vertex] == 1 and vertex < scan else 0
        return code

    def graph(self, n: int, m: int, connected: bool, plain: bool) -> Pairs:
        """A skeleton, then other edges. With `plain`, the vertices keep their order."""
        name, few = self.name, self.few
        shuffles = self.any(0, 1) == 0
        label = self.labels(n, 0 if plain else self.style)
        width = (_square_root(n) if few <= 3 else few) | 1
        spans = connected or name not in ("uniform", "clique", "islands")
        edges = list(zip(self.parents(n), range(1, n))) if spans else []
        if name == "ring":
            edges.append((n - 1, 0))
        if name == "grid":
            edges = [(v - 1 if v % width else v - width, v) for v in range(1, n)]
            edges += [(v - width, v) for v in range(width, n) if v % width]
        for v in range(1, n if name == "clique" else 0):
            if len(edges) < m:
                edges += [(u, v) for u in range(v - spans)]
        while len(edges) < m:
            u, v = self.any(0, n - 1), self.any(0, n - 1)
            if name == "islands":
                v = (v - v % few + u % few) % n
            elif few % 2 and name != "uniform":
                v = (u + 2 + v % (few + m // n)) % n
            edges.append((u, v))
        edges = [(label[u], label[v]) for u, v in edges[:m]]
        return self.shuffled(edges) if shuffles or name == "uniform" else edges

    def partition(self, parts: int, spare: int) -> Ints:
        """How far each part is above its least."""
        large = self.spot(parts)
        extras = []
        for i in range(parts):
            if self.name == "uniform":
                extra = _along(0, spare, self.any(0, 64), 32 * (parts - i + 1))
            elif self.name == "spike":
                extra = spare if i == large else 0
            else:
                extra = spare // (parts - i) if self.name == "equal" else spare - spare // 2
            extras.append(extra)
            spare -= extra
        return extras

    def intervals(self, n: int, lo: int, hi: int) -> Pairs:
        few = self.few
        ends = []
        for i in range(n):
            left, right = sorted((self.any(lo, hi), self.any(lo, hi)))
            if self.name == "short" and right - left > few:
                right = left + self.any(0, few)
            steps = {
                "nested": (i, 2 * n - i),
                "disjoint": (2 * i, 2 * i + 1),
                "chain": (2 * i, min(2 * i + few, 2 * n)),
                "whole": (0, 2 * n),
                "prefixes": (2 * i, 2 * n) if few % 2 else (0, 2 * i),
            }.get(self.name)
            if steps:
                left, right = _along(lo, hi, steps[0], 2 * n), _along(lo, hi, steps[1], 2 * n)
            ends.append((left, right))
        return self.shuffled(ends) if self.style < 2 else ends

    def points(self, n: int, lo: int, hi: int) -> Pairs:
        if self.name in ("uniform", "few", "extremes"):
            flat = self.array(2 * n, lo, hi)
            return list(zip(flat[::2], flat[1::2]))
        level = self.draw(lo, hi, [])
        side = _square_root(n - 1) + 1
        middle = _along(lo, hi, 1, 2)
        radius = min(middle - lo, 2 * 10**9)
        points = []
        for i in range(n):
            if self.name == "line":
                x = _along(lo, hi, i, n - 1)
                point = ((x, x), (x, lo + hi - x), (x, level), (level, x))[self.few - 2]
            elif self.name == "lattice":
                point = _along(lo, hi, i // side, side - 1), _along(lo, hi, i % side, side - 1)
            elif self.name == "parabola":
                point = lo + i, lo + i * i
            else:
                across = _along(-radius, radius, 2 * min(i, n - i), n)
                height = _square_root(radius**2 - across**2)
                point = middle + across, middle + (-height if 2 * i < n else height)
            points.append(point)
        return self.shuffled(points) if self.style < 2 else points

    def spot(self, n: int) -> int:
        """The first of n places, the last, or another."""
        return _along(0, n - 1, _clamped(2 * self.place - 500, 0, 1000), 1000)

    def shuffled(self, items: list[T], first: int = 0, gap: int = 0) -> list[T]:
        """From `first` on. With a `gap` of 1 the items make one cycle."""
        for i in range(len(items) - 1, first, -1):
            other = self.any(first, i - gap)
            items[i], items[other] = items[other], items[i]
        return items

    def ranks(self, n: int) -> Ints:
        """0 to n - 1, in the family's order."""
        name = self.name
        order = list(range(n))
        if name in ("shuffled", "cycle"):
            return self.shuffled(order, gap=int(name == "cycle"))
        if name in ("organ-pipe", "valley"):
            order = order[::2] + order[1::2][::-1]
        if name in ("reversed", "valley"):
            return [n - 1 - rank for rank in order]
        if name == "zigzag":
            return [n - 1 - i // 2 if i % 2 else i // 2 for i in order]
        if name == "rotated":
            shift = max(self.spot(n), 1)
            return order[shift:] + order[:shift]
        if name == "sawtooth":
            return [rank for tooth in range(self.few) for rank in order[tooth :: self.few]]
        if name == "anti-median":
            half = n // 4 * 2
            front = [half + i - 1 if i % 2 else i for i in range(half)]
            return front + order[1 : 2 * half : 2] + order[2 * half :]
        swaps: Iterable[tuple[int, int]] = ()
        if name == "anti-quicksort":
            swaps = ((i, i // 2) for i in range(2, n))
        if name == "nearly-sorted":
            swaps = [(self.any(0, n - 1), self.any(0, n - 1)) for _ in range(1, self.few)]
        for i, other in swaps:
            order[i], order[other] = order[other], order[i]
        return order

    def arranged(self, n: int, lo: int, hi: int, distinct: bool) -> Ints:
        """Rising values in the family's order: packed at an end, spread, or in plateaus."""
        gap = (hi - lo) // n
        plateau = self.few if self.style == 3 and self.few <= 3 and not distinct else 1
        ranks = [rank - rank % plateau for rank in self.ranks(n)]
        if gap == 0:
            return [lo + rank * (hi - lo + 1) // n for rank in ranks]
        if self.style < 2:
            first = hi - (n - 1) if self.style else lo
            return [first + rank for rank in ranks]
        if plateau > 1:
            return [lo + rank * gap for rank in ranks]
        return [self.any(lo, lo + gap - 1) + rank * gap for rank in ranks]

    def colliding(self, n: int, lo: int, hi: int, distinct: bool) -> Ints:
        """Multiples of a size of libstdc++'s hash table, today's or an older one's, or of a power
        of two: enough of them for the table to grow to that size, and no more."""
        span = hi - lo
        size = 2
        for larger in self.TABLE_SIZES:
            if larger <= n and larger * (n if distinct else larger // 2 + 1) <= span:
                size = larger
        if self.style == 3 and size > 40000:
            size = 126271 if self.few % 2 else 107897
        if self.style == 2 and self.few <= 3:
            size = 2
            while size < 2**32 and span // (4 * size) >= min(size, n):
                size *= 2
        first = 0 if span < size else -lo % size
        fitting = (span - first) // size + 1
        different = fitting if distinct else min(size, fitting)
        return [lo + first + i % different * size for i in range(n)]

    @staticmethod
    def probing(n: int, hi: int) -> Ints:
        """Fills the slots that Python's dict tries for the key 1, and then repeats that key."""
        size = 8
        while 2 * size <= n and 2 * size < hi:
            size *= 2
        values = [1] * n
        for i in range(1, min(n, size // 2)):
            values[i] = (5 * values[i - 1] + 1) % size
        values[0] = size + 1
        return values

    def labels(self, n: int, style: int) -> Ints:
        """Vertex numbers: in order, reversed, shuffled, or shuffled with the root still at 1."""
        label = list(range(n, 0, -1) if style == 1 else range(1, n + 1))
        return self.shuffled(label, style - 2) if style >= 2 else label

    def parents(self, n: int) -> Iterable[int]:
        """Of the vertices 1 to n - 1; the root is 0."""
        spine = 1 + n * (250 + self.place // 2) // 1000
        legs = _square_root(n) if self.few == 5 else self.few
        rules: dict[str, Callable[[int], int]] = {
            "star": lambda v: 0,
            "broom": lambda v: min(v, spine) - 1,
            "caterpillar": lambda v: v - 1 if v < spine else v % spine,
            "binary": lambda v: (v - 1) // 2,
            "spider": lambda v: max(v - legs, 0),
            "deep": lambda v: self.any(max(v - self.few, 0), v - 1),
            "shallow": lambda v: self.any(0, v - 1),
            "uniform": lambda v: self.any(0, v - 1),
        }
        return map(rules.get(self.name, lambda v: v - 1), range(1, n))


# ---- The side channel to spar: shared memory, absent under other judges.

class _Channel:
    VERSION, CAPACITY, FLAGS, SEEDS, COUNTS, LISTS, SITES, SITE_COUNT = 1, 2, 3, 4, 6, 8, 9, 10
    ENDING_LINE, SDK_VERSION, LOG_END, NOTES_END, ENDING, SITE_TEXT = 11, 12, 13, 14, 15, 16
    PICKS_MADE, MOST_PICKS = 32, 34
    DRAWS_CASE, CLAMPS, BY_HAND, BY_SITE = 1, 8, 16, 32
    NOTE, TEST_TEXT, BUDGET, BOUNDS, NEXT_PASS, EFFORT = range(3, 9)
    MOST_TEXT = 1 << 20
    LONGEST_RUN = 4096

    def __init__(self, fd: int) -> None:
        self.bytes = mmap.mmap(fd, 0)
        self.words = memoryview(self.bytes).cast("q")
        self.words[self.SDK_VERSION] = 2
        self.notes_full = False

    @staticmethod
    def attach() -> _Channel | None:
        try:
            fd = int(os.environ["SPAR_CHANNEL"])
            channel = _Channel(fd) if os.pread(fd, 8, 0) == b"SPARCHAN" else None
        except (KeyError, ValueError, OSError):
            return None
        # An older spar will say that it is too old.
        return channel if channel and channel.words[channel.VERSION] >= 2 else None

    def has(self, flag: int) -> bool:
        return bool(self.words[self.FLAGS] & flag)

    def seed(self, stream: int) -> int | None:
        return self.words[self.SEEDS + stream] if self.has(2 << stream) else None

    def listed(self, stream: int) -> Ints:
        """The next one last, as in all lists of values that picks are to take."""
        start = self.words[self.LISTS] + (self.words[self.COUNTS] if stream == _REPLY else 0)
        return self.words[start : start + self.words[self.COUNTS + stream]].tolist()[::-1]

    def steering_of(self, site: int) -> tuple[Ints, int]:
        """The values listed for one site of the case, and how far above `lo` it may draw."""
        listed: Ints = []
        most = _MASK
        for row in range(self.words[self.SITE_COUNT]):
            label, start, count, ceiling = self.words[self.words[self.SITES] + 4 * row :][:4]
            if label == site:
                listed = self.words[start : start + count].tolist()[::-1]
            if label in (site, 0):
                most = min(most, ceiling & _MASK)
        return listed, most

    def log_pick(self, stream: int, site: int, lo: int, hi: int, value: int) -> bool:
        words = self.words
        words[32 + stream] += 1  # PICKS_MADE, LOG_END and CAPACITY: looking them up takes time
        at = words[13]
        if at + 4 > words[2]:
            return False
        words[at] = site << 32 | 24 << 8 | 1 + stream
        words[at + 1] = lo
        words[at + 2] = hi
        words[at + 3] = value
        words[13] = at + 4
        return True

    def log_picks(self, stream: int, site: int, lo: int, hi: int, values: Ints) -> bool:
        from array import array  # too slow to import for a short game

        self.words[self.PICKS_MADE + stream] += len(values)
        data = array("q", values).tobytes()
        tag = site << 32 | 1 + stream
        starts = range(0, len(data), 8 * self.LONGEST_RUN)
        return all(self.log(tag, (lo, hi), data[at : at + 8 * self.LONGEST_RUN]) for at in starts)

    def log_text(self, kind: int, text: bytes) -> bool:
        starts = range(0, len(text), self.MOST_TEXT)
        return all(self.log(kind, (), text[at : at + self.MOST_TEXT]) for at in starts)

    def log_note(self, sent: int, text: bytes) -> None:
        """Notes may fill only half of the log: a game can do without them, but not picks."""
        if self.notes_full:
            return
        self.notes_full = self.words[self.LOG_END] > self.words[self.CAPACITY] // 2
        kept = b"(later notes were dropped)" if self.notes_full else text[: self.MOST_TEXT]
        self.log(self.NOTE, (sent,), kept)
        self.words[self.NOTES_END] = self.words[self.LOG_END]

    def log_ending(self, kind: int, site: bytes, line: int) -> None:
        self.words[self.ENDING_LINE] = line
        self.bytes[8 * self.SITE_TEXT : 8 * self.SITE_TEXT + 127] = site[:127].ljust(127, b"\0")
        self.words[self.ENDING] = kind

    def log(self, tag: int, fields: Sequence[int], text: bytes) -> int:
        """Gives the record's place, or 0 if there is no room for it."""
        words = self.words
        at = record = words[self.LOG_END]
        size = 8 * len(fields) + len(text)
        following = at + 1 + (size + 7) // 8
        if following > words[self.CAPACITY]:
            return 0
        for word in (tag | size << 8, *fields):
            words[at] = word
            at += 1
        self.bytes[8 * at : 8 * at + len(text)] = text
        words[self.LOG_END] = following
        return record


# ---- The one game that this process plays.

def _read_file(path: str, most: int = -1) -> bytes:
    """Gives nothing of a pipe, whose bytes could not be read a second time."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return b""
    with open(path, "rb", buffering=0) as file:
        return file.read(most)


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


class _Column:
    """The picks of one call, or of one part of its shape."""

    def __init__(self, stream: int, label: int, rank: int, listed: Ints, most: int) -> None:
        self.stream = stream
        self.label = label  # what spar knows it by; odd in a shape
        self.rank = rank  # among the shapes' columns, in order of first use; else 0
        self.listed = listed
        self.most = most  # draws stay this close to `lo`
        self.draws = 0  # of a whole shape, or of a single value
        self.idle = 0  # its picks that nobody steered, since the game last moved on
        self.idle_since = 0

    def top(self, lo: int, hi: int) -> int:
        return min(hi, lo + self.most)


class _Game:
    current: _Game | None = None
    PICK_LIMIT = 1 << 25
    moves = 0  # values read and lines written

    def __init__(self) -> None:
        self.channel = _Channel.attach()
        self.judging = False  # else this is a generator
        self.drawing = True  # the case comes from picks, not from a test file
        self.feedback = ""  # ICPC's feedback folder; empty under testlib
        self.last_line = ""  # sent to a solution that is being rejected
        self.sent = 0
        self.line_read = 0  # the solution's line that a rejection points at
        self.family = ""  # the one that the program asked for
        self.bounds: dict[str, Ints] = {}  # lo, hi, least, most, reached lo, reached hi
        self.sketches: list[tuple[str, str, str]] = []  # name, text and tag of a hidden shape
        # A judge gets its state back after `restart` by playing the earlier passes again, silently.
        self.recalling = False
        self.replies: Ints = []
        self.recalled = 0
        self.sent_hash = 0

        channel = self.channel
        self.by_hand = not channel or channel.has(channel.BY_HAND)
        self.clamps = bool(channel and channel.has(channel.CLAMPS))
        self.most_picks = channel.words[channel.MOST_PICKS] if channel else 0
        self.lists = [channel.listed(s) if channel else [] for s in (_CASE, _REPLY)]
        self.dice: dict[int, _Dice | None] = {}
        self.seeds = [0, 0]
        self.earlier: Ints = []
        self.made = 0
        self.room = 0  # picks that can be made without a look at the limits
        self.shapes = 0
        self.shape_columns = 0
        self.columns: dict[object, _Column] = {}
        self.budgets: dict[int, int] = {}

    @staticmethod
    def get() -> _Game:
        """Made on first use, never on import: spar may fork the interpreter after that."""
        if _Game.current is None:
            _Game.current = _Game()
        return _Game.current

    def begin_judging(self, argv: Sequence[str]) -> None:
        if self.judging or self.made:
            self.end(_FAILED, "make one Judge, Checker or Validator, before any pick")
        self.judging = True
        self.drawing = False
        if len(argv) > 3 and os.path.isdir(argv[3]):
            self.feedback = argv[3] + "/"
        # Running off the end would mean "accepted" to one judge and "broken" to another.
        atexit.register(self.end, _FAILED, "it ended without accept or reject", "")

    def column(self, stream: int, name: str = "", part: str = "") -> _Column:
        """`part` is empty for a single pick. Digits in a name only number a column's items."""
        frame = _caller()
        place = (frame.f_code.co_firstlineno, frame.f_lasti) if frame else (0, 0)
        # A single pick often stands in a helper, so its caller counts too.
        outer = frame.f_back if frame and not part and frame.f_code.co_name != "<module>" else None
        key = (stream, name and name.translate(_NO_DIGITS), part, place, outer and outer.f_lasti)
        column = self.columns.get(key)
        if column is None:
            label = (_stirred(_hashed(_encoded(repr(key)))) >> 35 << 2) + (1 if part else 2)
            listed, most = self.lists[stream], _MASK
            if self.channel and stream == _CASE:
                own, most = self.channel.steering_of(label)
                listed = own if self.channel.has(self.channel.BY_SITE) else listed
            self.shape_columns += bool(part)
            column = _Column(stream, label, self.shape_columns if part else 0, listed, most)
            self.columns[key] = column
        return column

    def begin_shape(self, column: _Column, shape: str, picks: int, classic: bool) -> _Family | None:
        """Before a shape's picks. It depends on the seed and on which shape this is, not a size."""
        self.check_limits(column, max(picks, 0))
        if not self.dice_of(column.stream):
            if not column.listed:
                self.idle(column, _clamped(picks, 0, 50))
            return None
        seed = _stirred(self.seeds[column.stream])
        self.shapes += 1
        earlier = self.shapes if self.by_hand else column.draws
        own = _stirred(seed + (earlier if self.by_hand else column.rank << 32 | earlier))
        column.draws += 1
        names = _FAMILIES[shape]
        if self.family in names:
            name = self.family
        elif classic and self.by_hand and self.family != "any":
            name = "mixed"
        else:
            # Some games keep to one family, and a few to one value of it; not for long, or a loop
            # that wants another value would never end.
            keeps = earlier < 32
            name = names[((seed if keeps and seed % 4 == 0 else own) >> 8) % len(names)]
            own = seed if keeps and seed % 16 == 0 else own
        return None if name == "mixed" else _Family(name, own)

    def checked(self, lo: int, hi: int) -> tuple[int, int]:
        if not (hasattr(lo, "__index__") and hasattr(hi, "__index__")):
            self.end(_FAILED, f"pick({lo!r}, {hi!r}) needs integers")
        lo, hi = int(lo), int(hi)
        if lo > hi:
            self.end(_FAILED, f"pick({lo}, {hi}) has no values")
        if lo < hi and (lo < -(2**63) or hi >= 2**63):
            self.end(_FAILED, f"pick({lo}, {hi}) is wider than 64 bits")
        return lo, hi

    def pick(self, column: _Column, lo: int, hi: int, wish: int | None = None) -> int:
        if not (type(lo) is type(hi) is int and -(2**63) <= lo < hi < 2**63):
            lo, hi = self.checked(lo, hi)
            if lo == hi:
                return lo
        if self.recalling:
            self.recalled += 1
            if self.recalled > len(self.replies):
                self.misremembered()
            return self.replies[self.recalled - 1]
        if self.made >= self.room:
            self.check_limits(column, 1)
        if column.listed:
            value = column.listed.pop()
            if not lo <= value <= hi:
                value = hi if self.clamps and value > hi else lo
        elif wish is not None:
            value = lo + ((lo if wish < lo else hi if wish > hi else wish) - lo) % (column.most + 1)
        else:
            value = self.draw(column, lo, hi)
        self.made += 1
        if column.stream == _REPLY:
            self.replies.append(value)
        if len(self.earlier) == 1024 and not self.by_hand:
            self.earlier[-1] = value
        else:
            self.earlier.append(value)
        if self.channel and not self.channel.log_pick(column.stream, column.label, lo, hi, value):
            self.too_many()
        return value

    def picks(self, column: _Column, count: int, lo: int, hi: int, wishes: Ints) -> Ints:
        """As `count` calls of `pick` would, but at once where every value is known and fits."""
        values = column.listed[: -count - 1 : -1] if count > 256 else []
        if count > 256 and column.most == _MASK:
            values += wishes[len(values) :]
        plain = len(values) == count > 0 and column.stream == _CASE and lo < hi
        if not (plain and lo <= min(values) and max(values) <= hi):
            if wishes:
                return [self.pick(column, lo, hi, wish) for wish in wishes]
            return [self.pick(column, lo, hi) for _ in range(count)]
        del column.listed[-count:]
        self.made += count
        self.earlier += values if self.by_hand else values[: 1024 - len(self.earlier)]
        self.earlier[-1] = values[-1]
        if self.channel and not self.channel.log_picks(_CASE, column.label, lo, hi, values):
            self.too_many()
        return values

    def draw(self, column: _Column, lo: int, hi: int) -> int:
        dice = self.dice.get(column.stream) or self.dice_of(column.stream)
        if not dice:
            if not column.rank:
                self.idle(column, 1)
            return lo
        top = hi if column.most == _MASK else column.top(lo, hi)
        if not column.rank and not self.by_hand and top - lo > 64:
            column.draws += 1
            if column.draws <= 4096 and dice.any(0, 7) == 0:
                return dice.notable(lo, top)
        return lo if top == lo else dice.draw(lo, top, self.earlier)

    def dice_of(self, stream: int) -> _Dice | None:
        if stream not in self.dice:
            if self.channel:
                seed = self.channel.seed(stream)
            else:
                seed = None if self.judging else _seed_from_arguments()
            self.seeds[stream] = ~(seed or 0) if stream == _REPLY else seed or 0
            self.dice[stream] = None if seed is None else _Dice(self.seeds[stream])
        return self.dice[stream]

    def check_limits(self, column: _Column, coming: int) -> None:
        case_picks = self.made - len(self.replies) + coming
        if self.most_picks and column.stream == _CASE and case_picks > self.most_picks:
            self.end(_SKIPPED, "the drawn case is larger than spar asked for")
        if self.channel and self.made + coming > self.PICK_LIMIT:
            self.too_many()
        self.room = min(self.most_picks or self.PICK_LIMIT, self.PICK_LIMIT)

    def too_many(self) -> NoReturn:
        self.end(_FAILED, f"too many picks: a game may make {self.PICK_LIMIT}; lower a size, or "
                          "look for a loop that never ends")

    def idle(self, column: _Column, picks: int) -> None:
        if column.idle_since != _Game.moves:
            column.idle, column.idle_since = 0, _Game.moves
        column.idle += picks
        if column.idle > (2_000_000 if column.stream else _MASK if self.most_picks else 250_000):
            self.end(_FAILED, "a loop that picks again until a value fits never ends when each "
                              "pick is its lowest value; narrow the range, or use pick_distinct "
                              "or assume")

    def spend(self, label: int, used: int, limit: int) -> None:
        channel = self.channel
        if not channel or not all(abs(count) < 2**63 for count in (used, limit)):
            return
        at = self.budgets.get(label) or channel.log(label << 32 | channel.BUDGET, (0, 0), b"")
        self.budgets[label] = at
        if at and used * channel.words[at + 2] >= channel.words[at + 1] * limit:
            channel.words[at + 1], channel.words[at + 2] = int(used), int(limit)

    def saw(self, name: str, lo: int, hi: int, value: int) -> None:
        seen = self.bounds.get(name) or self.bounds.setdefault(name, [lo, hi, value, value, 0, 0])
        if not (lo == seen[0] and hi == seen[1] and seen[2] < value < seen[3]):
            seen[:] = (min(lo, seen[0]), max(hi, seen[1]), min(value, seen[2]), max(value, seen[3]),
                       seen[4] or value == lo, seen[5] or value == hi)

    def send(self, line: str) -> None:
        data = _encoded(line + "\n")
        _Game.moves += 1
        self.sent_hash = (self.sent_hash * 257 + int.from_bytes(data, "big")) % (2**61 - 1)
        if not self.recalling:
            self.sent += len(data)
            _write_stream(1, data)

    def misremembered(self) -> NoReturn:
        self.recalling = False
        self.end(_FAILED, "it played an earlier pass differently after restart: make every choice "
                          "with a pick, and read and send only through the Judge")

    def end(self, kind: int, message: str, site: str | None = None, score: str = "") -> NoReturn:
        if self.recalling:
            self.misremembered()
        if kind in (_REJECTED, _PRESENTATION) and self.last_line:
            self.send(self.last_line)
        if kind == _ACCEPTED and self.channel:
            for name, seen in sorted(self.bounds.items()):
                fields = [int(_clamped(field, -(2**63), 2**63 - 1)) for field in seen]
                self.channel.log(self.channel.BOUNDS, fields, _encoded(name))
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


# ---- Shapes made of picks. The list of all `lo` gives the simplest value. Except for graphs
# and distinct points, each value comes from exactly one list, so `explore` visits it once.

_NO_WISH: Any = (None, None)


class _Components:
    def __init__(self, size: int) -> None:
        self.leader = list(range(size + 1))

    def find(self, vertex: int) -> int:
        leader = self.leader
        while leader[vertex] != vertex:
            leader[vertex] = leader[leader[vertex]]
            vertex = leader[vertex]
        return vertex

    def join(self, u: int, v: int) -> bool:
        """False if they were joined already."""
        u, v = self.find(u), self.find(v)
        self.leader[u] = v
        return u != v


def _words_of_kind(kind: str, known: str) -> list[str]:
    for word in kind.split():
        if word not in known.split():
            _Game.get().end(_FAILED, f"`{word}` is not among: {known}")
    return kind.split()


class _GraphKind:
    def __init__(self, kind: str) -> None:
        words = _words_of_kind(kind, "simple connected directed acyclic bipartite multi loops")
        self.connected = "connected" in words
        self.acyclic = "acyclic" in words
        self.directed = self.acyclic or "directed" in words
        self.bipartite = "bipartite" in words
        self.multi = "multi" in words
        self.loops = "loops" in words and not self.acyclic and not self.bipartite
        # A drawn graph may hold an edge and its reverse.
        self.two_way = self.directed and not self.acyclic and not self.bipartite

    def allows(self, n: int, m: int) -> bool:
        pairs = n * n // 4 if self.bipartite else n * (n - 1) // (1 if self.two_way else 2)
        room = pairs + (n if self.loops else 0)
        fits = m <= room or (self.multi and room > 0)
        return n >= 0 and m >= 0 and fits and (not self.connected or m >= n - 1)


class _GraphBuilder:
    """Takes any two vertices as the next edge, and mends an edge that would break the rules.

    One side of a bipartite graph is the first `side` even vertices.
    """

    def __init__(self, n: int, m: int, kind: _GraphKind, side: int) -> None:
        self.edges: Pairs = []
        self.kind = kind
        self.side = side
        self.spare = m - (n - 1)  # the edges that may yet join nothing new
        self.components = _Components(n)
        self.used: set[tuple[int, int]] = set()
        self.first_free = 0
        self.outsider = 1

    def add(self, u: int, v: int) -> None:
        kind, components = self.kind, self.components
        if kind.bipartite and self.on_side(u) == self.on_side(v):
            v = v - 1 if self.on_side(u) else 2 + (v - 1) % self.side * 2
        if not self.fits(u, v):
            while not self.fits(*self.pair_at(self.first_free)):
                self.first_free += 1
            u, v = self.pair_at(self.first_free)
        if kind.connected and not components.join(u, v):
            self.spare -= 1
            if self.spare < 0:
                a, b = self.edges[0] if self.edges else (u, v)
                while components.find(self.outsider) == components.find(a):
                    self.outsider += 1
                v = self.outsider
                u = b if kind.bipartite and self.on_side(a) == self.on_side(v) else a
                components.join(u, v)
        if not kind.multi:
            self.used.add((u, v) if kind.two_way or u < v else (v, u))
        self.edges.append((v, u) if kind.acyclic and u > v else (u, v))

    def on_side(self, v: int) -> bool:
        return v % 2 == 0 and v <= 2 * self.side

    def fits(self, u: int, v: int) -> bool:
        key = (u, v) if self.kind.two_way or u < v else (v, u)
        return (self.kind.loops or u != v) and key not in self.used

    def pair_at(self, index: int) -> tuple[int, int]:
        """Every pair of vertices, the lowest first."""
        if self.kind.bipartite:
            other, own = divmod(index, self.side)
            return 2 * other + 1 if other < self.side else self.side + other + 1, 2 + own * 2
        highest = _square_root(index) + 1
        rest = index - (highest - 1) ** 2
        return (highest, rest // 2 + 1) if rest % 2 else (rest // 2 + 1, highest)


class _Picker:
    """With a name, for an interactor's hidden value; else for a generator's case, or replies."""

    def __init__(self, name: str | None = None) -> None:
        self.game = _Game.get()
        self.stream = _REPLY if self.game.judging and name is None else _CASE
        self.name = str(name or "")
        self.classic = True

    def one(self, lo: int, hi: int) -> int:
        return self.game.pick(self.column(""), lo, hi)

    def array(self, count: int, lo: int, hi: int, shape: str = "array") -> Ints:
        if count > 0:
            lo, hi = self.game.checked(lo, hi)
        items = self.column("items")
        family = self.game.begin_shape(items, shape, count if lo < hi else 0, self.classic)
        top = items.top(lo, hi)
        wishes = family.array(count, lo, top) if family and count > 0 and lo < top else []
        return self.game.picks(items, count, lo, hi, wishes)

    def distinct(self, count: int, lo: int, hi: int) -> Ints:
        """A Fisher-Yates shuffle of lo..hi that stores only the places it has disturbed."""
        if count <= 0:
            return []
        lo, hi = self.game.checked(lo, hi)
        places = self.column("places")
        family = self.game.begin_shape(places, "distinct", count - 1, self.classic)
        wished = family if lo < hi and count - 1 <= hi - lo else None
        wishes = wished.array(count, lo, hi, True) if wished else []
        values = []
        moved: dict[int, int] = {}
        place_of: dict[int, int] = {}
        wish = None
        for front in range(lo, lo + count):
            if wished:
                wish = _clamped(wishes[front - lo], lo, hi)
                wish = place_of.get(wish, wish)
                if wish < front:
                    wish = wished.any(front, hi)
            place = self.game.pick(places, front, hi, wish)
            values.append(moved.get(place, place))
            moved[place] = displaced = moved.get(front, front)
            place_of[displaced], place_of[values[-1]] = place, front
        return values

    def string(self, length: int, alphabet: str) -> str:
        return "".join([alphabet[i] for i in self.array(length, 0, len(alphabet) - 1, "string")])

    def tree(self, size: int) -> Pairs:
        """Decodes a Pruefer sequence."""
        if size < 2:
            return []
        size = self.game.checked(1, size)[1]
        vertices = self.column("code")
        family = self.game.begin_shape(vertices, "tree", size - 2, self.classic)
        wishes = family.tree(size) if family and size > 2 else []
        code = self.game.picks(vertices, size - 2, 1, size, wishes) + [size]
        uses = [0] * (size + 2)
        for vertex in code:
            uses[vertex] += 1
        edges = []
        scan = leaf = 0
        for vertex in code:
            if leaf == 0:
                leaf = scan = uses.index(0, scan + 1)
            edges.append((vertex, leaf) if vertex < leaf else (leaf, vertex))
            uses[vertex] -= 1
            leaf = vertex if uses[vertex] == 0 and vertex < scan else 0
        return edges

    def graph(self, n: int, m: int, words: str) -> Pairs:
        kind = _GraphKind(words)
        self.require(kind.allows(n, m), _spaced(("no", words, "graph has", n, "vertices and", m,
                                                 "edges")))
        if m == 0:
            return []
        renumbered = kind.acyclic or kind.bipartite
        starts, ends = self.column("from"), self.column("to")
        family = self.begin(starts, "graph", 2 * m if n > 1 else 0)
        pick = self.game.pick
        side = 1
        if kind.bipartite:
            while not kind.multi and side * (n - side) < m:
                side += 1
            wish = n // 2 if not family or family.any(0, 3) else family.any(side, n // 2)
            side = pick(self.column("side"), side, n // 2, wish if family else None)
        builder = _GraphBuilder(n, m, kind, side)
        for u, v in family.graph(n, m, kind.connected, renumbered) if family else [_NO_WISH] * m:
            builder.add(pick(starts, 1, n, u), pick(ends, 1, n, v))
        if not renumbered:
            return builder.edges
        label = self.distinct(n, 1, n)
        return [(label[u - 1], label[v - 1]) for u, v in builder.edges]

    def weighted_graph(self, n: int, m: int, lo: int, hi: int, kind: str) -> Triples:
        self.require(m <= 0 or lo <= hi, f"no weight is in {lo}..{hi}")
        edges = self.graph(n, m, kind)
        return [(u, v, weight) for (u, v), weight in zip(edges, self.array(m, lo, hi))]

    def grid(self, rows: int, columns: int, alphabet: str) -> list[str]:
        if rows <= 0 or columns <= 0:
            return [""] * rows
        last = len(alphabet) - 1
        cells = self.column("cells")
        family = self.begin(cells, "grid", rows * columns if last > 0 else 0)
        wishes = family.grid(rows, columns, last) if family and last > 0 else []
        letters = [alphabet[i] for i in self.game.picks(cells, rows * columns, 0, last, wishes)]
        return ["".join(letters[at : at + columns]) for at in range(0, rows * columns, columns)]

    def partition(self, count: int, total: int, lo: int) -> Ints:
        self.require(0 <= count * lo <= total if count > 0 else total == 0,
                     f"{total} is no sum of {count} parts of at least {lo}")
        if count <= 0:
            return []
        spare = total - count * lo
        parts = self.column("parts")
        family = self.begin(parts, "partition", count - 1)
        extras = family.partition(count, spare) if family else []
        values = []
        for i in range(count - 1):
            values.append(self.game.pick(parts, lo, lo + spare, lo + extras[i] if extras else None))
            spare -= values[-1] - lo
        return values + [lo + spare]

    def brackets(self, pairs: int) -> str:
        opens = self.column("opens")
        family = self.begin(opens, "brackets", pairs)
        wishes = family.array(2 * pairs, 0, 1) if family and pairs > 0 else []
        text = []
        depth = 0
        for left in range(2 * pairs, 0, -1):
            wish = wishes[-left] if wishes else None
            opened = self.game.pick(opens, int(depth == 0), int(depth < left), wish)
            depth += 2 * opened - 1
            text.append(")("[opened])
        return "".join(text)

    def intervals(self, count: int, lo: int, hi: int) -> Pairs:
        self.require(count <= 0 or lo <= hi, f"no interval is in {lo}..{hi}")
        if count > 0:
            lo, hi = self.game.checked(lo, hi)
        lefts, rights = self.column("left"), self.column("right")
        family = self.begin(lefts, "intervals", count if lo < hi else 0)
        ends = []
        top = lefts.top(lo, hi)
        for a, b in family.intervals(count, lo, top) if family else [_NO_WISH] * count:
            left = self.game.pick(lefts, lo, hi, a)
            ends.append((left, self.game.pick(rights, left, hi, b)))
        return ends

    def points(self, count: int, lo: int, hi: int, kind: str) -> Pairs:
        """A point that must not repeat, and does, becomes the lowest free one."""
        apart = bool(_words_of_kind(kind, "distinct"))
        if count <= 0:
            return []
        side = _square_root(count - 1) + 1
        self.require(lo <= hi and (not apart or side - 1 <= hi - lo),
                     f"{count} points do not fit in {lo}..{hi}")
        lo, hi = self.game.checked(lo, hi)
        xs, ys = self.column("x"), self.column("y")
        family = self.begin(xs, "points", 2 * count if lo < hi else 0)
        points = []
        used = set()
        free = 0
        for x, y in family.points(count, lo, xs.top(lo, hi)) if family else [_NO_WISH] * count:
            point = self.game.pick(xs, lo, hi, x), self.game.pick(ys, lo, hi, y)
            while apart and point in used:
                point = lo + free // side, lo + free % side
                free += 1
            used.add(point)
            points.append(point)
        return points

    def column(self, part: str) -> _Column:
        return self.game.column(self.stream, self.name, part)

    def begin(self, first: _Column, shape: str, picks: int) -> _Family | None:
        """For the shapes that draw their families even in a generator that is run by hand."""
        self.classic = False
        return self.game.begin_shape(first, shape, picks, self.classic)

    def require(self, possible: bool, message: str) -> None:
        """An impossible hidden value only skips the drawn case."""
        if not possible:
            hides = self.game.judging and self.stream == _CASE
            self.game.end(_SKIPPED if hides else _FAILED, message)


# ---- Choices: a generator's case, or an interactor's replies.

def pick(lo: int, hi: int) -> int:
    """`lo` is the simplest value, and what an interactor gets when nobody steers."""
    game = _Game.current or _Game.get()
    return game.pick(game.column(_REPLY if game.judging else _CASE), lo, hi)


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


def pick_graph(size: int, edges: int, kind: str = "") -> Pairs:
    """`kind` is any of the words connected, directed, acyclic, bipartite, multi and loops."""
    return _Picker().graph(size, edges, kind)


def pick_weighted_graph(size: int, edges: int, lo: int, hi: int, kind: str = "") -> Triples:
    return _Picker().weighted_graph(size, edges, lo, hi, kind)


def pick_grid(rows: int, columns: int, alphabet: str) -> list[str]:
    return _Picker().grid(rows, columns, alphabet)


def pick_partition(count: int, total: int, lo: int = 1) -> Ints:
    """`count` parts of at least `lo` that add up to `total`."""
    return _Picker().partition(count, total, lo)


def pick_brackets(pairs: int) -> str:
    return _Picker().brackets(pairs)


def pick_intervals(count: int, lo: int, hi: int) -> Pairs:
    return _Picker().intervals(count, lo, hi)


def pick_points(count: int, lo: int, hi: int, kind: str = "") -> Pairs:
    """`kind` may be "distinct"."""
    return _Picker().points(count, lo, hi, kind)


def use_family(name: str) -> None:
    """Later shapes that have this family, such as "path", draw from it. "any" is all of them."""
    if name not in ("", "any") and not any(name in names for names in _FAMILIES.values()):
        _Game.get().end(_FAILED, f"no shape has the family `{name}`")
    _Game.get().family = name


class Arguments:
    """A generator's or validator's options, each given as n=5, --n=5 or --n 5."""

    def __init__(self, argv: Sequence[str] | None = None) -> None:
        self._words = (sys.argv if argv is None else argv)[1:]

    def word(self, name: str, otherwise: str) -> str:
        for i, word in enumerate(self._words):
            if word.startswith((f"{name}=", f"--{name}=")):
                otherwise = word.partition(f"{name}=")[2]
            if word == f"--{name}" and i + 1 < len(self._words):
                otherwise = self._words[i + 1]
        return otherwise

    def number(self, name: str, otherwise: int) -> int:
        text = self.word(name, str(otherwise))
        digits = _encoded(text[1:] if text.startswith("-") else text)
        if digits.isdigit() and len(digits) < 4000 and str(int(text)) == text:
            return int(text)
        _Game.get().end(_FAILED, f"expected an integer for the argument {name}, got "
                                 f"`{_excerpt(_encoded(text))}`")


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
    _Game.moves += 1
    sys.stdout.write(_spaced(values) + "\n")


# ---- Reading. A bad value ends the game, blaming whoever wrote it.

class _Bytes:
    """Words and lines from a descriptor, never waiting for more than the next one needs."""

    BOM = b"\xef\xbb\xbf"
    SHAPES = bytes(32 if byte in b" \t\n\v\f\r" else 120 for byte in range(256))
    MOST_HEARD = 64 << 20

    def __init__(self, fd: int | None, data: bytes = b"", keeps: bool = False) -> None:
        """Reads `data` first."""
        self.fd = fd
        self.data = data
        self.shape = data.translate(self.SHAPES)  # with each blank as a space and all else as x
        self.heard = bytearray() if keeps else None  # what was read, for `restart`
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
        if self.heard is not None and len(self.heard) < self.MOST_HEARD:
            self.heard += self.data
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


def _is_plain(decimal: bytes) -> bool:
    whole, point, fraction = decimal[decimal.startswith(b"-") :].partition(b".")
    padded = len(whole) > 1 and whole.startswith(b"0")
    return whole.isdigit() and not padded and (fraction.isdigit() or not point)


def _has_cycle(size: int, edges: Pairs) -> bool:
    onward: list[Ints] = [[] for _ in range(size + 1)]
    waiting = [0] * (size + 1)
    for u, v in edges:
        onward[u].append(v)
        waiting[v] += 1
    order = [v for v in range(1, size + 1) if not waiting[v]]
    for u in order:
        for v in onward[u]:
            waiting[v] -= 1
            if not waiting[v]:
                order.append(v)
    return len(order) < size


def _item(name: str, index: int) -> str:
    """`index` counts the items of a shape from 1, and is 0 for a single value."""
    return f"{name}[{index}]" if index else name


class Reader:
    def __init__(self, author: str, fd: int | None = None) -> None:
        self._author = author  # solution, output, test or answer
        self._bytes = _Bytes(fd, keeps=author == "solution")
        self._mid_line = False
        self._strict = False

    def read_int(self, name: str, lo: int, hi: int) -> int:
        return self._integer(name, 0, lo, hi)

    def read_real(self, name: str, lo: float, hi: float) -> float:
        word = self._word(name)
        try:
            malformed = word.strip(b"0123456789+-.eE") or self._strict and not _is_plain(word)
            value = float(b"?" if malformed else word)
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
        if not matches or self._strict and _decoded(word) not in matches:
            wanted = " or ".join(f"`{option}`" for option in options)
            self._unexpected(f"{wanted} for {name}", word)
        return _decoded(word) if _decoded(word) in matches else matches[0]

    def read_line(self, name: str) -> str:
        """What is left of the current line, or the next if nothing is; no trailing blanks."""
        if self._mid_line and self._strict:
            self._take_separator(name)
        elif self._mid_line:
            self._bytes.skip_line_end()
        if not self._bytes.more():
            self._ran_out(name)
        self._mark_line()
        line = self._bytes.take_until(b"\n")
        if self._strict and line[-1:].isspace():
            self._misplaced("the end of the line", line[-1:])
        self.read_line_end()
        return _decoded(line.rstrip())

    def read_array(self, name: str, count: int, lo: int, hi: int) -> list[int]:
        return [self._integer(name, i, lo, hi) for i in range(1, count + 1)]

    def read_distinct(self, name: str, count: int, lo: int, hi: int) -> list[int]:
        places: dict[int, int] = {}
        for i in range(1, count + 1):
            value = self._integer(name, i, lo, hi)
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
        components = _Components(size)
        edges = []
        for i in range(1, size):
            edges.append(self._pair(name, i, 1, size))
            if not components.join(*edges[-1]):
                self._refuse(f"{name}[{i}] = {_text(edges[-1])} closes a cycle")
            self._end_row()
        return edges

    def read_graph(self, name: str, size: int, edges: int, kind: str = "") -> Pairs:
        return self._graph(name, size, edges, kind, lambda i: None)

    def read_weighted_graph(
        self, name: str, size: int, edges: int, lo: int, hi: int, kind: str = ""
    ) -> Triples:
        weights: Ints = []
        ends = self._graph(name, size, edges, kind,
                           lambda i: weights.append(self._integer(f"{name} weight", i, lo, hi)))
        return [(u, v, weight) for (u, v), weight in zip(ends, weights)]

    def read_grid(self, name: str, rows: int, columns: int, alphabet: str) -> list[str]:
        lines = []
        for i in range(1, rows + 1):
            lines.append(self.read_string(_item(name, i), columns, alphabet))
            self._end_row()
        return lines

    def read_partition(self, name: str, count: int, total: int, lo: int = 1) -> Ints:
        parts = []
        left = total
        for i in range(1, count + 1):
            parts.append(self._integer(name, i, lo, total - (count - 1) * lo))
            left -= parts[-1]
            if left < 0:
                self._refuse(f"{name} adds up to more than {total}")
        if left:
            self._refuse(f"{name} adds up to {total - left}, not {total}")
        return parts

    def read_brackets(self, name: str, pairs: int) -> str:
        text = self.read_string(name, 2 * pairs, "()")
        depth = 0
        for i, bracket in enumerate(text, 1):
            depth += 1 if bracket == "(" else -1
            if depth < 0:
                self._refuse(f"{name}[{i}] closes nothing")
        if depth:
            self._refuse(f"{name} leaves {depth} brackets open")
        return text

    def read_intervals(self, name: str, count: int, lo: int, hi: int) -> Pairs:
        intervals = []
        for i in range(1, count + 1):
            left, right = self._pair(name, i, lo, hi)
            if left > right:
                self._refuse(f"{name}[{i}] = {left} {right} ends before it starts")
            intervals.append((left, right))
            self._end_row()
        return intervals

    def read_points(self, name: str, count: int, lo: int, hi: int, kind: str = "") -> Pairs:
        apart = _words_of_kind(kind, "distinct")
        points = []
        places: dict[tuple[int, int], int] = {}
        for i in range(1, count + 1):
            point = self._pair(name, i, lo, hi)
            if apart and places.setdefault(point, i) != i:
                self._refuse(f"{name}[{i}] = {_text(point)} repeats {name}[{places[point]}]")
            points.append(point)
            self._end_row()
        return points

    def read_line_end(self) -> None:
        """Insists that the current line holds nothing more."""
        if self._strict and self._bytes.peek() != b"\n":
            self._misplaced("the end of the line", self._bytes.peek())
        if not self._bytes.skip_line_end():
            self._unexpected("the end of the line", self._word(""))
        self._mid_line = False

    def read_end(self) -> None:
        """Insists that only blanks are left. On a live solution, this waits for it to finish."""
        if self._strict and self._mid_line:
            self.read_line_end()
        if self._strict and self._bytes.more():
            self._misplaced("nothing more", self._bytes.peek())
        if not self.at_end():
            self._unexpected("nothing more", self._word(""))

    def at_end(self) -> bool:
        """Skips blanks; true if nothing follows them."""
        if not self._strict and b"\n" in self._bytes.take_until(b"x"):
            self._mid_line = False
        return not self._bytes.more()

    def _integer(self, name: str, index: int, lo: int, hi: int) -> int:
        word = self._word(name, index)
        digits = word[1:] if word[0] == 45 else word
        if not digits.isdigit() or (digits[0] == 48 and len(word) > 1):
            self._unexpected(f"an integer for {_item(name, index)}", word)
        # int() refuses very long numbers with an exception, which would blame the judge.
        if len(digits) > 4000 or not lo <= (value := int(word)) <= hi:
            self._outside(_item(name, index), word, lo, hi)
        if self._author == "test":
            _Game.get().saw(str(name), lo, hi, value)
        return value

    def _pair(self, name: str, index: int, lo: int, hi: int) -> tuple[int, int]:
        return self._integer(name, index, lo, hi), self._integer(name, index, lo, hi)

    def _graph(
        self, name: str, size: int, count: int, words: str, read_weight: Callable[[int], None]
    ) -> Pairs:
        kind = _GraphKind(words)
        edges = []
        places: dict[tuple[int, int], int] = {}
        components = _Components(size)
        sides = _Components(2 * size if kind.bipartite else 0)  # v + size is v's opposite
        for i in range(1, count + 1):
            u, v = self._pair(name, i, 1, size)
            edges.append((u, v))
            read_weight(i)
            if u == v and not kind.loops:
                self._refuse(f"{name}[{i}] = {u} {v} is a loop")
            key = (u, v) if kind.directed or u < v else (v, u)
            if not kind.multi and places.setdefault(key, i) != i:
                self._refuse(f"{name}[{i}] = {u} {v} repeats {name}[{places[key]}]")
            components.join(u, v)
            if kind.bipartite:
                if sides.find(u) == sides.find(v):
                    self._refuse(f"{name}[{i}] = {u} {v} closes an odd cycle")
                sides.join(u, v + size)
                sides.join(v, u + size)
            if i < count:
                self._end_row()
        for v in range(2, size + 1 if kind.connected else 0):
            if components.find(v) != components.find(1):
                self._refuse(f"{name} does not connect 1 and {v}")
        if kind.acyclic and _has_cycle(size, edges):
            self._refuse(f"{name} has a cycle")
        if count > 0:
            self._end_row()
        return edges

    def _end_row(self) -> None:
        if self._strict:
            self.read_line_end()

    def _take_separator(self, name: str) -> None:
        if self._bytes.peek() != b" ":
            self._misplaced(f"a space and {name}", self._bytes.peek())
        self._bytes.at += 1

    def _misplaced(self, wanted: str, byte: bytes) -> NoReturn:
        """Where strict reading meets a byte that is out of place."""
        if byte.strip():
            self._unexpected(wanted, self._bytes.take_until(b" "))
        names = {b"": "the end of the file", b" ": "a space", b"\n": "a line break",
                 b"\r": "a carriage return"}
        self._refuse(f"expected {wanted}, got {names.get(byte, 'a tab')}")

    def _open(self, path: str) -> None:
        try:
            self._bytes = _Bytes(os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0)))
        except OSError:
            self._bytes = _Bytes(None)
            if self._author == "test":
                _Game.get().end(_FAILED, f"cannot open {path}", "")

    def _word(self, name: str, index: int = 0) -> bytes:
        if self._strict and self._mid_line:
            self._take_separator(_item(name, index))
        if self.at_end():
            self._ran_out(_item(name, index))
        if self._strict and self._bytes.peek().isspace():
            self._misplaced(_item(name, index), self._bytes.peek())
        self._mid_line = True
        self._mark_line()
        return self._bytes.take_until(b" ")

    def _mark_line(self) -> None:
        if self._author == "solution":
            _Game.moves += 1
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
        game = self._game
        if not game.channel or game.recalling:
            return
        note = _spaced(values)
        # A note that starts with a hidden shape's name, or ends with its value, shows that shape.
        if game.sketches and any(isinstance(value, (list, tuple)) for value in values):
            same = [tag for _, text, tag in game.sketches if f" {note}".endswith(f" {text}")]
            named = [tag for name, _, tag in game.sketches if f"{note} ".startswith(f"{name} ")]
            note = _spaced((note, same[-1:] or named[:1]))
        game.channel.log_note(game.sent, _encoded(note))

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
        site = _calling_site() + str(name).translate(_NO_DIGITS)
        self._label = (_hashed(_encoded(site)) >> 35 << 2) + 2

    def spend(self, amount: int = 1) -> None:
        self._used += amount
        _Game.get().spend(self._label, self._used, self._limit)
        if self._used > self._limit:
            _Game.get().end(_REJECTED, f"too many {self._name}: the limit is {self._limit}")

    def used(self) -> int:
        return self._used

    def left(self) -> int:
        return self._limit - self._used


class Opponent:
    """The judge's side of a game in which two players take turns, and one who cannot move loses.

    `moves(position)` lists the legal moves, and `after(position, move)` gives the next position.
    If a position is a sum of independent games, `parts(position)` lists them, as positions.
    """

    def __init__(
        self,
        start: Any,
        moves: Callable[[Any], Iterable[Any]],
        after: Callable[[Any, Any], Any],
        parts: Callable[[Any], Iterable[Any]] | None = None,
    ) -> None:
        self.effort = 300_000  # how many moves one search may look at
        self._moves, self._after, self._parts = moves, after, parts
        self._position = start
        self._options = list(moves(start))
        self._values: dict[object, int | None] = {}
        # A position, the moves that are left to look at, and the values that the others reach.
        self._open: list[tuple[Any, list[Any], set[int]]] = []
        self._left = 0
        self._setbacks = 0

    def position(self) -> Any:
        return self._position

    def over(self) -> bool:
        return not self._options

    def play(self, move: object) -> None:
        """Makes the solution's move, or rejects it. A list will do for a tuple."""
        for spelling in (move, _frozen(move)):
            if spelling in self._options:
                return self._make(spelling)
        _Game.get().end(_REJECTED, f"the move {_text(move)} is not legal")

    def reply(self) -> Any:
        """Makes the judge's move: one that wins if the search finds it, or else a pick."""
        allowed = self.effort >> self._setbacks
        move = pick_one(self._winning_move() or self._options)
        if channel := _Game.get().channel:
            channel.log(channel.EFFORT, (allowed - self._left,), b"")
        self._make(move)
        return move

    def _make(self, move: object) -> None:
        self._position = self._after(self._position, move)
        self._options = list(self._moves(self._position))

    def _winning_move(self) -> list[Any]:
        self._left = (self.effort >> self._setbacks) - len(self._options)
        for move in self._options if self._left >= 0 else ():
            if self._solve(self._after(self._position, move)) == 0:
                return [move]
            if self._left < 0:  # a long game cannot afford many vain searches
                self._setbacks = min(self._setbacks + 1, 6)
                break
        return []

    def _solve(self, start: Any) -> int | None:
        """0 if the player to move loses. In a sum of games, it is the Sprague-Grundy value."""
        value = None
        while self._left >= 0 and (value := self._known(start)) is None:
            while self._left >= 0 and self._open:
                self._advance()
        while self._open:
            del self._values[_frozen(self._open.pop()[0])]
        return value if self._left >= 0 else None

    def _advance(self) -> None:
        position, options, reached = self._open[-1]
        if options and (self._parts or 0 not in reached):
            value = self._known(self._after(position, options[-1]))
            if value is not None:
                reached.add(value)
                options.pop()
            return
        self._values[_frozen(position)] = min(set(range(len(reached) + 1)) - reached)
        self._open.pop()

    def _known(self, position: Any) -> int | None:
        """Opens a search for the first part that is not solved yet."""
        total = 0
        for part in self._parts(position) if self._parts else (position,):
            self._left -= 1
            key = _frozen(part)
            if key not in self._values:
                self._values[key] = None
                self._open.append((part, list(self._moves(part))[::-1], set()))
                self._left -= len(self._open[-1][1])
                return None
            value = self._values[key]
            if value is None:
                self._left = -1  # play can come round to this position again
                return None
            total ^= value
        return total


def _frozen(value: object) -> object:
    try:
        hash(value)
    except TypeError:
        if isinstance(value, (list, tuple)):
            return tuple(map(_frozen, value))
        if isinstance(value, set):
            return frozenset(value)
    return value


class Judge(_Referee, Reader):
    """An interactor. Its own readers read the solution."""

    _PASSES_MARK = b"spar-passes 1\n"

    def __init__(self, argv: Sequence[str] | None = None) -> None:
        argv = sys.argv if argv is None else argv
        _Referee.__init__(self, argv)
        Reader.__init__(self, "solution", 0)
        game = self._game
        self.input = Reader("test")  # the test, for what `hidden` cannot describe
        self.answer = Reader("answer")
        game.drawing = len(argv) < 2 or bool(game.channel and game.channel.has(_Channel.DRAWS_CASE))
        self._test = bytearray()  # as drawn so far, or as handed on
        self._passes: list[bytes] = []
        self._recalled = 0
        if not game.drawing:
            self._open_test(argv[1])
        if len(argv) > 3:
            self.answer._open(argv[2 if game.feedback else 3])
        self._checker_file = argv[2] if len(argv) > 2 and not game.feedback else ""
        if self._checker_file and not game.channel:  # other judges need the file to exist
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

    def restart(self) -> None:
        """Ends this run of the solution, and returns when a new one has started."""
        game = self._game
        if game.recalling:
            return self._recall_next_pass()
        if not game.channel and not game.feedback:
            self.fail("restart needs spar, or a judge of ICPC's multi-pass problems")
        heard = bytes(self._bytes.heard or b"")
        if len(heard) >= _Bytes.MOST_HEARD:
            self.fail("restart keeps only 64 MiB of the solution's output")
        test = bytes(self._test)
        if not self._passes:
            test = test + b"\n" if game.drawing else _read_file(self._test_path)
        blocks = [test, _encoded(_text(game.replies)), b"%d" % game.sent_hash, *self._passes, heard]
        state = self._PASSES_MARK + b"".join(b"%d\n%s\n" % (len(block), block) for block in blocks)
        if (game.channel and not game.channel.log_text(_Channel.NEXT_PASS, state)) or (
            game.feedback and not _write_file(game.feedback + "nextpass.in", "wb", _decoded(state))
        ):
            self.fail("cannot hand on to the next pass")
        self.accept()

    def hidden(self, name: str, lo: int, hi: int) -> int:
        """The test's next value, checked; with no test, a pick that becomes the test."""
        if not self._game.drawing:
            return self.input.read_int(name, lo, hi)
        return self._add_to_test(self._drawer(name, lo <= hi).one(lo, hi), single=True)

    def hidden_array(self, name: str, count: int, lo: int, hi: int) -> list[int]:
        if not self._game.drawing:
            return self.input.read_array(name, count, lo, hi)
        return self._add_to_test(self._drawer(name, count <= 0 or lo <= hi).array(count, lo, hi))

    def hidden_distinct(self, name: str, count: int, lo: int, hi: int) -> list[int]:
        if not self._game.drawing:
            return self.input.read_distinct(name, count, lo, hi)
        fits = count <= max(0, hi - lo + 1)
        return self._add_to_test(self._drawer(name, fits).distinct(count, lo, hi))

    def hidden_permutation(self, name: str, size: int) -> list[int]:
        return self._sketch(name, "permutation", size, self.hidden_distinct(name, size, 1, size))

    def hidden_string(self, name: str, length: int, alphabet: str = _LETTERS) -> str:
        if not self._game.drawing:
            return self.input.read_string(name, length, alphabet)
        return self._add_to_test(self._drawer(name).string(length, alphabet))

    def hidden_tree(self, name: str, size: int) -> list[tuple[int, int]]:
        if not self._game.drawing:
            return self._sketch(name, "tree", size, self.input.read_tree(name, size))
        return self._sketch(name, "tree", size, self._add_rows(self._drawer(name).tree(size)))

    def hidden_graph(self, name: str, size: int, edges: int, kind: str = "") -> Pairs:
        if self._game.drawing:
            graph = self._add_rows(self._drawer(name).graph(size, edges, kind))
        else:
            graph = self.input.read_graph(name, size, edges, kind)
        return self._sketch(name, "digraph" if _GraphKind(kind).directed else "graph", size, graph)

    def hidden_weighted_graph(
        self, name: str, size: int, edges: int, lo: int, hi: int, kind: str = ""
    ) -> Triples:
        if self._game.drawing:
            graph = self._add_rows(self._drawer(name).weighted_graph(size, edges, lo, hi, kind))
        else:
            graph = self.input.read_weighted_graph(name, size, edges, lo, hi, kind)
        shape = "weighted digraph" if _GraphKind(kind).directed else "weighted graph"
        return self._sketch(name, shape, size, graph)

    def hidden_grid(self, name: str, rows: int, columns: int, alphabet: str) -> list[str]:
        if self._game.drawing:
            lines = self._add_rows(self._drawer(name).grid(rows, columns, alphabet))
        else:
            lines = self.input.read_grid(name, rows, columns, alphabet)
        if columns > 0 and rows * columns <= 40_000:
            self._add_sketch(name, _text(lines), f"(grid of {rows} by {columns})")
        return lines

    def hidden_partition(self, name: str, count: int, total: int, lo: int = 1) -> Ints:
        if not self._game.drawing:
            return self.input.read_partition(name, count, total, lo)
        return self._add_to_test(self._drawer(name).partition(count, total, lo))

    def hidden_brackets(self, name: str, pairs: int) -> str:
        if not self._game.drawing:
            return self.input.read_brackets(name, pairs)
        return self._add_to_test(self._drawer(name).brackets(pairs))

    def hidden_intervals(self, name: str, count: int, lo: int, hi: int) -> Pairs:
        if not self._game.drawing:
            return self.input.read_intervals(name, count, lo, hi)
        return self._add_rows(self._drawer(name).intervals(count, lo, hi))

    def hidden_points(self, name: str, count: int, lo: int, hi: int, kind: str = "") -> Pairs:
        if not self._game.drawing:
            return self.input.read_points(name, count, lo, hi, kind)
        return self._add_rows(self._drawer(name).points(count, lo, hi, kind))

    def hidden_line_end(self) -> None:
        """Starts a new line in a drawn test. A test file may break lines anywhere."""
        self._test_line_open = False

    def _open_test(self, path: str) -> None:
        """After `restart`, the file holds the test, the replies, a hash of what was sent, and what
        the solution said in each pass. Each of them follows a line with its length."""
        self._test_path = path
        if _read_file(path, len(self._PASSES_MARK)) != self._PASSES_MARK:
            return self.input._open(path)
        state = _read_file(path)
        blocks = []
        at = len(self._PASSES_MARK)
        while (start := state.find(b"\n", at) + 1) and state[at : start - 1].isdigit():
            at = start + int(state[at:start]) + 1
            blocks.append(state[start : at - 1])
        if len(blocks) < 4:
            self._game.end(_FAILED, "the earlier passes' record is damaged", "")
        test, replies, self._sent_hash, *self._passes = blocks
        self._test += test
        self._game.replies = list(map(int, replies.split()))
        self.input._bytes = _Bytes(None, test[3:] if test.startswith(_Bytes.BOM) else test)
        self._bytes = _Bytes(None, self._passes[0])
        self._game.recalling = True

    def _recall_next_pass(self) -> None:
        self._recalled += 1
        self._mid_line = False
        if self._recalled < len(self._passes):
            self._bytes = _Bytes(None, self._passes[self._recalled])
            return
        if b"%d" % self._game.sent_hash != self._sent_hash:
            self._game.misremembered()
        self._bytes = _Bytes(0, keeps=True)
        self._game.recalling = False
        self._game.line_read = 0

    def _drawer(self, name: str, possible: bool = True) -> _Picker:
        assume(possible)
        return _Picker(name)

    def _add_rows(self, rows: list[T]) -> list[T]:
        if rows:
            self._add_to_test("\n".join(map(_text, rows)))
        return rows

    def _add_to_test(self, value: T, single: bool = False) -> T:
        """Single values share a line until something else is drawn or sent."""
        gap = "" if not self._test_begun else " " if single and self._test_line_open else "\n"
        text = _encoded(gap + _text(value))
        self._test += text
        if self._game.channel and not self._game.channel.log_text(_Channel.TEST_TEXT, text):
            self.fail("the drawn test is too large")
        _Game.moves += 1
        self._test_begun = True
        self._test_line_open = single
        return value

    def _sketch(self, name: str, kind: str, size: int, shape: list[T]) -> list[T]:
        if size <= 4000 and len(shape) <= 4000:
            self._add_sketch(name, _text(shape), f"({kind} of {size})")
        return shape

    def _add_sketch(self, name: str, text: str, tag: str) -> None:
        """The first few are noted unasked."""
        sketches = self._game.sketches
        if self._game.channel and len(text) <= 60_000 and len(sketches) < 64:
            sketches.append((name, text or name, tag))
            if len(sketches) <= 4:
                self.note(name, text, tag)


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


class StrictValidator(Validator):
    """Also insists on the layout: one space between values, and a line break only where read."""

    def __init__(self) -> None:
        super().__init__()
        self._strict = self._bytes.begun = True  # so that no BOM is skipped
