"""How each protocol calls a judge and reads its verdict."""

import pytest

DOUBLER = "print(2 * int(input()), flush=True)"


def judge(spar, *flags, solution=DOUBLER):
    spar.write("tests/1.in", "21\n")
    spar.write("tests/1.ans", "42\n")
    spar.write("a.py", solution)
    (run,) = spar.json("run", "a.py", "--tests", "tests", *flags)["runs"]
    return run


@pytest.mark.parametrize(
    "protocol, files, ending",
    [
        ("testlib", "argv[1], argv[2], argv[3]", "sys.exit(0 if right else 1)"),
        ("plain", "argv[1], argv[2], argv[3]", "sys.exit(0 if right else 5)"),
        ("icpc", "argv[1], 0, argv[2]", "sys.exit(42 if right else 43)"),
        ("cms", "argv[1], argv[3], argv[2]", "print(1.0 if right else 0.0)"),
    ],
)
@pytest.mark.parametrize("solution, verdict", [(DOUBLER, "AC"), ("print(7)", "WA")])
def test_a_checker_gets_its_files_in_order(spar, protocol, files, ending, solution, verdict):
    spar.write(
        "check.py",
        f"""
        import sys
        from sys import argv
        given, output, answer = (open(file).read() for file in ({files}))
        right = (given, output, answer) == ("21\\n", "42\\n", "42\\n")
        print("saw", output.strip(), file=sys.stderr)
        {ending}
        """,
    )
    run = judge(spar, "--checker", "check.py", "--protocol", protocol, solution=solution)
    assert run["verdict"] == verdict
    assert run["message"] == ("saw 42" if verdict == "AC" else "saw 7")


@pytest.mark.parametrize(
    "words, code, verdict, score",
    [
        ("points 2.5 nearly", 7, "AC", 2.5),
        ("points 0 none", 7, "WA", 0),
        ("partially correct (0) none", 0, "WA", 0),
        ("partially correct (1) some", 1, "AC", 1),
        ("no number", 7, "JE", None),
    ],
)
def test_testlib_scores_are_read_from_the_words(spar, words, code, verdict, score):
    spar.write("check.py", f"import sys\nsys.stderr.write({words!r})\nsys.exit({code})")
    run = judge(spar, "--checker", "check.py")
    assert (run["verdict"], run.get("score")) == (verdict, score)


def test_a_checker_that_raises_is_a_judge_error(spar):
    spar.write("check.py", "raise ValueError('oops')")
    assert judge(spar, "--checker", "check.py")["reason"] == "judge_crashed"


@pytest.mark.parametrize("solution, verdict", [(DOUBLER, "AC"), ("print(7)", "WA")])
def test_a_testlib_checker_reads_what_the_interactor_wrote(spar, solution, verdict):
    spar.write("i.py", "import sys\nprint(21, flush=True)\nopen(sys.argv[2], 'w').write(input())")
    spar.write("check.py", "import sys\nsys.exit(open(sys.argv[2]).read() != '42')")
    run = judge(spar, "--interactor", "i.py", "--checker", "check.py", solution=solution)
    assert run["verdict"] == verdict


MANAGER = """
    import sys
    number = int(input())
    assert open("input.txt").read() == "21\\n"
    names = sys.argv[1:]
    pipes = {{at: open(names[at], "w" if at % 2 else "r") for at in {order}(range(len(names)))}}
    for at in range(0, len(names), 2):
        print(number, file=pipes[at + 1])
        pipes[at + 1].close()
        number = int(pipes[at].readline() or -1)
    print(0.5 if number == 85 else 0)
    print("translate:partial", file=sys.stderr)
"""
CMS = ["--interactor", "manager.py", "--protocol", "cms", "--processes", "2"]


@pytest.mark.parametrize("order", ["list", "reversed"])
def test_a_cms_manager_opens_its_pipes_in_any_order(spar, order):
    spar.write("manager.py", MANAGER.format(order=order))
    solution = "import sys\nprint(2 * int(sys.stdin.read()) + int(sys.argv[1]))"
    run = judge(spar, *CMS, solution=solution)
    assert (run["verdict"], run["score"]) == ("AC", 0.5)


def test_cms_solutions_may_take_their_pipes_as_arguments(spar):
    spar.write("manager.py", MANAGER.format(order="list"))
    solution = """
        from sys import argv
        print("noise")
        print(2 * int(open(argv[1]).readline()) + int(argv[3]), file=open(argv[2], "w"), flush=True)
    """
    assert judge(spar, *CMS, "--cms-io", "fifo", solution=solution)["verdict"] == "AC"


@pytest.mark.parametrize("score, errors, verdict, ending", [
    (0, "Judge Failure; Contact staff!\nthe answer is not optimal\n", "JE", "is not optimal"),
    (1, "JUDGE FAILURE\n", "JE", "JUDGE FAILURE"),
    (0, "Wrong Answer\r\ntoo many queries\r\nlog\r\n", "WA", "Wrong Answer: too many queries"),
    (0, "Output isn't correct\nJudge Failure\n", "WA", "Output isn't correct: Judge Failure"),
    (1, "Correct\n\n", "AC", "Correct"),
    (0, "too long\nlog\n", "WA", "too long")])
def test_a_cms_checker_may_speak_as_the_ioi_testlib_does(spar, score, errors, verdict, ending):
    spar.write("check.py", f"import sys\nprint({score})\nsys.stderr.write({errors!r})")
    run = judge(spar, "--checker", "check.py", "--protocol", "cms")
    assert run["verdict"] == verdict and run["message"].endswith(ending)


def test_a_crash_in_any_cms_process_is_the_verdict(spar):
    spar.write("manager.py", MANAGER.format(order="list"))
    solution = "import sys\nassert sys.argv[1] == '0'\n" + DOUBLER
    assert judge(spar, *CMS, solution=solution)["verdict"] == "RTE"


NAMED = ["--input-file", "in.txt", "--output-file", "out.txt"]


def test_named_files_replace_the_standard_streams(spar):
    solution = "open('out.txt', 'w').write(str(2 * int(open('in.txt').read())))"
    assert judge(spar, *NAMED, solution=solution)["verdict"] == "AC"


def test_a_missing_output_file_is_named(spar):
    run = judge(spar, *NAMED, solution="print(42)")
    assert run["verdict"] == "WA" and "out.txt" in run["message"]


def test_an_output_file_that_links_to_the_answer_is_not_followed(spar):
    solution = f"import os\nos.symlink({str(spar.folder / 'tests/1.ans')!r}, 'out.txt')"
    assert judge(spar, *NAMED, solution=solution)["verdict"] != "AC"
