n, k = map(int, input().split())
most = total = 0
for a in map(int, input().split()):
    batches = (a + k - 1) // k
    total += batches
    if batches > most:
        most = batches
print(most, total)
