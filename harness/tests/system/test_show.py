"""spar show, and the logs that it and replay read."""

import pytest
from guessing_game import LOGS, write_transcript

GAME = "<8\n>4\n<higher\n>6\n<right\n"
TRUNCATED = b"\n[output display truncated after 9 B]\n"
FOREIGN = ["guess.interaction", "guess.runpipe.log", "guess.oj.log"]


def as_interaction(spar, path):
    return spar("show", path, "--format", "interaction", status=0)


def test_a_version_1_transcript_shows_turns_times_notes_and_stderr(spar):
    shown = spar("show", LOGS / "version1.jsonl", status=0).stdout
    rows = [row.split() for row in shown.splitlines()]
    first = rows.index(["0.90", "ms", "<", "5", "2", "6"])
    assert rows[first + 1 : first + 5] == [
        ["note:", "piles", "5", "2", "6"],
        ["1", "14", "ms", ">", "First"],
        ["stderr:", r"caf\xe9", r"\x1b[31m"],
        [">", "0", "<--", "rejected"],
    ]
    assert "WA y = 0 is outside 1..1000000000000".split() in rows


@pytest.mark.parametrize("name", FOREIGN)
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text,
        lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"),
        lambda text: b"\n" + text + b"\n\n",
        lambda text: text.rstrip(b"\n"),
    ],
    ids=["clean", "windows", "blank lines", "no last newline"],
)
def test_other_tools_logs_give_the_same_conversation(spar, name, resave):
    done = as_interaction(spar, spar.write("log", resave((LOGS / name).read_bytes())))
    assert (done.stdout, done.stderr) == (GAME, "")


def test_a_blank_after_every_mark_is_no_part_of_the_lines(spar):
    assert as_interaction(spar, spar.write("a", b"< 1\n> 2\n")).stdout == "<1\n>2\n"
    assert as_interaction(spar, spar.write("b", b"< 1\n>2\n")).stdout == "< 1\n>2\n"


def test_passes_and_static_tests_have_an_interaction_form(spar):
    events = [{"input": "1"}, {"solution": "a\n"}, {"next_pass": ""}, {"input": "2\n"}]
    log = write_transcript(spar, "t", events + [{"solution": "b"}], interactive=False)
    assert as_interaction(spar, log).stdout == "<1\n>a\n---\n<2\n>b\n"


def test_oj_output_gives_its_verdict_and_stderr(spar):
    log = spar.write("log", b"AssertionError\n[FAILURE] WA: judge returns 1\n")
    shown = spar("show", log, status=0).stdout
    assert "stderr: AssertionError" in shown and "WA  oj said WA: judge returns 1" in shown
    assert "does not log the conversation" in spar("replay", log, "a.py", status=2).stderr


def test_a_long_game_folds_its_middle_unless_asked(spar):
    log = spar.write("log", "".join(f">q{i}\n<a{i}\n" for i in range(500)))
    folded = spar("show", log, status=0).stdout
    assert "920 lines folded" in folded and "> q0" in folded and "< a499" in folded
    assert "q250" not in folded
    assert spar("show", log, "--all", status=0).stdout.count("> q") == 500


def test_a_long_test_leaves_room_for_the_games_opening(spar):
    events = [{"input": "7\n" * 500}] + [{"solution": f"q{i}\n"} for i in range(500)]
    shown = spar("show", write_transcript(spar, "t", events), status=0).stdout
    assert "490 more lines" in shown and "> q0" in shown


@pytest.mark.parametrize("form", ["text", "interaction"])
def test_control_characters_are_escaped_wherever_they_come_from(spar, form):
    evil = "\x1b]0;title\x07"
    result = {"verdict": "WA", "reason": "rejected", "message": evil, "detail": evil}
    events = [{"judge": evil}, {"note": evil}]
    log = write_transcript(spar, "t", events, result, programs=[{"role": evil, "path": evil}])
    shown = spar("show", log, "--format", form, status=0).stdout
    assert r"\x1b]0;title" in shown and "\x1b" not in shown and "\x07" not in shown


def test_a_log_is_read_from_a_pipe(spar):
    assert "> 6" in spar("show", "-", input=GAME, status=0).stdout


