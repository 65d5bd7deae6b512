"""spar play, from a pipe and at a terminal."""

import os
import pty
import signal
import subprocess

import pytest
from guessing_game import BISECT, JUDGE, LOGS

GAME = (LOGS / "guess.interaction").read_text()
PROBLEM = ["--interactor", "judge.cpp", "--tests", "tests"]


@pytest.fixture(autouse=True)
def programs(spar):
    spar.write("judge.cpp", JUDGE)
    spar.write("tests/1.in", "6\n")
    spar.write("a.py", BISECT)


def conversation(spar, path):
    return spar("show", path, "--format", "interaction", status=0).stdout


def test_piped_guesses_wait_for_their_turn_and_see_no_secret(spar):
    done = spar("play", *PROBLEM, input="4\r\n6", status=0)
    assert "judge> higher\n     you> 6\n   judge> right\n" in done.stdout
    assert "secret" not in done.stdout + done.stderr
    assert conversation(spar, ".spar/play.jsonl") == GAME
    spar("replay", ".spar/play.jsonl", "a.py", "--live", status=0)


def test_giving_up_loses_and_each_game_is_kept(spar):
    reports = [spar.json("play", *PROBLEM, input=keys, status=1) for keys in ["4\n", ""]]
    kept = [conversation(spar, report["runs"][0]["transcript"]) for report in reports]
    assert kept == ["<8\n>4\n<higher\n", "<8\n"]


@pytest.mark.parametrize(
    "keys, verdict",
    [
        ("8\nhigher\nright\n", "AC"),
        ("8\nhigher\nright\n/reject too slow\n", "WA"),
        ("8\n/reject too slow\n", "WA"),
        ("8\n", "RTE"),
    ],
)
def test_a_person_judges_a_solution(spar, keys, verdict):
    run = spar.json("play", "a.py", input=keys)["runs"][0]
    assert run["verdict"] == verdict and (verdict != "WA" or run["message"] == "too slow")
    assert conversation(spar, run["transcript"]).startswith("<8\n>4\n")


def test_a_static_problem_has_nobody_to_play_against(spar):
    assert "no interactor" in spar("play", "-p", "threedice", status=2).stderr


def read_until(terminal, words):
    seen = b""
    while words not in seen:
        seen += os.read(terminal, 4096)
    return seen


def test_a_terminal_prompts_allows_any_time_and_keeps_the_game_on_ctrl_c(spar):
    ours, theirs = pty.openpty()
    command = spar.command("play", *PROBLEM, "--wall-limit", "0.1", "--judge-time-limit", "0.1")
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(command, cwd=spar.folder, env=spar.env, **streams) as game:
        os.close(theirs)
        try:
            read_until(ours, b"you> ")
            with pytest.raises(subprocess.TimeoutExpired):
                game.wait(0.7)
            os.write(ours, b"4\n")
            assert b"higher" in read_until(ours, b"you> ")
        finally:
            game.send_signal(signal.SIGINT)
    os.close(ours)
    assert game.returncode == 130
    assert conversation(spar, ".spar/play.jsonl") == "<8\n>4\n<higher\n"
