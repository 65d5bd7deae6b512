"""An adaptive adversary: it hides no coin, and keeps every one that could still be heavy."""

import spar

judge = spar.Judge()
n = judge.hidden("n", 2, 100)
judge.send(n)

suspects = set(range(1, n + 1))
weighings = spar.Budget("weighings", next(k for k in range(n) if 3**k >= n))
while judge.read_choice("the move", ["?", "!"]) == "?":
    weighings.spend()
    k = judge.read_int("k", 1, n // 2)
    coins = judge.read_distinct("coin", 2 * k, 1, n)
    left_by = {
        "left": suspects & set(coins[:k]),
        "right": suspects & set(coins[k:]),
        "equal": suspects - set(coins),
    }
    # Every truthful reply, the strongest first.
    replies = sorted((r for r in left_by if left_by[r]), key=lambda r: -len(left_by[r]))
    reply = spar.pick_one(replies)
    suspects = left_by[reply]
    judge.send(reply)
    judge.note("suspects", len(suspects))

others = suspects - {judge.read_int("the heavy coin", 1, n)}
if others:
    judge.reject("the heavy coin was ", min(others))
judge.accept()
