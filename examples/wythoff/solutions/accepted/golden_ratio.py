"""The losing piles differ by some k, and the smaller has k times the golden ratio."""

RATIO = (1 + 5**0.5) / 2


def loses(a: int, b: int) -> bool:
    return min(a, b) == int(abs(a - b) * RATIO)


a, b = map(int, input().split())
my_turn = not loses(a, b)
print("First" if my_turn else "Second", flush=True)
while a or b:
    if my_turn:
        moves = [(a - x, b - y) for k in range(1, 51) for x, y in ((k, 0), (0, k), (k, k))]
        a, b = max((move for move in moves if min(move) >= 0), key=lambda move: loses(*move))
        print(a, b, flush=True)
    else:
        a, b = map(int, input().split())
    my_turn = not my_turn
