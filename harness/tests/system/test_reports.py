"""The reports that CI reads: JSON, JUnit, GitHub's annotations and summary, and HTML."""

import json
import re
import xml.etree.ElementTree as ElementTree
from urllib.parse import unquote

import pytest

from lost_games import scored_package
from small_problems import ALWAYS_RIGHT, DOUBLE, static_problem

ODD_BYTES = b"<script>&]]>\"' \x00\x01\x1b[2J \xff\xfe\xed\xa0\x80 \xef\xbf\xbf | `x`"
COMMANDS = b"\n::error::planted\n \xc2\xa0::stop-commands::x\r::warning::y ##[error]z %0A"


def rejected_with(spar, message):
    """Test 1 passes; on test 2 the checker says `message`."""
    run = static_problem(spar, [1, 2])
    spar.write(
        "check.py",
        f"""
        import sys
        if '2' in open(sys.argv[1]).read():
            sys.stderr.buffer.write({message!r})
            sys.exit(1)
        """,
    )
    return [*run, "--checker", "check.py"]


def on_github(spar):
    return {
        "GITHUB_ACTIONS": "true",
        "GITHUB_WORKSPACE": str(spar.folder.parent),
        "GITHUB_STEP_SUMMARY": str(spar.write("summary.md", "earlier step\n")),
    }


def test_json_holds_the_documented_fields(spar):
    report = spar.json(*static_problem(spar, ["3 wrong"]), "--seed", 5, status=1)
    assert (report["seed"], report["shard"], report["exit_status"]) == (5, "1/1", 1)
    assert report["limits"]["time_s"] == 2 and len(report["fingerprint"]) == 32
    [run] = report["runs"]
    assert (run["reason"], run["transcript"]) == ("rejected", ".spar/a-1.jsonl")
    assert run["mismatch"] == {"output_line": 1, "answer_line": 1, "expected": "6", "received": "8"}
    assert run["wall_ms"] > 0 and run["memory_kib"] > 0


def test_json_is_valid_whatever_the_bytes(spar):
    message = spar.json(*rejected_with(spar, ODD_BYTES), status=1)["runs"][1]["message"]
    assert "\x00\x01" in message and r"\xff\xfe" in message


def test_junit_counts_and_explains_whatever_the_bytes(spar):
    spar.write("b.c", ALWAYS_RIGHT)
    spar(*rejected_with(spar, ODD_BYTES), "b.c", "--junit", "out/r.xml", status=1)
    root = ElementTree.parse(spar.folder / "out/r.xml").getroot()
    assert [root.get(count) for count in ("tests", "failures", "errors")] == ["4", "2", "0"]
    assert [suite.get("name") for suite in root] == ["a.c", "b.c"]
    passed, failed = root[0]
    assert len(passed) == 0 and failed.get("name") == "2"
    assert failed.find("failure").get("type") == "WA"
    assert "<script>&]]>" in failed.find("failure").text
    assert "transcript: .spar/a-2.jsonl" in failed.find("failure").text


def test_a_judge_error_is_a_junit_error(spar):
    spar.write("check.py", "raise SystemExit(3)")
    spar(*static_problem(spar, [1]), "--checker", "check.py", "--junit", "r.xml", status=3)
    root = ElementTree.parse(spar.folder / "r.xml").getroot()
    assert (root.get("errors"), root.get("failures")) == ("1", "0")


def test_github_gets_an_annotation_and_a_summary(spar):
    done = spar(*rejected_with(spar, b"50% of `it` | wrong"), env=on_github(spar), status=1)
    [annotation] = [line for line in done.stdout.splitlines() if line.startswith("::")]
    assert annotation.startswith(
        f"::error file={spar.folder.name}/a.c,title=a.c%3A WA on 2::50%25 of `it` | wrong%0A"
    )
    summary = (spar.folder / "summary.md").read_text()
    assert summary.startswith("earlier step\n") and "## spar run: failed" in summary
    assert "| `a.c` | **WA** | 1/2 |" in summary and r"`50% of 'it' \| wrong`" in summary


def test_program_text_cannot_give_github_a_command(spar):
    run = rejected_with(spar, b"::error::first" + COMMANDS)
    done = spar(*run, "--verbose", "--json", "-", env=on_github(spar), status=1)
    assert "##[error]" in json.loads(done.stdout)["runs"][1]["message"]
    lines = (done.stdout + done.stderr).splitlines()
    obeyed = [line for line in lines if line.strip().startswith("::") or "##[" in line]
    assert len(obeyed) == 1 and obeyed[0].startswith("::error file=")


def test_there_are_no_annotations_elsewhere(spar):
    assert "::error" not in spar(*static_problem(spar, ["1 wrong"]), status=1).stdout


