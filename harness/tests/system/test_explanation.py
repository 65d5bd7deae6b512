"""What went wrong in a game is the same on the failure screen and in `spar show`."""

import re

import pytest
from guessing_game import write_transcript
from lost_games import SAME_WORDS, one_line_in_pieces, one_wrong_number, static_game

LINE_BY_LINE = """
    import spar
    checker = spar.Checker()
    for _ in range(3):
        checker.output.read_int("number", 0, 9)
    checker.accept()
"""


def marked_rows(shown):
    return [" ".join(row.split()) for row in shown.splitlines() if "<--" in row]


def on_both(spar, run):
    """The failure screen, whose marked row `show` must have too."""
    screen = spar(*run, status=1).stdout
    shown = spar("show", re.search(r"transcript +(\S+)", screen)[1], status=0).stdout
    [row] = marked_rows(screen)
    assert marked_rows(shown)[-1].endswith(row.split(" ", 1)[1])
    return row, screen


def test_the_wrong_piece_of_a_line_is_marked(spar):
    assert on_both(spar, one_line_in_pieces(spar))[0] == "3 > 7 <-- rejected"


@pytest.mark.parametrize("checker", [None, SAME_WORDS], ids=["compared", "checked"])
def test_the_difference_is_found_however_far_it_is(spar, checker):
    assert on_both(spar, one_wrong_number(spar, 5000, "\n", checker))[0] == "4990 4990 -4990 <--"
    row, screen = on_both(spar, one_wrong_number(spar, 50000, " ", checker))
    assert row == "1 ... 49989 [49990] 49991 ... ... 49989 [-49990] 49991 ... <--"
    assert "at line 1, word 49,990" in screen


@pytest.mark.parametrize(
    "output, answer, checker, focus, place",
    [
        ("é" * 70000 + "è", "é" * 70001, None, "é[è]", "line 1, column 70,001"),
        ("0.5 " * 99 + "0.7", "0.500 " * 100, SAME_WORDS, "[0.7]", "line 1, word 100"),
        ("yes\n\nno\n", "\ufeffYES\r\nYES\r\n", SAME_WORDS, "3 YES no", "line 3"),
        ("1\n", "1\n2\n", SAME_WORDS, "2 2 (end)", "line 2"),
        ("yes\n", "YES\n", SAME_WORDS, "1 YES yes", "line 1"),
        ("2\n55\n6\n", "4\n4\n4\n", LINE_BY_LINE, "2 4 55", "rejected at line 2"),
    ],
    ids=["long word", "fractions", "case and blanks", "short", "only case", "the checker's line"],
)
def test_the_place_that_matters_is_shown(spar, output, answer, checker, focus, place):
    row, screen = on_both(spar, static_game(spar, output, answer, checker))
    assert focus in row and f"{place}\n" in screen


def test_a_word_within_the_tolerance_is_not_the_difference(spar):
    run = static_game(spar, "1.04 " * 50 + "2 1.04", "1 " * 52)
    assert "[2]" in on_both(spar, [*run, "--float-tolerance", "0.1"])[0]


SAID = [{"solution": "a\n"}, {"judge": "b\n"}, {"solution": "c\n"}]
LATE_NEWLINE = [{"solution": "a"}, {"judge": "b\n"}, {"solution": "\n"}]
JUDGE_ENDS = {"ended": "exited with code 1", "side": "judge"}


@pytest.mark.parametrize(
    "events, result, marked",
    [
        (SAID, ("AC", "accepted", 2), None),
        (SAID, ("JE", "judge_crashed", 0), None),
        (SAID, ("WA", "diverged", 1), "> a <-- differs"),
        (SAID, ("WA", "rejected", 3), "> c <-- its last line"),
        ([*SAID, JUDGE_ENDS, {"solution": "d\n"}], ("WA", "rejected", 0), "> c <-- its last line"),
        ([*SAID, {"next_pass": ""}], ("WA", "rejected", 0), None),
        (LATE_NEWLINE, ("WA", "rejected", 1), "> a <-- rejected"),
        (SAID * 99, ("WA", "rejected", 100), "> c <-- rejected"),
    ],
)
def test_which_line_is_marked(spar, events, result, marked):
    log = write_transcript(spar, "log", events, dict(zip(["verdict", "reason", "line"], result)))
    rows = marked_rows(spar("show", log, status=0).stdout)
    assert [row[row.index(">"):] for row in rows] == ([marked] if marked else [])
