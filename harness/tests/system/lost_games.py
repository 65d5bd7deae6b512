"""Games that go wrong in each way, for the tests of the terminal and the pages alike.

Each gives the arguments of the `spar run` that plays it.
"""

from small_problems import SDK_JUDGE

SAME_WORDS = """
    import sys
    output, answer = (open(path).read().split() for path in sys.argv[2:4])
    sys.exit(0 if output == answer else 1)
"""

CRASH = """
    def halve(number):
        return number // 0

    print(2 * int(input()), flush=True)
    print(halve(int(input())))
"""


def against_sdk_judge(spar, solution, judge=SDK_JUDGE.format(assumption=""), test=1):
    spar.write("judge.py", judge)
    spar.write("a.py", solution)
    spar.write("t/1.in", f"{test}\n")
    return ["run", "a.py", "--interactor", "judge.py", "--tests", "t", "--transcripts", "kept"]


def one_line_in_pieces(spar):
    """It sends 2, 4 and a wrong 7, with a reply after each and never a newline."""
    solution = "for n in 2, 4, 7:\n    input()\n    print(n, end=' ', flush=True)\ninput()"
    return against_sdk_judge(spar, solution)


def static_game(spar, output, answer, checker=None):
    spar.write("t/1.in", "the input\n")
    spar.write("t/1.ans", answer.encode())
    spar.write("a.py", f"print({output!r}, end='')")
    if checker:
        spar.write("check.py", checker)
    flags = ["--checker", "check.py"] if checker else []
    return ["run", "a.py", "--tests", "t", "--transcripts", "kept", *flags]


def one_wrong_number(spar, count, between, checker):
    """Of the numbers from 1, the one before the last ten is negated."""
    right = range(1, count + 1)
    wrong = [-number if number == count - 10 else number for number in right]
    output, answer = (between.join(map(str, numbers)) + "\n" for numbers in (wrong, right))
    return static_game(spar, output, answer, checker)


def scored_package(spar):
    """Groups of 40 and 60 points. One solution earns both, and the other half of the second."""
    spar.write("p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\n")
    spar.write(
        "p/output_validator/check.py",
        """
        import sys
        open(sys.argv[3] + "/score_multiplier.txt", "w").write(input())
        sys.exit(42)
        """,
    )
    for group, points in ("a", 40), ("b", 60):
        settings = f"max_score: {points}\nscore_aggregation: min\n"
        spar.write(f"p/data/secret/{group}/test_group.yaml", settings)
        spar.write(f"p/data/secret/{group}/1.in", f"{group}\n")
        spar.write(f"p/data/secret/{group}/1.ans", "1\n")
    spar.write("p/submissions/accepted/full.py", "print(1)")
    spar.write("p/submissions/accepted/half.py", "print(1 if input() == 'a' else 0.5)")
    return "p"
