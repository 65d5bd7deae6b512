"""Guess the number: the solution is told n, and has 10 guesses at a secret in 1..n.

Replace this game with yours.
"""

import spar

judge = spar.Judge()
# Hidden values come from the test; with no test, spar draws them, and shrinks them.
n = judge.hidden("n", 1, 1000)
secret = judge.hidden("secret", 1, n)
judge.note("secret", secret)
judge.send(n)

# Where several replies are legal, choose with spar.pick(lo, hi), the strongest at lo.
guesses = spar.Budget("guesses", 10)
while True:
    guess = judge.read_int("guess", 1, n)
    guesses.spend()
    judge.send("=" if guess == secret else "<" if guess < secret else ">")
    if guess == secret:
        judge.accept()