@pytest.mark.parametrize(
    "name, end, mark, kept",
    [
        ("version1.jsonl", b'"solution":"0', b"", "<5 2 6\n>First\n"),
        ("guess.runpipe.log", b"7]>: hig", b"", "<8\n>4\n<hig\n"),
        ("guess.runpipe.log", b"4\n\n[  0.0", b"", "<8\n>4\n"),
        ("guess.runpipe.log", b"hig", TRUNCATED, "<8\n>4\n<hig\n"),
    ],
)
def test_a_log_cut_short_opens_as_far_as_it_goes(spar, name, end, mark, kept):
    whole = (LOGS / name).read_bytes()
    log = spar.write("log", whole[: whole.index(end) + len(end)] + mark)
    done = as_interaction(spar, log)
    assert done.stdout == kept and "cut short" in done.stderr
    assert "cut short" in spar("show", log, status=0).stdout


HEAD = b'{"spar_transcript":1}\n'


@pytest.mark.parametrize("command", [["show"], ["replay"], ["show", "--html", "page.html"]])
@pytest.mark.parametrize(
    "content, words",
    [
        (b"", "log:1: the file is empty"),
        (b"hello\n", "log:1: this is not a spar transcript"),
        ("<1\n".encode("utf-16"), "log:1: the file is saved as UTF-16"),
        (b'{"schema":1}\n', "log:1: this is JSON, but not a transcript"),
        (b'{"spar_transcript":2,"limits":[]}\n', "log:1: this transcript has format version 2"),
        (b'{"spar_transcript":1,"limits":{"time_s":-1}}\n', '"limits" has a value out of range'),
        (HEAD + b'{"judge":"1\\n"\n{"judge":"2"}\n', "log:2: this line is not a JSON object"),
        (HEAD + b'\n{"judge":5}\n', 'log:3: "judge" must be a string'),
        (HEAD + b'{"verdict":"AC","reason":"signal"}\n', 'log:2: "reason" does not go with'),
        (b"<1\r>2\r", "log:1: its lines end with a bare CR"),
        (b"[  0.001s/2]>: 8\r\n\n", "log:1: this record does not end after"),
        (b"<1\n>2\n3\n", "log:3: `3` starts with neither < nor >"),
        (b"[  0.001s/2]>: 8\n\n[  0.002s/1]<: 44\n\n", "log:3: this record does not end after"),
    ],
)
def test_a_malformed_log_gets_its_line_and_cause(spar, command, content, words):
    spar.write("log", content)
    assert words in spar(*command, "log", status=2).stderr
    assert not (spar.folder / "page.html").exists()


def test_the_log_itself_is_never_overwritten(spar):
    log = spar.write("log", GAME)
    for command, flag in [("show", "--html"), ("replay", "--export-input"), ("replay", "--json")]:
        assert "would overwrite" in spar(command, "log", flag, "log", status=2).stderr
    assert log.read_text() == GAME


def test_a_line_longer_than_one_event_is_still_one_line(spar):
    long_line = "12345 " * 150_000
    spar.write("t/1.in", f"first\n{long_line}\nlast\n")
    spar.write("t/1.ans", "1\n")
    spar.write("a.py", "print(2)")
    log = spar.json("run", "a.py", "--tests", "t", status=1)["runs"][0]["transcript"]

    def test_rows(*flags):
        shown = spar("show", log, *flags, status=0).stdout
        return [row.split("test: ")[1] for row in shown.splitlines() if "test: " in row]

    first, cut, last = test_rows()
    kept, left_out = cut.split("... (+")
    assert (first, last, left_out) == ("first", "last", f"{len(long_line) - len(kept):,} bytes)")
    assert "\n".join(test_rows("--all")).replace("\n(continued) ", "").split("\n")[1] == long_line
    assert f" {long_line}\n" in spar("show", log, "--html", "-", status=0).stdout


def test_with_no_log_the_newest_transcript_is_taken(spar):
    assert "none in .spar/" in spar("show", status=2).stderr
    spar.write("t/1.in", "1\n")
    spar.write("t/1.ans", "1\n")
    for name in ("b.py", "a.py"):
        spar.write(name, "print(2)")
        spar("run", name, "--tests", "t", status=1)
        assert name in spar("show", status=0).stdout
    spar.write("a.py", "print(1)")
    assert ".spar/a-1.jsonl" in spar("replay", "--live", status=0).stderr
    assert "name the transcript first" in spar("replay", "a.py", ".spar/a-1.jsonl", status=2).stderr
