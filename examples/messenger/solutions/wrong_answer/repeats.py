"""Says three of the bits twice, which shows that one was changed, but not which."""

role, word = input().split()
print(f"{int(word):04b}{int(word) % 8:03b}" if role == "encode" else int(word[:4], 2))
