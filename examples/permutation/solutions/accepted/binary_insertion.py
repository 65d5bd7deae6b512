"""Puts each index in its place by binary search."""

n = int(input())
order: list[int] = []
for index in range(1, n + 1):
    lo, hi = 0, len(order)
    while lo < hi:
        middle = (lo + hi) // 2
        print("?", index, order[middle], flush=True)
        lo, hi = (lo, middle) if input() == "<" else (middle + 1, hi)
    order.insert(lo, index)
print("!", *(order.index(index) + 1 for index in range(1, n + 1)), flush=True)
