"""Chooses Second and dodges for as long as it can, which is never long."""

piles = list(map(int, input().split()))
print("Second", flush=True)

last = -1
while (y := int(input())) > 0:
    legal = [pile for pile in range(3) if pile != last]
    last = min(legal, key=lambda pile: piles[pile] + y in piles)
    piles[last] += y
    print(last + 1, flush=True)
