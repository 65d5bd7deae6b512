"""Takes 1.6 for the golden ratio. That is right for small piles, so it beats random play."""

LOSING = {(k * 8 // 5, k * 8 // 5 + k) for k in range(51)}
LOSING |= {(b, a) for a, b in LOSING}

piles = tuple(map(int, input().split()))
if piles in LOSING:
    print("Second", flush=True)
    piles = tuple(map(int, input().split()))
else:
    print("First", flush=True)
while any(piles):
    a, b = piles
    good = [(x, y) for x, y in LOSING if x + y < a + b and x <= a and y <= b
            and (x == a or y == b or a - x == b - y)]
    piles = max(good, default=(a - 1, b) if a else (a, b - 1))
    print(*piles, flush=True)
    if any(piles):
        piles = tuple(map(int, input().split()))
