"""spar replay against a recorded judge, which needs no interactor."""

import json

import pytest
from guessing_game import BISECT, COUNT_UP, LOGS, record, write_transcript

GUESS = LOGS / "guess.interaction"


def outcome(report):
    return report["verdict"], report["runs"][0]["reason"], report["recorded"], report["divergence"]


def diverged(line, expected, got):
    return "WA", "diverged", False, {"line": line, "expected": expected, "got": got}


def test_a_faithful_replay_ends_with_the_recorded_verdict(spar):
    log = record(spar, COUNT_UP, "WA")
    (spar.folder / "judge.cpp").unlink()
    assert outcome(spar.json("replay", log, status=1)) == ("WA", "rejected", True, None)
    assert "WA (recorded)  out of guesses" in spar("replay", log, status=1).stdout


def test_a_fixed_solution_diverges_and_is_sent_to_live(spar):
    log = record(spar, COUNT_UP, "WA")
    before = (spar.folder / log).read_bytes()
    spar.write("a.py", BISECT)
    assert outcome(spar.json("replay", log, status=1)) == diverged(1, "1", "4")
    done = spar("replay", log, status=1)
    for words in ["< 8", "expected    1", "received    4", f"spar replay {log} --live"]:
        assert words in done.stdout
    assert "the solution has changed" in done.stderr
    assert (spar.folder / log).read_bytes() == before


@pytest.mark.parametrize("name", ["guess.interaction", "guess.runpipe.log", "guess.oj.log"])
def test_other_tools_logs_replay(spar, name):
    spar.write("a.py", BISECT)
    assert spar.json("replay", LOGS / name, "a.py", status=0)["divergence"] is None


@pytest.mark.parametrize(
    "ending, expected",
    [
        ("print(5, flush=True); input()", diverged(2, "6", "5")),
        ("pass", diverged(2, "6", None)),
        ("print(6, flush=True); input(); print('bye')", diverged(3, None, "bye")),
        ("print('6 \\r', flush=True); input(); print()", ("AC", "accepted", False, None)),
        ("raise SystemExit(3)", ("RTE", "exit_code", False, None)),
        ("print(6, flush=True); input(); raise SystemExit(3)", ("RTE", "exit_code", False, None)),
        ("import os; print(6); os.read(0, 1)", ("ILE", "unflushed", False, None)),
        ("input()", ("ILE", "deadlock", False, None)),
    ],
)
def test_each_way_to_leave_the_log(spar, ending, expected):
    spar.write("a.py", f"input(); print(4, flush=True); input()\n{ending}\n")
    assert outcome(spar.json("replay", GUESS, "a.py")) == expected


def test_a_different_question_gets_no_stale_answer(spar):
    spar.write("a.py", "input(); print(3, flush=True); print('got', input(), flush=True)\n")
    kept = spar.json("replay", GUESS, "a.py", status=1)["runs"][0]["transcript"]
    assert spar("show", kept, "--format", "interaction").stdout == "<8\n>3\n"


@pytest.mark.parametrize(
    "fault, verdict",
    [("exit(3)", "RTE"), ("while True: pass", "TLE"), ("input()", "ILE"), ("pass", "WA")],
)
def test_a_game_that_the_solution_broke_off(spar, fault, verdict):
    broken = f"input(); print(4, flush=True); input()\n{fault}\n"
    log = record(spar, broken, verdict, "--time-limit", "0.3")
    again = spar.json("replay", log, status=1)
    assert (again["verdict"], again["recorded"]) == (verdict, verdict == "WA")
    spar.write("fixed.py", BISECT)
    assert outcome(spar.json("replay", log, "fixed.py", status=1)) == diverged(2, None, "6")


def test_a_crash_that_does_not_come_again_is_marked_as_recorded(spar):
    log = record(spar, BISECT + "    raise SystemExit(3)\n", "RTE")
    spar.write("fixed.py", BISECT)
    shown = spar("replay", log, "fixed.py", status=1).stdout
    assert "RTE (recorded)" in shown and "did not fail this time" in shown


def test_a_recorded_judge_error_exits_3(spar):
    result = {"verdict": "JE", "reason": "judge_crashed", "message": "it crashed"}
    log = write_transcript(spar, "t", [{"judge": "8\n"}, {"solution": "4\n"}], result)
    spar.write("a.py", BISECT)
    report = spar.json("replay", log, "a.py", status=3)
    assert outcome(report) == ("JE", "judge_crashed", True, None)


def test_a_log_cut_short_is_played_as_far_as_it_goes(spar):
    spar.write("t", '{"spar_transcript":1}\n{"judge":"8\\n"}\n{"solution":"4\\n"}\n{"judge":"hi')
    spar.write("a.py", BISECT)
    assert "cut short" in spar("replay", "t", "a.py", status=0).stderr


