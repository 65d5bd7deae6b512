"""How long after a stall spar has named it, printed its report and exited.

Each stalling program writes the time to stderr just before it waits, and the report shows that.
Where spar seeds the clock, the time is that of a new file, which is a few milliseconds early.
"""

import re
import shutil
import statistics
import time
from collections.abc import Iterator

from rig import PROGRAMS, BenchError, Command, Figure, Rig

LANGUAGES = [
    ("C", "gcc", "stall.c"),
    ("C++", "g++", "stall.cpp"),
    ("Python", "python3", "stall.py"),
    ("Rust", "rustc", "stall.rs"),
    ("Java", "javac", "Stall.java"),
]


def latency_ms(rig: Rig, command: Command) -> float:
    report = rig.run(command, status=1)
    ended_ms = time.time() * 1e3
    stalled = re.search(r"stalled at (\d+)", report)
    if stalled is None or "ILE" not in report:
        raise BenchError(f"the report names no stall:\n{report}")
    return ended_ms - int(stalled[1])


def latency(rig: Rig) -> Iterator[Figure]:
    test = rig.write("stall/1.in", "1\n")
    judge = ["--interactor", PROGRAMS / "echo_judge.cpp", "--tests", test.parent]
    for language, compiler, source in LANGUAGES:
        if shutil.which(compiler) is None:
            print(f"  {language}: skipped, since {compiler} is not installed")
            continue
        command = rig.spar("run", PROGRAMS / source, *judge, "--time-limit", 10)
        latency_ms(rig, command)
        rig.wait_for_background_work()
        samples = [latency_ms(rig, command) for _ in range(rig.rounds)]
        name = f"{language} (slowest {max(samples):.0f} ms)"
        yield Figure(name, statistics.median(samples), "<=", 100, " ms")
