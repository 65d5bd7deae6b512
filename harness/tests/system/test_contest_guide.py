"""The programs in docs/guide-contest.md do what it says."""

import re

from conftest import ROOT

CHECKER, INTERACTOR = re.findall(
    r"```python\n(.*?)```", (ROOT / "docs/guide-contest.md").read_text(), re.DOTALL
)


def test_the_checker_lets_a_sample_grader_judge(spar):
    spar.write("checker.py", CHECKER)
    spar.write("gen.py", "import spar\nspar.print(spar.pick(1, 9))\n")
    spar.write("grader.py", """
        import task
        n = int(input())
        print(f"Accepted: {n}" if task.echo(n) == n else "Wrong Answer: no echo")
    """)
    spar.write("a.py", "def echo(n):\n    return min(n, 6)\n")
    failure = spar.json("stress", "a.py", "--seed=1", status=1)["runs"][0]
    assert "Wrong Answer: no echo" in failure["message"]


def test_the_run_twice_judge_finds_a_lossy_code(spar):
    spar.write("interactor.py", INTERACTOR)
    solution = """
        task, word = input().split()
        print(format(int(word) %% %d, "b") if task == "encode" else int(word, 2))
    """
    spar.write("right.py", solution % 256)
    spar.write("lossy.py", solution % 128)
    spar("run", "right.py", "--test", "drawn/1", status=0)
    assert "not the secret" in spar("stress", "lossy.py", "--seed=1", status=1).stdout
