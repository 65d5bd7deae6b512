"""The bundled problems and the examples."""

import re

import pytest
from conftest import ROOT

VERDICTS = {"accepted": "AC", "wrong_answer": "WA", "time_limit_exceeded": "TLE",
            "idleness_limit_exceeded": "ILE"}


@pytest.mark.parametrize("problem", sorted(path.name for path in (ROOT / "testdata").iterdir()))
def test_every_solution_gets_its_folders_verdict(spar, problem):
    expected = {str(path): VERDICTS[path.parent.name]
                for path in (ROOT / "solutions" / problem).glob("*/*.*")}
    runs = spar.json("run", *expected, "-p", problem, "--fail-fast")["runs"]
    verdicts = {run["solution"]: "AC" for run in runs}
    verdicts |= {run["solution"]: run["verdict"] for run in runs if run["verdict"] != "AC"}
    assert verdicts == expected


@pytest.mark.parametrize("moves, message", [
    ("First 0", "y = 0 is outside 1..1000000000000"),
    ("First 1000000000001", "y = 1000000000001 is outside 1..1000000000000"),
    ("First" + " 1000000000000" * 1000, "Second survived 1000 turns"),
    ("Second 4", "pile = 4 is outside 1..3"),
    ("Second 1 1", "pile 1 was chosen twice running"),
    ("Second 1 2 3", "Second lost on turn 3: two piles are equal"),
], ids=lambda value: value[:20])
def test_integer_game_answers_a_losing_move_with_minus_one(spar, moves, message):
    spar.write("moves.py", f"""
        import sys
        print("\\n".join({moves!r}.split()), flush=True)
        sys.stdin.read()
    """)
    [run] = spar.json("run", "moves.py", "-p", "integergame", "--test", "sample/1")["runs"]
    assert (run["verdict"], run["message"]) == ("WA", message)
    shown = spar("show", run["transcript"], "--format", "interaction").stdout
    assert [line for line in shown.splitlines() if line[0] == "<"][-1] == "<-1"


def test_integer_game_refuses_a_test_with_equal_piles(spar):
    spar.write("tests/1.in", "4 7 4\n")
    solution = ROOT / "solutions/integergame/accepted/three_turns.cpp"
    [run] = spar.json("run", solution, "-p", "integergame", "--tests", "tests", status=3)["runs"]
    assert run["reason"] == "invalid_test"


@pytest.mark.parametrize("example", sorted(path.name for path in (ROOT / "examples").iterdir()))
def test_each_example_passes_verify(spar, example):
    spar("verify", ROOT / "examples" / example, "--strict", status=0)


@pytest.mark.parametrize("solution, smallest", [
    ("coins/solutions/wrong_answer/rounds_down.py", "8\n"),
    ("treasure/solutions/wrong_answer/stale_holes.cpp", r"2\n(1 1|2\n1 2\n1)\n3\n.*"),
    ("wythoff/solutions/wrong_answer/rough_ratio.py", "20 33\n"),
    ("messenger/solutions/wrong_answer/repeats.py", "0\n"),
    ("permutation/solutions/wrong_answer/quicksort.py", "8\n1 2 3 4 5 6 7 8\n"),
])
def test_an_examples_wrong_solution_shrinks(spar, solution, smallest):
    problem = ROOT / "examples" / solution.split("/")[0]
    report = spar.json("stress", ROOT / "examples" / solution, "-p", problem, "--seed", 1,
                       "--games", 500, status=1)
    assert re.fullmatch(smallest, report["failure"]["input"], re.S)


def test_explore_covers_every_reply_of_a_solution_that_runs_twice(spar):
    problem = ROOT / "examples" / "messenger"
    report = spar.json("explore", problem / "solutions/accepted/hamming.py", "-p", problem,
                       "--bound", 4, status=0)
    assert (report["games"], report["complete"]) == (4 * 8, True)
