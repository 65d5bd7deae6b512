"""A resident program plays many games in one process, and each must find it fresh."""

import platform
import re

import pytest
from conftest import FIXTURES

CARRIES = FIXTURES / "launch" / "carries.cpp"
SPENDS = FIXTURES / "launch" / "spends.c"
RESIDES = platform.machine() == "x86_64"

UNDONE = """data bss bss-far bss-much bss-by-kernel thread-local heap heap-grown heap-mapped break
stack stack-grown mapping shared-mapping argument variable descriptor high-descriptor file rand
rounding float-flags locale stream-format stream-sync terminate unflushed broken-pipe
cpu-time""".split()
NOTICED = """handler mask alarm timer thread child limit umask folder priority name constant
protection unmapping low-mapping all-descriptors replaced-descriptors raw-exit""".split()


def play(spar, solution, inputs, *flags):
    """Gives the runs, and whether each was resident."""
    for number, text in enumerate(inputs):
        spar.write(f"tests/{number:03}.in", text + "\n")
        spar.write(f"tests/{number:03}.ans", "done\n")
    flags = ["--warm", "-j", 1, "--wall-limit", 60, "--debug-log", "debug.log", *flags]
    runs = spar.json("run", solution, "--tests", "tests", *flags)["runs"]
    ways = re.findall(r"ends a warm launch(, resident)?", (spar.folder / "debug.log").read_text())
    return runs, [bool(way) for way in ways]


def failures(inputs, runs):
    return [(text, run["message"]) for text, run in zip(inputs, runs) if run["verdict"] != "AC"]


@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]])
def test_what_a_game_leaves_is_undone(spar, flags):
    inputs = [way for way in UNDONE for _ in range(3)] + UNDONE[::-1]
    runs, resident = play(spar, CARRIES, inputs, *flags)
    assert failures(inputs, runs) == []
    assert resident == [RESIDES] * len(inputs)


@pytest.mark.parametrize("way", NOTICED)
def test_what_cannot_be_undone_sends_a_program_back_to_forking(spar, way):
    inputs = ["data", way, way, way, "data"]
    runs, resident = play(spar, CARRIES, inputs)
    assert failures(inputs, runs) == []
    assert resident == [RESIDES, RESIDES, False, False, False]


def test_limits_hold_and_a_failure_does_not_end_residence(spar):
    inputs = ["memory 80", "no 0", "stack 100", "no 0", "wild-pointer 8", "no 0"]
    runs, resident = play(spar, SPENDS, inputs, "--memory-limit", 64)
    assert [run["verdict"] for run in runs] == ["MLE", "AC", "MLE", "AC", "RTE", "AC"]
    assert resident == [RESIDES] * len(inputs)


def test_each_game_has_the_whole_time_limit_and_its_own_exit_code(spar):
    source = """
        #include <stdio.h>
        #include <time.h>
        int main(void) {
            int ms, code;
            if (scanf("%d %d", &ms, &code) != 2) return 1;
            while (clock() < ms * 1000L) continue;
            puts("done");
            return code;
        }
    """
    inputs = ["120 0", "120 0", "0 7", "120 0", "20000 0", "0 256"]
    runs, resident = play(spar, spar.write("a.c", source), inputs, "--time-limit", 0.2)
    assert [run["verdict"] for run in runs] == ["AC", "AC", "RTE", "AC", "TLE", "AC"]
    assert "7" in runs[2]["message"] and runs[2]["cpu_ms"] < 100 < runs[3]["cpu_ms"]
    assert resident == [RESIDES] * len(inputs)


def test_a_program_that_keeps_crashing_is_forked(spar):
    runs, resident = play(spar, SPENDS, ["wild-pointer 8"] * 12 + ["no 0"])
    assert [run["verdict"] for run in runs] == ["RTE"] * 12 + ["AC"]
    assert resident[0] == RESIDES and not resident[-1]


def test_a_game_that_the_keeper_did_not_start_is_still_watched(spar):
    """After a few short games the harness launches the resident itself."""
    faults = {"memory 80": "MLE", "children 20000": "TLE", "processes 200": "RTE"}
    for fault, verdict in faults.items():
        limits = ["--memory-limit", 64, "--time-limit", 0.2 if verdict == "TLE" else 10]
        runs, _ = play(spar, SPENDS, ["no 0"] * 5 + [fault, "no 0"], *limits)
        assert [run["verdict"] for run in runs] == ["AC"] * 5 + [verdict, "AC"], fault
