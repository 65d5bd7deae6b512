"""Splits the suspects into three parts, as even as they can be."""

suspects = list(range(1, int(input()) + 1))
while len(suspects) > 1:
    k = (len(suspects) + 2) // 3
    print("?", k, *suspects[: 2 * k], flush=True)
    pans = {"left": suspects[:k], "right": suspects[k : 2 * k], "equal": suspects[2 * k :]}
    suspects = pans[input()]
print("!", suspects[0], flush=True)
