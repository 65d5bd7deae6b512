"""spar replay --live, --judge and --debug."""

import shutil

import pytest
from conftest import ROOT
from guessing_game import BISECT, COUNT_UP, JUDGE, LOGS, record

SOLUTIONS = ROOT / "solutions" / "integergame"
SAMPLE = ROOT / "testdata" / "integergame" / "data" / "sample" / "1.interaction"

PICKY_JUDGE = """
    #include "spar.hpp"
    int main(int argc, char** argv) {
        spar::Judge judge(argc, argv);
        for (int turn = 0; turn < 6; ++turn) {
            const auto size = spar::pick(1, 1000000000);
            judge.send(size, spar::pick(0, 2) == 2 ? "odd" : "even");
            if (judge.read_int("twice", 0, 2000000000) != 2 * size) judge.reject("not twice");
        }
        judge.accept();
    }
"""


@pytest.mark.skipif(not shutil.which("gdb"), reason="gdb is not installed")
def test_a_failure_from_stress_is_replayed_viewed_debugged_and_fixed_elsewhere(spar):
    spar.write("work/a.cpp", (SOLUTIONS / "wrong_answer" / "small_first_move.cpp").read_bytes())
    flags = ["-p", "integergame", "--seed", "1", "--games", "5000"]
    failure = spar.json("stress", "a.cpp", *flags, cwd=spar.folder / "work", status=1)["failure"]
    spar.write("lost.jsonl", (spar.folder / "work" / failure["transcript"]).read_bytes())
    (spar.folder / "work" / "a.cpp").rename(spar.folder / "a.cpp")
    shutil.rmtree(spar.folder / "work")

    again = spar.json("replay", "lost.jsonl", status=1)
    assert again["recorded"] and again["runs"][0]["message"] == failure["message"]
    live = spar.json("replay", "lost.jsonl", "--live", status=1)
    assert live["runs"][0]["message"] == failure["message"]
    assert "< " + " ".join(failure["input"].split()) in spar("show", "lost.jsonl", status=0).stdout

    gdb = spar("replay", "lost.jsonl", "--debug", input="start\nnext\ncontinue\n", status=0)
    assert "std::cin >> piles" in gdb.stdout and "First\n" in gdb.stdout
    assert "exited normally" in gdb.stdout

    spar.write("a.cpp", (SOLUTIONS / "accepted" / "three_turns.cpp").read_bytes())
    assert spar.json("replay", "lost.jsonl", "--live", status=0)["logged_verdict"] == "WA"


def test_live_plays_the_picks_that_stress_found(spar):
    spar.write("judge.cpp", PICKY_JUDGE)
    doubler = "for _ in range(6):\n    n, word = input().split()\n    print({}, flush=True)\n"
    spar.write("a.py", doubler.format("int(n) * 2 - (word == 'odd')"))
    flags = ["--interactor", "judge.cpp", "--seed", "1", "--games", "100"]
    log = spar.json("stress", "a.py", *flags, status=1)["failure"]["transcript"]
    spar("replay", log, "--live", status=1)
    spar.write("fixed.py", doubler.format("int(n) * 2"))
    won = spar.json("replay", log, "fixed.py", "--live", "--transcripts", "kept", status=0)
    assert "odd" in spar("show", won["runs"][0]["transcript"]).stdout


def test_live_warns_of_a_changed_judge_and_refuses_a_missing_one(spar):
    log = record(spar, COUNT_UP, "WA")
    spar.write("fixed.py", BISECT)
    assert "changed" not in spar("replay", log, "fixed.py", "--live", status=0).stderr
    spar.write("judge.cpp", JUDGE.replace("judge.send(8)", "judge.send(7)"))
    assert "the interactor has changed" in spar("replay", log, "--live", status=1).stderr
    changed = spar.json("replay", log, "--judge", status=1)
    assert changed["divergence"] == {"line": 1, "expected": "8", "got": "7"}

    (spar.folder / "judge.cpp").rename(spar.folder / "moved.cpp")
    for mode in ["--live", "--judge"]:
        assert "'judge.cpp' does not exist" in spar("replay", log, mode, status=2).stderr
    spar("replay", log, "fixed.py", "--live", "--interactor", "moved.cpp", status=0)


def test_a_version_1_transcript_plays_against_the_bundled_problem(spar):
    log = LOGS / "version1.jsonl"
    spar("replay", log, SOLUTIONS / "accepted" / "three_turns.cpp", "--live", status=0)
    report = spar.json("replay", log, "--judge", status=1)
    assert report["divergence"] is None and "y = 0" in report["runs"][0]["message"]


def test_the_integer_game_sample_passes_the_judge(spar):
    spar("replay", SAMPLE, "--judge", "-p", "integergame", status=0)
    spar.write("alone.interaction", "<7 3 8\n>First\n>2\n<3\n>1\n<3\n")
    report = spar.json("replay", "alone.interaction", "--judge", "-p", "integergame")
    assert (report["divergence"]["line"], report["divergence"]["expected"]) == (3, "3")


def test_judge_finds_the_hidden_case_of_another_tools_log(spar):
    spar.write("judge.cpp", JUDGE)
    flags = ["--interactor", "judge.cpp"]
    spar("replay", LOGS / "guess.runpipe.log", "--judge", *flags, status=0)
    spar.write("lost.log", "<8\n>1\n<higher\n>2\n<higher\n>4\n<lower\n>5\n<lower\n")
    lost = spar.json("replay", "lost.log", "--judge", *flags, status=1)
    assert lost["divergence"] is None and lost["runs"][0]["message"] == "out of guesses"
    live = spar("replay", "lost.log", spar.write("a.py", BISECT), "--live", *flags, status=0)
    assert "> 3" in live.stdout


def test_judge_finds_wide_and_narrow_picks(spar):
    spar.write("judge.cpp", PICKY_JUDGE)
    sizes = [999999937, 5, 123456, 1, 77, 31337]
    spar.write("log", "".join(f"<{n} {'odd' if n % 2 else 'even'}\n>{2 * n}\n" for n in sizes))
    flags = ["--judge", "--interactor", "judge.cpp"]
    spar("replay", "log", *flags, status=0)
    assert "raise --games" in spar("replay", "log", *flags, "--games", "3", status=1).stdout


def test_judge_reports_the_first_reply_that_no_case_gives(spar):
    spar.write("judge.cpp", JUDGE)
    spar.write("log", "<8\n>4\n<higher\n>5\n<lower\n")
    report = spar.json("replay", "log", "--judge", "--interactor", "judge.cpp", status=1)
    assert (report["divergence"]["line"], report["divergence"]["expected"]) == (3, "lower")


def test_debug_sends_a_script_to_its_own_debugger(spar):
    spar.write("a.py", BISECT)
    done = spar("replay", LOGS / "guess.interaction", "a.py", "--debug", status=2)
    assert "--export-input" in done.stderr


@pytest.mark.parametrize(
    "words, complaint",
    [
        (["--live", "--judge"], "do not go together"),
        (["a.py", "--judge"], "takes no solution"),
        (["--interactor", "judge.cpp"], "add --live or --judge"),
        (["--judge"], "-p"),
    ],
)
def test_modes_that_cannot_work_are_refused(spar, words, complaint):
    assert complaint in spar("replay", LOGS / "guess.interaction", *words, status=2).stderr
