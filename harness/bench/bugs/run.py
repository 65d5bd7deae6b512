#!/usr/bin/env python3
"""How many of the catalog's bugs `spar stress` finds, and how soon. README.md has the method."""

import argparse
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Tuple

from catalog import TUNED, UNTUNED, Bug

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[2] / "build"
HALVES = {"tuned": TUNED, "untuned": UNTUNED}
MODES: Dict[str, List[str]] = {
    "guided": ["--guided"], "unguided": ["--no-guided"], "other": [], "twin": ["--guided"],
}
TARGET_SHARE = 0.9


class Run(NamedTuple):
    name: str  # a bug's, or for a twin its problem's
    mode: str
    seed: int


class Result(NamedTuple):
    verdict: str
    games: int
    cpu_s: float


Results = Dict[Run, Result]


def lay_out(bug: Bug, edited: bool, folder: Path) -> List[str]:
    """Copies the problem, and gives the arguments that name its programs."""
    files = {path.stem: path for path in (HERE / bug.problem).iterdir() if path.is_file()}
    for path in files.values():
        shutil.copy(path, folder)
    text = files["right"].read_text()
    if text.count(bug.right) != 1:
        sys.exit(f"{bug.name}: its edit must match the right program exactly once")
    solution = "solution" + files["right"].suffix
    (folder / solution).write_text(text.replace(bug.right, bug.wrong) if edited else text)
    if "interactor" in files:
        return [solution, "--interactor", files["interactor"].name]
    return [solution, "--generator", files["gen"].name, "--reference", files["right"].name]


def children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def play(run: Run, bug: Bug, options: argparse.Namespace) -> Result:
    spar = options.other if run.mode == "other" else options.spar
    with tempfile.TemporaryDirectory() as folder:
        command = [str(spar.resolve()), "stress", *lay_out(bug, run.mode != "twin", Path(folder))]
        command += [*MODES[run.mode], "--seed", str(run.seed), "--games", str(options.games)]
        command += ["--no-shrink", "--json", "-", "-j", str(options.jobs)]
        if options.seconds:
            command += ["--duration", str(options.seconds)]
        cache = {"XDG_CACHE_HOME": str(options.results.resolve().parent / "bugs-cache")}
        before = children_cpu_s()
        done = subprocess.run(command, cwd=folder, env={**os.environ, **cache}, capture_output=True)
    if done.returncode not in (0, 1) or json.loads(done.stdout)["verdict"] == "CE":
        sys.exit(f"{run.name} could not be searched:\n{done.stderr.decode()}")
    report = json.loads(done.stdout)
    return Result(report["verdict"], report["games"], round(children_cpu_s() - before, 2))


def load(path: Path) -> Results:
    rows: List[Any] = list(map(json.loads, path.read_text().splitlines())) if path.exists() else []
    return {Run._make(row[:3]): Result._make(row[3:]) for row in rows}


def chosen_runs(options: argparse.Namespace) -> Iterator[Tuple[Run, Bug]]:
    """Seed by seed, so that a part of the work still covers every bug."""
    bugs = [bug for half in options.halves for bug in HALVES[half]]
    for mode in options.modes:
        for seed in range(1, options.seeds + 1):
            for bug in bugs:
                if not options.names or any(part in bug.name for part in options.names):
                    yield Run(bug.problem if mode == "twin" else bug.name, mode, seed), bug


def results_of(results: Results, name: str, mode: str) -> List[Result]:
    return [result for run, result in results.items() if (run.name, run.mode) == (name, mode)]


def cell(results: List[Result], games: int) -> str:
    """A run that time cut short is a miss, and the cell says after how many games."""
    if not results:
        return "not run"
    found = sum(result.verdict != "AC" for result in results)
    middle = statistics.median_low((result.verdict == "AC", result.games) for result in results)
    cut = [result.games for result in results if result.verdict == "AC" and result.games < games]
    note = f" ({len(cut)} cut at {statistics.median_low(cut):,})" if cut else ""
    return f"{found}/{len(results)}" + ("" if middle[0] else f", {middle[1]:,}") + note


def share_found(results: Results, bugs: List[Bug], mode: str) -> Optional[float]:
    """Each bug that was run counts alike, however many seeds it has had."""
    runs = filter(None, (results_of(results, bug.name, mode) for bug in bugs))
    shares = [statistics.mean(result.verdict != "AC" for result in some) for some in runs]
    return statistics.mean(shares) if shares else None


def report(results: Results, games: int) -> bool:
    modes = [mode for mode in MODES if mode != "twin" and any(run.mode == mode for run in results)]
    for half, bugs in HALVES.items():
        print(f"\n| {half}: found, median games | " + " | ".join(modes) + " |")
        print("| --- " * (len(modes) + 1) + "|")
        for bug in bugs:
            cells = [cell(results_of(results, bug.name, mode), games) for mode in modes]
            print(f"| `{bug.name}` | " + " | ".join(cells) + " |")
        shares = [share_found(results, bugs, mode) for mode in modes]
        cells = ["not run" if share is None else f"{share:.0%}" for share in shares]
        print("| share found | " + " | ".join(cells) + " |")
    twins = {run: result for run, result in results.items() if run.mode == "twin"}
    blamed = sorted({run.name for run, result in twins.items() if result.verdict != "AC"})
    played = sum(result.games for result in twins.values())
    print(f"\nRight twins blamed, in {len(twins)} runs of {played:,} games in all: {blamed or 0}")
    share = share_found(results, UNTUNED, "guided")
    return not blamed and (share is None or share >= TARGET_SHARE)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", help="only bugs whose names hold one of these")
    add("--spar", type=Path, default=BUILD / "spar")
    add("--other", type=Path, help="another spar, such as the last release, for the mode `other`")
    add("--results", type=Path, default=BUILD / "bugs.jsonl", help="runs in it are not run again")
    add("--halves", nargs="+", choices=HALVES, default=list(HALVES))
    add("--modes", nargs="*", choices=MODES, default=["guided", "unguided", "twin"])
    add("--seeds", type=int, default=5)
    add("--games", type=int, default=30000)
    add("--seconds", type=float, help="cut each run short after this long")
    add("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    options = parser.parse_args()
    if "other" in options.modes and not options.other:
        parser.error("the mode `other` needs --other")
    return options


def main() -> int:
    options = parse_options()
    results = load(options.results)
    for run, bug in chosen_runs(options):
        if run in results:
            continue
        results[run] = play(run, bug, options)
        print(*run, *results[run], file=sys.stderr)
        with options.results.open("a") as file:
            file.write(json.dumps(run + results[run]) + "\n")
    return 0 if report(results, options.games) else 1


if __name__ == "__main__":
    sys.exit(main())
