lo, hi = 1, int(input())
while True:
    guess = (lo + hi) // 2
    print(guess, flush=True)
    reply = input()
    if reply == "=":
        break
    lo, hi = (guess + 1, hi) if reply == "<" else (lo, guess - 1)
