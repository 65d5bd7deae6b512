import sys

sys.setrecursionlimit(10000)
n = int(input())
near: "list[list[int]]" = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    a, b = map(int, input().split())
    near[a].append(b)
    near[b].append(a)


def height(v: int, parent: int) -> int:
    best = 0
    for w in near[v]:
        if w != parent:
            best = max(best, height(w, v) + 1)
    return best


print(height(1, 0))
