rows, columns = map(int, input().split())
grid = [input() for _ in range(rows)]
steps = {(0, 0): 0}
queue = [(0, 0)] if grid[0][0] == "." else []
for r, c in queue:
    for dr, dc in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        y, x = r + dr, c + dc
        if 0 <= y < rows and 0 <= x < columns and grid[y][x] == "." and (y, x) not in steps:
            steps[y, x] = steps[r, c] + 1
            queue.append((y, x))
print(steps.get((rows - 1, columns - 1), -1))
