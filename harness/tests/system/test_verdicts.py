"""The verdict rule, with real processes, under cold and warm starts."""

import pytest
from verdict_cases import CASES, FLOOD, OPENINGS, write_program

STATUS = {"AC": 0, "JE": 3}
both_launchers = pytest.mark.parametrize("launcher", ["--cold", "--warm"])


# A failure under a warm start is played again cold, with a warning if the two differ.
@pytest.mark.parametrize(
    "case, launcher",
    [pytest.param(case, "--warm", id=case.name) for case in CASES]
    + [pytest.param(c, "--cold", id=c.name + "_cold") for c in OPENINGS if c.verdict[:2] == "AC"],
)
def test_interactive(spar, case, launcher):
    status = STATUS.get(case.verdict.split()[0], 1)
    (run,) = spar.json(*case.arguments(spar.folder), launcher, status=status)["runs"]
    assert case.allows(run), run
    for words in case.says:
        assert words in run["message"]
    warnings = run.get("warnings", [])
    if "|" in case.verdict:
        warnings = [warning for warning in warnings if "warm start" not in warning]
    assert len(warnings) == case.warns


def judge_static(spar, body, *flags, answer="1.5 2\n"):
    spar.write("tests/1.in", "7\n")
    spar.write("tests/1.ans", answer)
    solution = write_program(spar.folder, "solution", body)
    (run,) = spar.json("run", solution, "--tests", "tests", *flags)["runs"]
    return run


@both_launchers
@pytest.mark.parametrize(
    "body, verdict",
    [
        (r'printf("1.5 2 \r\n\r\n");', "AC"),
        ('puts("nan 2");', "WA"),
        (r'puts("1.5 \xff\xfe");', "WA"),
        ('puts("1.5 2 3");', "WA"),
        ('say("wrong"); crash();', "RTE"),
        ('puts("1.5 2"); return 1;', "RTE"),
        (FLOOD, "OLE"),
        ("signal(SIGXFSZ, SIG_IGN);" + FLOOD, "OLE"),
        ("spin();", "TLE"),
        ("sleep(60);", "ILE"),
        ("touch(40);", "MLE"),
        (
            'int n; FILE* out = fopen("/dev/stdout", "w");'
            'if (fscanf(fopen("/dev/stdin", "r"), "%d", &n) == 1) fputs("1.5 2", out);',
            "AC",
        ),
    ],
)
def test_static(spar, body, verdict, launcher):
    limits = ["--time-limit", "0.5", "--wall-limit", "0.8", "--output-limit", "1"]
    if verdict == "MLE":  # a virtual machine may take milliseconds to find each new megabyte
        limits = ["--time-limit", "10", "--memory-limit", "32"]
    run = judge_static(spar, body, "--float-tolerance", "1e-6", *limits, launcher)
    assert run["verdict"] == verdict, run
    if verdict == "WA":
        assert "line 1" in run["message"]


def test_a_flood_leaves_a_small_transcript(spar):
    run = judge_static(spar, FLOOD, "--output-limit", "16", "--time-limit", "10")
    assert run["verdict"] == "OLE"
    assert (spar.folder / run["transcript"]).stat().st_size < 4 << 20


def test_the_head_and_tail_of_a_long_stderr_are_kept(spar):
    body = r"""fputs("first words\n", stderr);
        for (int i = 0; i < 50000; ++i) fprintf(stderr, "%100d\n", i);
        fputs("last words\n", stderr); return 1;"""
    transcript = (spar.folder / judge_static(spar, body)["transcript"]).read_text()
    assert "first words" in transcript and "last words" in transcript
    assert "bytes omitted" in transcript and len(transcript) < 1 << 20


def test_tests_run_in_numeric_order(spar):
    for name in ["10", "2", "1"]:
        spar.write(f"tests/{name}.in", "")
        spar.write(f"tests/{name}.ans", "")
    runs = spar.json("run", write_program(spar.folder, "a", ""), "--tests", "tests")["runs"]
    assert [run["test"] for run in runs] == ["1", "2", "10"]


def test_an_inherited_unbuffered_setting_does_not_hide_a_missing_flush(spar):
    (case,) = [case for case in CASES if case.name == "python_forgets_to_flush"]
    report = spar.json(*case.arguments(spar.folder), env={"PYTHONUNBUFFERED": "1"})
    assert report["runs"][0]["reason"] == "unflushed"
