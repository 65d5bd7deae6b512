"""The SDK's twins under spar: steering, drawn tests, notes and endings."""

import pytest
from conftest import FIXTURES

SHAPES = {language: FIXTURES / "sdk" / f"shapes.{language}" for language in ("cpp", "py")}


@pytest.fixture(params=SHAPES.values(), ids=SHAPES)
def shapes(request):
    return request.param


def saying(spar, word):
    return spar.write(f"{word}.py", f"input()\nprint({word!r}, flush=True)\ninput()\n")


def test_the_twins_draw_the_same_games(spar):
    def games(interactor):
        runs = spar.json("run", saying(spar, "no"), "--interactor", interactor, "--seed", 5)["runs"]
        return [run["message"] for run in runs]

    drawn = games(SHAPES["cpp"])
    assert drawn == games(SHAPES["py"])
    assert len(set(drawn)) > 10


def test_explore_meets_each_shape_once(spar, shapes):
    report = spar.json("explore", saying(spar, "yes"), "--interactor", shapes, "--bound", 4,
                       status=0)
    # For n in 2..4, n ** (n - 2) trees; two orders, three strings that are assumed, two replies.
    assert report["games"] == (1 + 3 + 16) * 2 * 3 * 2
    assert report["complete"]


def test_a_drawn_case_reads_back_as_the_same_test(spar, shapes):
    failure = spar.json("stress", saying(spar, "no"), "--interactor", shapes, status=1)["failure"]
    assert failure["input"] == "2\n1 2\n1 2\naa\n"
    spar.write("tests/1.in", failure["input"])
    [run] = spar.json("run", "no.py", "--interactor", shapes, "--tests", "tests")["runs"]
    assert run["message"] == failure["message"] == "saw 2 1 2 1 2 aa"


@pytest.mark.parametrize("protocol", ["testlib", "icpc"])
def test_a_score_arrives_under_either_protocol(spar, shapes, protocol):
    report = spar.json("run", saying(spar, "score"), "--interactor", shapes,
                       "--protocol", protocol, status=0)
    assert {run["score"] for run in report["runs"]} == {0.25}


@pytest.mark.parametrize("protocol", ["testlib", "icpc", "plain"])
def test_notes_survive_the_judges_crash(spar, shapes, protocol):
    spar.write("tests/1.in", "2\n1 2\n2 1\nab\n")
    [run] = spar.json("run", saying(spar, "crash"), "--interactor", shapes, "--tests", "tests",
                      "--protocol", protocol, status=3)["runs"]
    assert run["reason"] == "judge_crashed"
    assert "last words ab" in spar("show", run["transcript"]).stdout


def test_a_generators_assumption_skips_the_case(spar):
    spar.write("gen.py", """
        import spar
        n = spar.pick(1, 10)
        spar.assume(n % 3 == 0)
        spar.print(n)
    """)
    spar.write("echo.py", "print(input())")
    report = spar.json("explore", "echo.py", "--generator", "gen.py", "--reference", "echo.py",
                       "--bound", 10, status=0)
    assert report["games"] == 3
