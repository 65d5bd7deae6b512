n, b = map(int, input().split())
count = 0
while b**count <= n:
    count += 1
print(count)
