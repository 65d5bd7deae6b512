#!/usr/bin/env python3
"""compile_alone.py BUILD: has Clang check each source and header of spar by itself.

The unity build hides a missing #include. Parsing the libraries' headers anew for each file would
take most of the time, so files share precompiled ones. That hides nothing, because a file gets
only headers that it includes anyway, and each of the project's headers is checked too.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

HARNESS = Path(__file__).resolve().parents[1] / "harness"
SLOW_HEADERS = frozenset({
    "algorithm", "chrono", "filesystem", "functional", "string", "vector", "fmt/format.h",
    "gtest/gtest.h", "nlohmann/json.hpp", "rapidcheck/gtest.h",
})
FILES_WORTH_PRECOMPILING = 4

Headers = frozenset[str]


@cache
def own_includes(file: Path) -> list[Path]:
    names = re.findall(r'^#include "(.+)"', file.read_text("utf-8"), re.MULTILINE)
    places = [folder / name for name in names for folder in (file.parent, HARNESS)]
    return [place.resolve() for place in places if place.is_file()]


@cache
def reach(file: Path) -> frozenset[Path]:
    return frozenset({file}).union(*map(reach, own_includes(file)))


def slow_headers(file: Path) -> Headers:
    text = "\n".join(part.read_text("utf-8") for part in reach(file))
    return SLOW_HEADERS.intersection(re.findall(r"^#include <(.+)>", text, re.MULTILINE))


def clang(*arguments: str | Path) -> bool:
    command = ["clang++", "-std=c++20", "-w", "-x", "c++", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    sys.stdout.write(done.stderr)
    return done.returncode == 0


def main(build: Path) -> int:
    commands = json.loads((build / "compile_commands.json").read_text("utf-8"))
    words = {word for entry in commands for word in shlex.split(entry["command"])}
    flags = sorted(word for word in words if word.startswith(("-D", "-I")))
    reached = frozenset[Path]().union(*(reach(Path(entry["file"])) for entry in commands))
    needs = {file: slow_headers(file) for file in sorted(reached) if build not in file.parents}
    common = [key for key, n in Counter(needs.values()).items() if n >= FILES_WORTH_PRECOMPILING]
    precompiled = {key: build / f"common-{n}.pch" for n, key in enumerate({frozenset(), *common})}

    def precompile(headers: Headers) -> bool:
        source = precompiled[headers].with_suffix(".hpp")
        source.write_text("".join(f"#include <{name}>\n" for name in sorted(headers)))
        how = ["-x", "c++-header", "-fpch-instantiate-templates"]
        return clang(*flags, *how, source, "-o", precompiled[headers])

    def check(file: Path) -> bool:
        usable = (path for headers, path in precompiled.items() if headers <= needs[file])
        largest = max(usable, key=os.path.getsize)
        return clang(*flags, "-fsyntax-only", "-include-pch", largest, file)

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        if not all(list(pool.map(precompile, precompiled))):
            return 1
        failed = [file for file, passed in zip(needs, pool.map(check, needs)) if not passed]
    for path in precompiled.values():
        path.unlink()
    for file in failed:
        print(f"does not compile alone: {file.relative_to(HARNESS.parent)}")
    print(f"{len(needs) - len(failed)} of {len(needs)} files compile alone")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
