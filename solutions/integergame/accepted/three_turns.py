"""Make the chosen pile the largest, force an arithmetic progression, then name its difference."""

piles = list(map(int, input().split()))
print("First", flush=True)

y = 10**10
for turn in range(3):
    print(y, flush=True)
    pile = int(input())
    if pile <= 0:
        break
    piles[pile - 1] += y
    low, middle, high = sorted(piles)
    y = 2 * high - low - middle if turn == 0 else middle - low
