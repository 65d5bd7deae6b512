"""A small interactive problem, and logs of it, for the tests of replay, show and play."""

import json

from conftest import FIXTURES

LOGS = FIXTURES / "replay"

JUDGE = """
    #include "spar.hpp"
    int main(int argc, char** argv) {
        spar::Judge judge(argc, argv);
        const auto secret = judge.hidden("secret", 1, 8);
        judge.send(8);
        judge.note("secret", secret);
        for (int left = 4; left > 0; --left) {
            const auto guess = judge.read_int("guess", 1, 8);
            judge.send(guess == secret ? "right" : guess < secret ? "higher" : "lower");
            if (guess == secret) judge.accept();
        }
        judge.reject("out of guesses");
    }
"""

BISECT = """
    low, high = 1, int(input())
    while True:
        guess = (low + high) // 2
        print(guess, flush=True)
        reply = input()
        if reply == "right":
            break
        low, high = (guess + 1, high) if reply == "higher" else (low, guess - 1)
"""

COUNT_UP = """
    for guess in range(1, int(input()) + 1):
        print(guess, flush=True)
        if input() == "right":
            break
"""


def record(spar, solution, verdict, *flags):
    """Plays a.py with 6 as the secret, and gives the transcript's path."""
    spar.write("judge.cpp", JUDGE)
    spar.write("tests/1.in", "6\n")
    spar.write("a.py", solution)
    report = spar.json(
        "run", "a.py", "--interactor", "judge.cpp", "--tests", "tests", "--transcripts", "kept",
        *flags,
    )
    assert report["verdict"] == verdict
    return report["runs"][0]["transcript"]


def write_transcript(spar, name, events, result=None, **header):
    lines = [{"spar_transcript": 1, **header}, *events]
    lines.append(result or {"verdict": "AC", "reason": "accepted"})
    return spar.write(name, "".join(json.dumps(line) + "\n" for line in lines).encode())
