"""Small problems for the tests of formats and of verify. Each asks for twice a number."""

import textwrap

RIGHT = "print(2 * int(input()))\n"
WRONG_ON_3 = "n = int(input())\nprint(0 if n == 3 else 2 * n)\n"
CRASHES_ON_3 = "n = int(input())\nassert n != 3\nprint(2 * n)\n"
SPINS_ON_3 = "n = int(input())\nwhile n == 3:\n    pass\nprint(2 * n)\n"
NEW = "problem_format_version: 2025-09\n"
LIMIT = "limits: {time_limit: 5}\n"

ICPC_INTERACTOR = """
    import sys
    n = int(open(sys.argv[1]).read())
    print(n, flush=True)
    sys.exit(42 if sys.stdin.buffer.readline().split() == [b"%d" % (2 * n)] else 43)
"""


def write_all(spar, folder, files):
    """A value of None leaves the file out."""
    for name, content in files.items():
        if content is not None:
            spar.write(f"{folder}/{name}", content)
    return folder


def doubling_tests(**numbers):
    """doubling_tests(secret__1=3) gives data/secret/1.in and its answer."""
    files = {}
    for name, n in numbers.items():
        stem = "data/" + name.replace("__", "/")
        files.update({stem + ".in": f"{n}\n", stem + ".ans": f"{2 * n}\n"})
    return files


def icpc_files(changes=None):
    return {
        "problem.yaml": NEW + LIMIT,
        "submissions/accepted/right.py": RIGHT,
        **doubling_tests(sample__1=1, secret__1=3),
        **(changes or {}),
    }


def icpc(spar, changes=None, folder="p"):
    return write_all(spar, folder, icpc_files(changes))


def script(text):
    return textwrap.dedent(text).lstrip("\n")


def verdicts(report):
    return [(run["test"], run["verdict"]) for run in report["runs"]]


def solutions(report, key="status"):
    return {one["name"]: one.get(key) for one in report["problems"][0]["solutions"]}


def findings(report, level="error"):
    return [found for found in report.get("findings", []) if found["level"] == level]


def flat(text):
    """Messages are wrapped at blanks."""
    return " ".join(text.split())
