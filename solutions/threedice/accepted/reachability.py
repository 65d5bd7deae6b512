"""The totals that can be reached with one die, then two, then three. Letter case is free."""

FACES = [(1, 0), (0, 2), (0, 3), (4, 0), (0, 5), (0, 6)]

totals = {(0, 0)}
for _ in range(3):
    totals = {(red + r, black + b) for red, black in totals for r, b in FACES}
print("YES" if tuple(map(int, input().split())) in totals else "NO")
