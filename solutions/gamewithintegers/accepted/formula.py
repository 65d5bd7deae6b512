"""First wins at once unless 3 divides n; then Second undoes each move."""

for _ in range(int(input())):
    print("Second" if int(input()) % 3 == 0 else "First")
