"""A solution is never blamed for what happens around it."""

import json
import os
import signal
import subprocess
import time

import pytest
from verdict_cases import python, write_program

# Says that it has begun, waits for the go-ahead, then writes more than a pipe holds.
GATE = """
import os, sys, time
def gate():
    open({folder!r} + "/begun", "w").close()
    for _ in range(6000):
        if os.path.exists({folder!r} + "/go"):
            break
        time.sleep(0.01)
    sys.stderr.write("." * 200000)
    sys.stderr.flush()
"""


def run_with_a_pause(spar, *arguments, seconds):
    command = spar.command(*arguments, "--no-sandbox", "--json", "-")
    with subprocess.Popen(command, cwd=spar.folder, env=spar.env, stdout=subprocess.PIPE) as run:
        while run.poll() is None and not (spar.folder / "begun").exists():
            time.sleep(0.005)
        run.send_signal(signal.SIGSTOP)
        os.waitpid(run.pid, os.WUNTRACED)
        spar.write("go", "")
        time.sleep(seconds)
        run.send_signal(signal.SIGCONT)
        return json.loads(run.communicate()[0])["runs"][0]


@pytest.mark.parametrize(
    "solution, role, judge",
    [
        ("gate(); print(1)", "--checker", ""),
        ("gate(); print(1)", "--interactor", "input()"),
        ("print(input())", "--interactor", "gate(); print(1, flush=True); input()"),
        ("print(1)", "--checker", "gate()"),
    ],
)
def test_time_in_which_spar_is_stopped_counts_against_nobody(spar, solution, role, judge):
    gate = GATE.format(folder=str(spar.folder))
    spar.write("tests/1.in", "")
    run = run_with_a_pause(
        spar,
        "run",
        write_program(spar.folder, "solution", python(gate + solution)),
        role,
        write_program(spar.folder, "judge", python(gate + judge)),
        *("--tests", "tests", "--wall-limit", "1.5"),
        # A checker may sleep for twice its time limit, plus a second.
        *("--judge-time-limit", "0.4" if role == "--checker" else "1.5"),
        seconds=2,
    )
    assert run["verdict"] == "AC", run