def test_the_page_links_each_failure_and_keeps_text_as_text(spar):
    spar(*rejected_with(spar, ODD_BYTES), "--html", "site/the #1.html", status=1)
    page = (spar.folder / "site/the #1.html").read_text()
    assert "<script>&" not in page and "&#60;script&#62;&#38;" in page
    [link] = set(re.findall(r'href="([^"]*)"', page))
    assert "#" not in link and (spar.folder / "site" / unquote(link)).is_file()


def test_a_former_reports_game_pages_are_removed_and_nothing_else(spar):
    games = spar.folder / "r-games"
    spar(*static_problem(spar, ["1 wrong", "2 wrong"]), "--html", "r.html", status=1)
    own = spar.write("r-games/3-mine.html", "<title>mine</title>")
    spar(*static_problem(spar, ["1 wrong", 2]), "--html", "r.html", status=1)
    assert sorted(page.name for page in games.iterdir()) == ["1-a-1.html", own.name]
    own.unlink()
    spar(*static_problem(spar, [1, 2]), "--html", "r.html", status=0)
    assert not games.exists()


@pytest.mark.parametrize("command", [["verify"], ["run", "p/submissions/accepted/half.py", "-p"]])
def test_junit_has_the_scores_of_tests_and_groups(spar, command):
    spar(*command, scored_package(spar), "--junit", "r.xml", status=0)
    suites = ElementTree.parse(spar.folder / "r.xml").getroot()
    [suite] = [suite for suite in suites if suite.get("name").endswith("half.py")]

    def properties(node):
        return {one.get("name"): float(one.get("value")) for one in node.find("properties")}

    assert properties(suite) == {"score": 70, "score of secret/a": 40, "score of secret/b": 30}
    assert "score of secret/b: 30 of 60" in suite.findtext("system-out")
    case = suite.findall("testcase")[1]
    assert properties(case) == {"score fraction": 0.5} and "50%" in case.findtext("system-out")


def test_junit_names_a_case_for_its_test_and_never_repeats_a_name_in_a_suite(spar):
    spar.write("b.c", ALWAYS_RIGHT)
    report = spar.json(*static_problem(spar, [1]), "b.c")
    finding = {"level": "warning", "problem": "", "message": "odd"}
    report["findings"] = [{**finding, "subject": name} for name in ("x", "x", "x (2)", "1")]
    spar("merge", spar.write("r.json", json.dumps(report)), "--junit", "r.xml", status=0)
    names = [case.get("name") for case in ElementTree.parse(spar.folder / "r.xml").iter("testcase")]
    assert names == ["1", "1", "x", "x (2)", "x (2) (2)", "1"]


def test_ci_fails_only_what_verify_did_not_expect(spar):
    static_problem(spar, [1, "2 wrong"])
    spar.write("spar.yaml", "version: 1\ntests: t\n")
    spar.write("solutions/accepted/right.c", ALWAYS_RIGHT)
    (spar.folder / "a.c").unlink()
    spar.write("solutions/wrong_answer/wrong.c", DOUBLE)

    def reported(status):
        done = spar("verify", "--junit", "r.xml", env=on_github(spar), status=status)
        cases = ElementTree.parse(spar.folder / "r.xml").findall(".//testcase[failure]")
        return [case.get("name") for case in cases], re.findall("^::error.*", done.stdout, re.M)

    assert reported(0) == ([], [])
    spar.write("solutions/wrong_answer/lucky.c", ALWAYS_RIGHT)
    [case], [annotation] = reported(1)
    assert "lucky.c" in case and "lucky.c" in annotation


@pytest.mark.parametrize(
    "damage, cause",
    [
        (lambda text: b"", "it is empty"),
        (lambda text: text[:200].encode(), "it is cut short"),
        (lambda text: text.encode("utf-16"), "UTF-16"),
        (lambda text: b"[1]", 'no "schema"'),
        (lambda text: b"[" * 100_000, "nested too deeply"),
        (lambda text: text.replace('"schema": 1', '"schema": 2').encode(), "its schema is 2"),
        (lambda text: text.replace('"cpu_ms"', '"cpu"').encode(), '"cpu_ms" is missing'),
        (lambda text: text.replace('"AC"', '"OK"').encode(), 'does not know: "OK"'),
    ],
)
def test_a_damaged_report_is_refused_with_the_cause(spar, damage, cause):
    spar.write("r.json", damage(spar(*static_problem(spar, [1]), "--json", "-").stdout))
    refusal = spar("merge", "r.json", status=2).stderr
    assert "r.json" in refusal and cause in refusal


def test_a_report_survives_being_read_back_with_a_bom_and_crlf(spar):
    text = spar(*static_problem(spar, [1, "2 wrong"]), "--json", "-").stdout
    spar.write("r.json", text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert spar.json("merge", "r.json", status=1) == json.loads(text)
