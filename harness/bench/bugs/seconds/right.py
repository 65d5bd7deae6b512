def less(i: int, j: int) -> bool:
    print("?", i, j, flush=True)
    return input() == "1"


def play(lo: int, hi: int) -> "list[int]":
    """The winner, then those whom it beat."""
    if hi - lo == 1:
        return [lo]
    mid = (lo + hi) // 2
    a, b = play(lo, mid), play(mid, hi)
    return b + a[:1] if less(a[0], b[0]) else a + b[:1]


_, best, *rest = play(0, int(input()))
for other in rest:
    if less(best, other):
        best = other
print("!", best, flush=True)
