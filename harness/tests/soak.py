#!/usr/bin/env python3
"""Repeats each racy case of the verdict table with every core busy, pinned and unpinned.

Exits 1 if any game gets another verdict than the table's.
"""

import argparse
import collections
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "system"))
from verdict_cases import CASES  # noqa: E402

# It ends with the soak, however that ends.
BUSY_LOOP = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(10**5))"


def verdicts_of(spar, case, games, flags):
    with tempfile.TemporaryDirectory() as folder:
        command = [spar, *case.arguments(Path(folder), games), *flags, "--json", "-"]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    runs = json.loads(done.stdout)["runs"]
    assert len(runs) == games, done.stderr
    # A warm failure that does not come again cold leaves only a warning.
    odd = [r for r in runs if not case.allows(r) or len(r.get("warnings", [])) != case.warns]
    return collections.Counter(f"{r['verdict']} {r['reason']}" for r in odd)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spar", type=Path, default=Path(__file__).parents[2] / "build" / "spar")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--warm", action="store_true", help="use warm starts")
    parser.add_argument("--only", default="", help="cases whose name holds this text")
    options = parser.parse_args()

    cases = [case for case in CASES if case.racy and options.only in case.name]
    cores = len(os.sched_getaffinity(0))
    shared = ["-j", str(4 * cores), "--warm" if options.warm else "--cold"]
    hogs = [subprocess.Popen([sys.executable, "-c", BUSY_LOOP]) for _ in range(cores)]
    differing = 0
    try:
        for case in cases:
            for mode, flags in [("pinned", []), ("unpinned", ["--no-pin"])]:
                wrong = verdicts_of(options.spar.resolve(), case, options.games, shared + flags)
                differing += sum(wrong.values())
                print(f"{case.name:<44} {mode:<9} {dict(wrong) or case.verdict}", flush=True)
    finally:
        for hog in hogs:
            hog.kill()
    print(f"{2 * len(cases) * options.games} games, {differing} with a differing verdict")
    return 1 if differing or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
