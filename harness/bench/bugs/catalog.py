"""The wrong programs. Each is the right one in its problem's folder, with one edit."""

from typing import NamedTuple


class Bug(NamedTuple):
    name: str  # PROBLEM/WHAT
    right: str
    wrong: str

    @property
    def problem(self) -> str:
        return self.name.partition("/")[0]


# The search was tuned with these in view.
TUNED = [
    Bug("products/zero-residue", "(zeros == 1 && x == 0 ? product : 0)", "0"),
    Bug("paths/small-infinity", "far = 1e18", "far = 1e10"),
    Bug("paths/few-rounds", "round < n", "round < 12"),
    Bug("ancestors/few-levels", "levels = 17", "levels = 16"),
    Bug(
        "ancestors/walks-up",
        "for (int j = 0; j < levels; ++j) v = (k >> j & 1) != 0 ? up[j][v] : v;",
        "for (; k > 0 && v != 0; --k) v = up[0][v];",
    ),
    Bug("subarrays/narrow-count", "long long count", "int count"),
    Bug("subarrays/hash-table", "std::map<", "std::unordered_map<"),
    Bug("rising/short-window", "int j = 0;", "int j = std::max(0, i - 250);"),
    Bug("rising/not-strict", "a[j] < a[i]", "a[j] <= a[i]"),
    Bug("squares/trusts-sqrt", "while (r * r > x) --r;", ""),
    Bug("borders/trusts-hash", " && s.compare(0, k, s, n - k, k) == 0", ""),
    Bug("batches/real-division", "(a + k - 1) // k", "-int(-a / k // 1)"),
    Bug("heights/recursion-limit", "sys.setrecursionlimit(10000)", ""),
    Bug(
        "sorting/median-of-three",
        "std::stable_sort(a.begin(), a.end(), less);\n    std::cout",
        "a = sorted(a);\n    std::cout",
    ),
    Bug("peak/keeps-the-middle", "lo = mid + 1", "lo = mid + (hi - lo < 1000)"),
    Bug("stones/small-table", "return n % 7", "return n > 150 || n % 7"),
]

# These were written after tuning had ended.
UNTUNED: "list[Bug]" = []
