"""Within the budget on most permutations, and far past it on a sorted one."""


def less(i: int, j: int) -> bool:
    print("?", i, j, flush=True)
    return input() == "<"


def ordered(indices: list[int]) -> list[int]:
    if not indices:
        return []
    pivot, *rest = indices
    below = [index for index in rest if less(index, pivot)]
    return ordered(below) + [pivot] + ordered([index for index in rest if index not in below])


n = int(input())
order = ordered(list(range(1, n + 1)))
print("!", *(order.index(index) + 1 for index in range(1, n + 1)), flush=True)
