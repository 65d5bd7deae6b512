"""The test plan in spar.yaml, the quick loop of verify, and their export."""

import zipfile

import pytest
from packages import RIGHT, WRONG_ON_3, findings, flat, script, solutions, verdicts, write_all

PLAN = """
    time-limit: 5
    groups:
      sample:
        tests:
          - {input: '1', answer: '2'}
      small:
        points: 20
        validator-args: 5
        tests: [gen.py 2, gen.py 3, gen.py 4]
        expect: {large.py: accepted, three.py: wrong_answer}
      large:
        points: 30
        requires: [small]
        tests:
          - {generate: gen.py, seeds: [10, 20], name: round}
      any:
        points: 50
        scoring: sum
        tests: [gen.py 3, gen.py 30]
        expect: {three.py: 25}
"""
SPECS = ["2025-09", "2023-07-draft", "legacy"]
SCORES = {"right.py": 100, "large.py": 45, "three.py": 25}


def planned(spar, *edits, files=None):
    plan = script(PLAN)
    for old, new in edits:
        assert old in plan
        plan = plan.replace(old, new)
    return write_all(spar, "p", {
        "spar.yaml": plan,
        "statement.md": "Print twice the number.\n",
        "gen.py": "import sys\nprint(sys.argv[1])\n",
        "validator.py": "import sys\nassert int(input()) <= int((sys.argv + [2 ** 31])[1])\n",
        "solutions/accepted/right.py": RIGHT,
        "solutions/wrong_answer/three.py": WRONG_ON_3,
        "solutions/wrong_answer/large.py": "n = int(input())\nprint(2 * n % 10)\n",
        **(files or {})})


def scores(report):
    return {name.split("/")[-1]: score for name, score in solutions(report, "score").items()}


def test_groups_give_points_and_a_required_group_bars_another(spar):
    report = spar.json("verify", planned(spar), "--strict", status=0)
    assert [test for test, _ in verdicts(report)[:8]] == [
        "sample/01-input", "small/01-gen", "small/02-gen", "small/03-gen", "large/01-round",
        "large/02-round", "any/01-gen", "any/02-gen"]
    assert scores(report) == SCORES
    assert not (spar.folder / "p/data").exists()


def test_a_count_gives_different_seeds_that_stay_when_the_entry_moves(spar):
    def made(*edits):
        spar("generate", planned(spar, ("seeds: [10, 20]", "count: 3"), *edits), status=0)
        return {path.read_text() for path in spar.folder.glob("p/data/large/*round.in")}

    first = made()
    assert len(first) == 3
    assert made(("      - {generate", "      - gen.py 9\n      - {generate")) == first


def test_files_in_a_groups_folder_are_its_tests_and_get_answers(spar):
    planned(spar, files={"data/small/mine.in": "5\n"})
    report = spar.json("verify", "p", status=1)
    assert "large.py gets WA on small/mine" in findings(report)[0]["message"]


@pytest.mark.parametrize("edit, cause", [
    (("gen.py 4", "gen.py 6"), "test small/03-gen is invalid"),
    (("requires:", "validator-args: 3\n    requires:"), "(with the arguments 3)"),
    (("three.py: 25", "three.py: 50"), "scores 25 in any, where 50 is expected"),
    (("large.py: accepted", "large.py: wrong_answer"), "should get WA on some test in small"),
])
def test_verify_holds_a_group_to_its_bounds_and_expectations(spar, edit, cause):
    report = spar.json("verify", planned(spar, edit), status=1)
    assert cause in findings(report)[0]["message"]


@pytest.mark.parametrize("edit, cause", [
    (("[small]", "[any]"), "spar.yaml:13: 'requires' names 'any', which is not an earlier group"),
    (("gen.py 2", "gne.py 2"), "did you mean 'gen.py'"),
    (("seeds: [10, 20]", "count: 0"), "'count' is 0"),
    (("seeds: [10, 20]", "input: '1'"), "either 'generate' or 'input'"),
    (("tests: [gen.py 3, gen.py 30]", "tests: []"), "the group 'any' has no tests"),
    (("three.py: 25", "three.py: wrong-answer"), "did you mean 'wrong_answer'"),
    (("  any:", "  ../any:"), "cannot name a test or a group"),
])
def test_a_broken_plan_gets_its_cause(spar, edit, cause):
    assert cause in flat(spar("verify", planned(spar, edit), status=2).stderr)


