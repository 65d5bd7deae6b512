"""Forgets that First may also subtract."""

for _ in range(int(input())):
    print("First" if (int(input()) + 1) % 3 == 0 else "Second")
