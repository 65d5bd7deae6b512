"""spar explore: proofs, smallest losing lines, and everything that is not a proof."""

import pytest
from conftest import ROOT
from search_problems import THREE_TURNS, essence, write_echo, write_greatest

ON_TESTS = ["--interactor", "interactor.py", "--tests", "t"]
DICE = ROOT / "solutions" / "threedice"


def proof_of(report):
    return report["complete"], report["games"], report["coverage"]["cases"]


def test_the_right_strategy_is_proved_on_all_720_starts(spar):
    report = spar.json("explore", THREE_TURNS, "-p", "integergame", "--bound", 10, status=0)
    assert proof_of(report) == (True, 4320, 720)
    assert (report["skipped"], report["coverage"]["clipped"]) == (280, True)


@pytest.mark.parametrize("name", ["all_outcomes.cpp", "reachability.cpp"])
def test_three_dice_is_proved_on_every_input(spar, name):
    report = spar.json("explore", DICE / "accepted" / name, "-p", "threedice", "--bound", 101,
                       status=0)
    assert proof_of(report) == (True, 10201, 10201)
    assert not report["coverage"]["clipped"]


def test_skipping_dice_fails_on_no_pips(spar):
    solution = DICE / "wrong_answer" / "skips_dice.cpp"
    failure = spar.json("explore", solution, "-p", "threedice", "--bound", 101, status=1)["failure"]
    assert (failure["input"], failure["smallest"]) == ("0 0\n", "proven")


def test_game_with_integers_agrees_with_the_minimax_for_every_n(spar):
    solutions = ROOT / "solutions" / "gamewithintegers" / "accepted"
    generator = ROOT / "interactor" / "gamewithintegers" / "single_game.cpp"
    report = spar.json("explore", solutions / "formula.cpp", "--generator", generator,
                       "--reference", solutions / "minimax.cpp", "--bound", 1000, status=0)
    assert proof_of(report) == (True, 1000, 1000)


def test_without_a_bound_every_line_of_every_test_is_played(spar):
    write_echo(spar)
    for number in (7, 8, 9):
        spar.write(f"t/{number}.in", f"{number}\n")
    said = " ".join(spar("explore", "a.c", *ON_TESTS, status=0).stdout.split())
    assert "24 games" in said and said.endswith("AC complete: all 3 tests, against every reply")
    write_echo(spar, "x += seen == 8110")
    failure = spar.json("explore", "a.c", *ON_TESTS, status=1)["failure"]
    assert (failure["test"], failure["input"], failure["picks"]) == ("8", "8\n", [1, 1, 0])


def test_the_shortest_losing_line_is_reported_at_any_number_of_workers(spar):
    write_echo(spar, "x += seen == 3001 || seen == 31 || seen == 4")
    one, four = (spar.json("explore", "a.c", "--bound", 9, "-j", j, status=1) for j in (1, 4))
    assert (one["games"], one["failure"]["input"], one["failure"]["picks"]) == (18, "3\n", [1])
    assert essence(one) == essence(four)


def test_a_spent_budget_is_not_a_proof(spar):
    write_echo(spar)
    assert spar.json("explore", "a.c", "--bound", 2, "--games", 16, status=0)["complete"]
    report = spar.json("explore", "a.c", "--bound", 2, "--games", 15, status=4)
    assert (report["complete"], report["games"]) == (False, 15)
    assert "not a proof" in spar("explore", "a.c", "--bound", 2, "--games", 1, status=4).stdout


def test_a_solution_that_answers_one_history_in_two_ways_is_not_proved(spar):
    write_echo(spar, "if (turn == 1) getrandom(&noise, sizeof noise, 0)")
    report = spar.json("explore", "a.c", "--bound", 2, status=4)
    assert (report["complete"], report["games"]) == (False, 16)
    assert report["coverage"]["inconsistent"] == {"culprit": "solution", "line": 2}


def test_a_static_solution_with_random_output_is_not_proved(spar):
    write_greatest(spar, "unsigned long r = 0; getrandom(&r, 8, 0);"
                   "for (; r > 0; r /= 2) putchar(r % 2 ? 32 : 9)")
    report = spar.json("explore", "a.c", "--bound", 1, status=4)
    assert report["coverage"]["inconsistent"] == {"culprit": "solution", "line": 1}


def test_a_generator_with_randomness_of_its_own_is_not_proved(spar):
    write_greatest(spar)
    spar.write("gen.py", "import os, spar\nprint(1, spar.pick(1, 2), os.urandom(8).hex())")
    report = spar.json("explore", "a.c", "--bound", 2, status=4)
    assert report["coverage"]["inconsistent"]["culprit"] == "picks"


def test_an_interactor_without_the_sdk_is_not_a_proof(spar):
    write_echo(spar)
    spar.write("interactor.py", "print(1, flush=True)\ninput()")
    said = " ".join(spar("explore", "a.c", status=4).stdout.split())
    assert "does not use the SDK" in said


def test_a_bound_that_leaves_no_case_is_a_judge_error(spar):
    report = spar.json("explore", THREE_TURNS, "-p", "integergame", "--bound", 2, status=3)
    assert (report["failure"]["reason"], report["complete"]) == ("no_cases", False)


def test_cases_that_cannot_be_listed_are_refused(spar):
    write_greatest(spar, generator="gen.c")
    assert "spar::pick" in spar("explore", "a.c", "--bound", 3, status=2).stderr
    assert "--bound" in spar("explore", "a.c", status=2).stderr