@pytest.mark.parametrize("jobs", [1, 4])
def test_fail_fast_skips_the_tests_of_lost_groups_and_keeps_the_scores(spar, jobs):
    report = spar.json("verify", planned(spar), "--fail-fast", "-j", jobs, status=0)
    assert scores(report) == SCORES
    assert [run["test"] for run in report["runs"] if run["solution"].endswith("three.py")] == [
        "sample/01-input", "small/01-gen", "small/02-gen", "any/01-gen", "any/02-gen"]


def test_solutions_are_picked_by_name_folder_or_path(spar):
    planned(spar)
    for pattern, count in [("three", 1), ("wrong_answer", 2), ("p/solutions/accepted/right.py", 1)]:
        report = spar.json("verify", "p", "--solution", pattern, "--strict", status=0)
        assert len(solutions(report)) == count
        assert report["problems"][0]["time_advice"] is None
    assert "accepted/right.py" in flat(spar("verify", "p", "-s", "four", status=2).stderr)


def test_shards_of_a_plan_merge_to_the_same_scores(spar):
    planned(spar)
    for shard in (1, 2):
        spar("verify", "p", "--shard", f"{shard}/2", "--json", f"{shard}.json", status=0)
    assert scores(spar.json("merge", "1.json", "2.json", status=0)) == SCORES


def test_the_suggested_limit_keeps_both_margins(spar):
    busy = "import time\nwhile time.process_time() < {}:\n    pass\n" + RIGHT
    write_all(spar, "p", {
        "spar.yaml": "time-limit: 5\n", "data/1.in": "1\n", "data/1.ans": "2\n",
        "solutions/accepted/right.py": RIGHT,
        "solutions/time_limit_exceeded/slow.py": busy.format(1.6)})
    report = spar.json("verify", "p", status=1)
    problem = report["problems"][0]
    advice = problem["time_advice"]
    assert advice["least_s"] == pytest.approx(2 * problem["slowest_accepted"]["cpu_ms"] / 1000)
    assert advice["most_s"] == pytest.approx(report["runs"][1]["cpu_ms"] / 1500)
    assert advice["least_s"] <= advice["suggested_s"] <= advice["most_s"]


@pytest.mark.parametrize("text, cause", [
    ("3 \n", "a blank at the end of a line, on line 1"), ("3\n\n", "an empty line, on line 2"),
    (" 3\n", "a blank at the start"), ("3\n1\t2\n", "a tab, on line 2"),
    ("3\n1  2\n", "two blanks in a row"),
])
def test_verify_warns_of_stray_blanks_whatever_the_validator(spar, text, cause):
    write_all(spar, "p", {"spar.yaml": "", "data/1.in": text.encode(), "data/1.ans": "6\n",
                          "validator.py": "", "solutions/accepted/right.py": RIGHT})
    [warning] = findings(spar.json("verify", "p", status=0), "warning")
    assert cause in warning["message"]
    spar("verify", "p", "--strict", "--allow-blanks", status=0)


@pytest.mark.parametrize("spec", SPECS)
def test_an_exported_zip_keeps_groups_points_and_bounds(spar, spec):
    spar("export", planned(spar), "--spec", spec, "-o", "twice.zip", status=0)
    assert scores(spar.json("verify", "twice.zip", "--strict", status=0)) == SCORES
    with zipfile.ZipFile(spar.folder / "twice.zip") as archive:
        top = "" if spec == "legacy" else "twice/"
        settings = "test_group.yaml" if spec == "2025-09" else "testdata.yaml"
        assert b'"5"' in archive.read(f"{top}data/secret/1-small/{settings}")
        assert archive.getinfo(top + "input_validators/validator/run").external_attr >> 16 & 0o100
        if spec == "2025-09":
            assert b"score: 25" in archive.read(top + "submissions/submissions.yaml")
    assert "already exists" in spar("export", "p", "-o", "twice.zip", status=2).stderr


@pytest.mark.parametrize("spec", SPECS)
def test_a_judges_score_is_a_share_of_the_points_before_and_after_export(spar, spec):
    planned(spar, ("three.py: wrong_answer", "three.py: 10"), ("three.py: 25", "three.py: 37.5"),
            files={"solutions/wrong_answer/three.py": None,
                   "solutions/accepted/three.py": WRONG_ON_3,
                   "checker.py": """
        import sys
        output, answer = (open(name, "rb").read().split() for name in sys.argv[2:4])
        if output != answer:
            print("points", 0.5 if output == [b"0"] and answer == [b"6"] else 0, file=sys.stderr)
            sys.exit(7)
    """})
    expected = {**SCORES, "three.py": 77.5}
    assert scores(spar.json("verify", "p", status=0)) == expected
    spar("export", "p", "--spec", spec, "-o", "out", status=0)
    assert scores(spar.json("verify", "out", status=0)) == expected
