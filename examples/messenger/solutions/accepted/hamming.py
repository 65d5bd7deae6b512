"""Hamming's code: in a whole message, the places of the ones have an exclusive or of zero."""


def syndrome(message: int) -> int:
    places = 0
    for place in range(1, 8):
        places ^= place * (message >> (place - 1) & 1)
    return places


CODE = [message for message in range(128) if syndrome(message) == 0]
role, word = input().split()
if role == "encode":
    print(f"{CODE[int(word)]:07b}")
else:
    print(CODE.index(int(word, 2) ^ (1 << syndrome(int(word, 2)) >> 1)))
