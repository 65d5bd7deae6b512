"""The largest sum of one or more neighbouring values. Replace this problem with yours."""

input()
values = list(map(int, input().split()))
best, ending_here = values[0], 0
for value in values:
    ending_here = max(ending_here + value, value)
    best = max(best, ending_here)
print(best)
