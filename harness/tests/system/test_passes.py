"""An SDK judge restarts the solution, and keeps its own state."""

import pytest

# The solution passes a number on to itself. The judge adds noise of its own choosing each time.
RELAY_RACE = """
    import spar
    judge = spar.Judge()
    secret = judge.hidden("secret", 0, 3)
    word = secret
    for leg in range({legs}):
        if leg > 0:
            judge.restart()
        judge.send(leg, 2 * word + spar.pick(0, 1))
        word = judge.read_int("word", 0, 9)
    if word != secret:
        judge.reject("the secret was lost")
    judge.accept()
"""
RIGHT = "leg, word = map(int, input().split()); print(word // 2)"
LOSES_ONE = "leg, word = map(int, input().split()); print(word // 2 - ((leg, word) == (1, 5)))"


def problem(spar, solution, legs=2):
    spar.write("judge.py", RELAY_RACE.format(legs=legs))
    spar.write("a.py", solution)
    return "a.py", "--interactor", "judge.py"


def test_explore_walks_the_picks_of_every_pass(spar):
    done = spar("explore", *problem(spar, RIGHT), "--bound", "4", status=0)
    assert "16 games" in done.stdout + done.stderr


@pytest.mark.parametrize("search", [("explore", "--bound", "4"), ("stress", "--seed", "1")])
def test_a_failure_in_a_later_pass_is_found_and_replayed(spar, search):
    (run,) = spar.json(*search, *problem(spar, LOSES_ONE), status=1)["runs"]
    assert run["message"] == "pass 2: the secret was lost"
    for mode in [(), ("--live",), ("--judge",)]:
        spar("replay", run["transcript"], *mode, status=1)
    spar.write("a.py", RIGHT)
    spar("replay", run["transcript"], "--live", status=0)


@pytest.mark.parametrize("flags, verdict", [((), "JE"), (("--passes", "3"), "AC")])
def test_more_than_two_passes_have_to_be_allowed(spar, flags, verdict):
    spar.write("tests/1.in", "2\n")
    (run,) = spar.json("run", *problem(spar, RIGHT, 3), "--tests", "tests", *flags)["runs"]
    assert run["verdict"] == verdict
    assert verdict == "AC" or "--passes" in run["help"]
