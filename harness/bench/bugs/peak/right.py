def ask(x: int) -> int:
    print("?", x, flush=True)
    return int(input())


lo, hi = 1, int(input())
while lo < hi:
    mid = (lo + hi) // 2
    if ask(mid) < ask(mid + 1):
        lo = mid + 1
    else:
        hi = mid
print("!", lo, flush=True)
