"""Rows that watch spar's memory, descriptors and processes as the work grows."""

import statistics
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from rig import INTEGER_GAME, PROGRAMS, BenchError, Command, Figure, Rig

MOST_MB = 50
FLAT = 1.1  # allocators and spill buffers leave a little slack


@dataclass
class Sample:
    peak_mb: float  # spar's own
    descriptors: int = 0  # these three cover spar and its keepers
    resident_mb: float = 0
    processes: int = 0  # every descendant


def status_mb(pid: int, label: str) -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(label)) * 1024 / 1e6


def family_of(pid: int) -> dict[int, str]:
    """The names of a process and its descendants."""
    listing = subprocess.check_output(["ps", "-eo", "pid=,ppid=,comm="], text=True)
    rows = [line.split(None, 2) for line in listing.splitlines()]
    family = {pid: "spar"}
    while True:
        found = {int(own): name for own, parent, name in rows if int(parent) in family}
        if found.keys() <= family.keys():
            return family
        family.update(found)


def take_sample(pid: int, whole_family: bool) -> Sample:
    sample = Sample(status_mb(pid, "VmHWM:"))
    for member, name in family_of(pid).items() if whole_family else ():
        sample.processes += 1
        if name in ("spar", "spar-keeper"):
            sample.descriptors += len(list(Path(f"/proc/{member}/fd").iterdir()))
            sample.resident_mb += status_mb(member, "VmRSS:")
    return sample


def watch(rig: Rig, command: Command, whole_family: bool = False) -> list[Sample]:
    """Polls /proc, because the peak that wait reports includes this interpreter's."""
    process = rig.start(command, subprocess.DEVNULL)
    samples = []
    while process.poll() is None:
        try:
            samples.append(take_sample(process.pid, whole_family))
        except OSError:
            continue  # one of them has just ended
        time.sleep(0.05 if whole_family else 0.002)
    if process.returncode != 0 or not samples:
        raise BenchError(f"{' '.join(map(str, command))} exited {process.returncode}")
    return samples


def peak_mb(samples: list[Sample]) -> float:
    return max(sample.peak_mb for sample in samples)


def small_enough(name: str, samples: list[Sample]) -> Figure:
    return Figure(name, peak_mb(samples), "<=", MOST_MB, " MB")


def growth(rig: Rig, name: str, small: Command, large: Command) -> Iterator[Figure]:
    rig.run(small)  # so that nothing is compiled while it is watched
    before, after = watch(rig, small), watch(rig, large)
    yield small_enough(name, after)
    yield Figure("  against a tenth of that", peak_mb(after) / peak_mb(before), "<=", FLAT)


def many_tests(rig: Rig, count: int) -> Command:
    for number in range(count):
        rig.write(f"tests-{count}/{number}.in", f"1 2 {number + 3}\n")
    return rig.spar("run", INTEGER_GAME, "-p", "integergame", "--tests", f"tests-{count}")


def memory(rig: Rig) -> Iterator[Figure]:
    games, tests, queries = rig.sized(2_000), rig.sized(200), rig.sized(50_000)
    stresses = [rig.stress(INTEGER_GAME, count) for count in (games, 10 * games)]
    yield from growth(rig, f"{10 * games:,} games", *stresses)
    runs = [many_tests(rig, count) for count in (tests, 10 * tests)]
    rig.run(runs[0])
    few, many = (watch(rig, run) for run in runs)
    yield small_enough(f"{10 * tests:,} tests", many)
    each_kb = (peak_mb(many) - peak_mb(few)) * 1e3 / (9 * tests)
    yield Figure("  for each test", each_kb, "<=", 2, " KB")
    echoes = [[*rig.echo_game(n), "--transcripts", "transcripts"] for n in (queries, 10 * queries)]
    yield from growth(rig, f"a transcript of {20 * queries:,} lines", *echoes)


def flatness(rig: Rig) -> Iterator[Figure]:
    games = rig.sized(20_000)
    rig.run(rig.stress(INTEGER_GAME, 1))
    for launch in ("warm", "cold"):
        flags = ["--cold"] if launch == "cold" else []
        samples = watch(rig, [*rig.stress(INTEGER_GAME, games), *flags], whole_family=True)
        third = max(1, len(samples) // 3)
        # Counts swing within a game, while a leak of one in a thousand games adds 13.
        for field, slack in (("descriptors", 12), ("processes", 4), ("resident_mb", 1)):
            first, last = (
                statistics.median(getattr(sample, field) for sample in part)
                for part in (samples[:third], samples[-third:])
            )
            name = f"{field} gained, {games:,} {launch} games"
            detail = f"first third {first:.1f}, last third {last:.1f}"
            yield Figure(name, last - first, "<=", slack, "", detail)


def recorded_game(rig: Rig, lines: int) -> Path:
    folder = rig.folder / f"recorded-{lines}"
    rig.run([*rig.echo_game(lines // 2), "--transcripts", folder])
    return next(folder.glob("*.jsonl"))


def long_transcript(rig: Rig) -> Iterator[Figure]:
    lines = 2 * rig.sized(100_000)
    logs = [recorded_game(rig, count) for count in (lines, 10 * lines)]
    shows = [rig.spar("show", log) for log in logs]
    yield from growth(rig, f"show, {10 * lines:,} lines", *shows)
    replays = [rig.spar("replay", log, PROGRAMS / "echo_solution.cpp") for log in logs]
    yield from growth(rig, f"replay, {10 * lines:,} lines", *replays)
