#!/usr/bin/env python3
"""Runs spar and its baselines in turn on the same work, and prints medians and ratios."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import deadlock
import footprint
import speed
from rig import ROOT, BenchError, Figure, Rig

ROWS = {
    "round-trip": speed.round_trip,
    "stress-static": speed.stress_static,
    "stress-cpp": speed.stress_cpp,
    "stress-python": speed.stress_python,
    "guided": speed.guided,
    "picks": speed.picks,
    "scaling": speed.scaling,
    "edit": speed.edit_to_verdict,
    "start": speed.start_up,
    "compare": speed.compare,
    "memory": footprint.memory,
    "flat": footprint.flatness,
    "transcript": footprint.long_transcript,
    "deadlock": deadlock.latency,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="Exit status: 0 if every target was met, 1 if not, 2 if a row could not be run.",
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)} (default: all)")
    parser.add_argument("--spar", type=Path, default=ROOT / "build" / "spar", help="what to time")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each side (default: 3)")
    parser.add_argument(
        "--scale", type=float, default=1, help="multiplies the work; targets are meant for 1"
    )
    arguments = parser.parse_args()
    for row in set(arguments.rows) - set(ROWS):
        parser.error(f"no row '{row}'; choose from {', '.join(ROWS)}")
    if arguments.rounds < 1 or arguments.scale <= 0:
        parser.error("--rounds and --scale must be above 0")
    if not arguments.spar.is_file():
        parser.error(f"{arguments.spar} does not exist; build it, or give --spar")
    return arguments


def print_figure(figure: Figure) -> None:
    value = f"{figure.value:.2f}{figure.unit}"
    target = f"{figure.relation} {figure.target:g}{figure.unit}"
    print(f"  {figure.name:<40}{value:>11}  {target:<12}{'met' if figure.met() else 'MISSED'}")
    if figure.detail:
        print(f"      {figure.detail}")
    sys.stdout.flush()


def main() -> int:
    arguments = parse_arguments()
    cpus = len(os.sched_getaffinity(0))
    print(f"{cpus} CPUs, load {os.getloadavg()[0]:.1f}; medians of {arguments.rounds} rounds")
    status = 0
    with tempfile.TemporaryDirectory(prefix="spar-bench-") as folder:
        rig = Rig(arguments.spar.resolve(), Path(folder), arguments.rounds, arguments.scale)
        for row in arguments.rows or ROWS:
            print(row, flush=True)
            try:
                for figure in ROWS[row](rig):
                    print_figure(figure)
                    status = max(status, 0 if figure.met() else 1)
            except BenchError as error:
                print(f"  could not be run: {error}", file=sys.stderr)
                status = 2
    return status


if __name__ == "__main__":
    sys.exit(main())