def test_questions_with_no_newline_are_answered(spar):
    solution = "import os\ninput()\nfor guess in b'4 ', b'6 ':\n    os.write(1, guess); input()\n"
    log = record(spar, solution, "AC")
    assert outcome(spar.json("replay", log, status=0)) == ("AC", "accepted", True, None)


def test_a_judge_that_closed_its_output_does_so_again(spar):
    events = [{"judge": "1 2"}, {"eof": "", "side": "judge"}, {"solution": "3\n"}]
    spar.write("a.py", "import sys; print(sum(map(int, sys.stdin.read().split())))\n")
    spar("replay", write_transcript(spar, "t", events), "a.py", status=0)


def test_bytes_survive_exactly(spar):
    spar.write("judge.py", "import os; os.write(1, bytes(range(256)) * 300); input()\n")
    spar.write("a.py", "import sys; sys.stdin.buffer.read(76800); print('ok', flush=True)\n")
    flags = ["--interactor", "judge.py", "--protocol", "plain", "--transcripts", "kept"]
    log = spar.json("run", "a.py", *flags, status=0)["runs"][0]["transcript"]
    assert all(json.loads(line) for line in (spar.folder / log).read_bytes().splitlines())
    spar("replay", log, "--export-input", "input.bin", status=0)
    assert (spar.folder / "input.bin").read_bytes() == bytes(range(256)) * 300
    spar("replay", log, status=0)


def test_each_pass_starts_the_solution_again(spar):
    log = spar.write("two.interaction", "<1\n>2\n---\n<5\n>10\n")
    spar.write("double.py", "print(2 * int(input()))\n")
    spar.write("next.py", "print(1 + int(input()))\n")
    spar("replay", log, "double.py", status=0)
    assert outcome(spar.json("replay", log, "next.py", status=1)) == diverged(2, "10", "6")
    assert spar("replay", log, "--export-input", "-", "--pass", "2", status=0).stdout == "5\n"


def test_a_static_test_replays_and_is_judged_again_from_the_transcript_alone(spar):
    spar.write("data/1.in", "1 3\n")
    spar.write("data/1.ans", "0.333\n")
    spar.write("a.py", "print(0)\n")
    spar.write("fixed.py", "a, b = map(int, input().split()); print(a / b)\n")
    report = spar.json("run", "a.py", "--tests", "data", "--float-tolerance", "0.01", status=1)
    log = report["runs"][0]["transcript"]
    (spar.folder / "data").rename(spar.folder / "gone")
    assert outcome(spar.json("replay", log, status=1)) == ("WA", "rejected", True, None)
    assert outcome(spar.json("replay", log, "fixed.py")) == diverged(1, "0", str(1 / 3))
    spar("replay", log, "fixed.py", "--live", status=0)
    spar("replay", log, "--judge", status=1)
    spar("replay", log, "--judge", "--float-tolerance", "0.5", status=0)
    assert spar("replay", log, "--export-input", "-", status=0).stdout == "1 3\n"


def test_a_statements_blocks_are_put_in_order_by_the_solution(spar):
    spar.write("input.txt", b"8\r\n\r\nhigher \r\n\r\nright")
    spar.write("output.txt", b"\n4\n\n6\n")
    blocks = ["--output-block", "output.txt"]
    report = spar.json("replay", "input.txt", spar.write("a.py", BISECT), *blocks, status=0)
    shown = spar("show", report["runs"][0]["transcript"], "--format", "interaction")
    assert shown.stdout == GUESS.read_text()
    other = spar.json("replay", "input.txt", spar.write("b.py", COUNT_UP), *blocks, status=1)
    assert outcome(other) == diverged(1, "4", "1")


def test_a_solution_that_reads_a_whole_statement_first_is_warned(spar):
    spar.write("input.txt", "8\nhigher\nright\n")
    spar.write("output.txt", "4\n6\n")
    spar.write("a.py", "import sys\n[sys.stdin.readline() for _ in range(3)]\nprint('4\\n6')\n")
    done = spar("replay", "input.txt", "a.py", "--output-block", "output.txt")
    assert "must flush" in done.stderr


def test_a_missing_or_broken_solution(spar):
    assert "names no solution" in spar("replay", GUESS, status=2).stderr
    assert "'zero.py' does not exist" in spar("replay", LOGS / "version1.jsonl", status=2).stderr
    assert spar.json("replay", GUESS, spar.write("a.c", "not C\n"), status=1)["verdict"] == "CE"
