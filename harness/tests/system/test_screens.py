"""What people see, held as snapshots: through a pipe, and through a pseudo-terminal."""

import fcntl
import os
import pty
import re
import signal
import struct
import subprocess
import termios
import textwrap

import pytest

from small_problems import ALWAYS_RIGHT, ECHO, interactive_problem, static_problem, steady


def assert_screen(text, expected):
    assert steady(text) == textwrap.dedent(expected).lstrip("\n")


def on_terminal(spar, *args, columns=80, **env):
    reader, writer = pty.openpty()
    fcntl.ioctl(writer, termios.TIOCSWINSZ, struct.pack("HHHH", 24, columns, 0, 0))
    with subprocess.Popen(
        spar.command(*args),
        cwd=spar.folder,
        env={**spar.env, "TERM": "xterm", "NO_COLOR": "", **env},
        stdout=writer,
        stderr=writer,
    ):
        os.close(writer)
        shown = b""
        try:
            while chunk := os.read(reader, 65536):
                shown += chunk
        except OSError:  # how a pseudo-terminal says that its writer has gone
            pass
    os.close(reader)
    return shown.decode().replace("\r\n", "\n")


def as_left_on_screen(shown):
    plain = re.sub(r"\x1b\[[\d;]*m", "", shown)
    return "\n".join(line.split("\r\x1b[K")[-1] for line in plain.split("\n"))


def test_a_pass(spar):
    assert_screen(
        spar(*static_problem(spar, [1, 2]), status=0).stdout,
        """
        AC TIME MEMORY  1
        AC TIME MEMORY  2

        AC  2 of 2 tests passed; at most TIME and MEMORY
        """,
    )


def test_a_static_failure_puts_expected_beside_received(spar):
    spar.write("a.c", ECHO)
    spar.write("t/1.in", "a\nb\nc\nd\nwrong\nf\n")
    spar.write("t/1.ans", "a\nb\nc\nd\nright\nf\ng\n")
    assert_screen(
        spar("run", "a.c", "--tests", "t", status=1).stdout,
        """
        WA TIME MEMORY  1                line 5: expected `right`, got `wrong`

        WA wrong answer: a.c on 1
          line 5: expected `right`, got `wrong`
          test        a
                      b
                      c
                      ... 6 lines in all
            line  expected                         received
               3  c                                c
               4  d                                d
               5  right                            wrong  <--
               6  f                                f
               7  g                                (end)
          transcript  .spar/a-1.jsonl
          repeat      spar run a.c --tests t --test 1

        WA  0 of 1 test passed; at most TIME and MEMORY
        """,
    )


def test_a_crash_names_the_signal_and_shows_stderr(spar):
    assert_screen(
        spar(*static_problem(spar, ["3 crash"]), status=1).stdout,
        """
        RTE TIME MEMORY  1  the solution was killed by SIGABRT (aborted: a ...

        RTE run-time error: a.c on 1
          the solution was killed by SIGABRT (aborted: a failed assertion or an uncaught
          exception)
          test        3 crash
            line  expected                         received
               1  6                                (nothing)
          stderr      about to crash
          transcript  .spar/a-1.jsonl
          repeat      spar run a.c --tests t --test 1

        RTE  0 of 1 test passed; at most TIME and MEMORY
        """,
    )


def test_the_rejected_line_is_marked_though_others_follow_it(spar):
    run = interactive_problem(spar)
    spar.write("a.py", "input()\nprint(10, 13, 14, 15, sep='\\n')")
    spar.write("t/1.in", "5\n")
    assert_screen(
        spar("run", "a.py", *run[2:], "--tests", "t", status=1).stdout,
        """
        WA TIME MEMORY  1                not the double of 6

        WA wrong answer: a.py on 1
          not the double of 6
          test        5
          turn  judge               solution
                < 5
             1                      > 10
                                    > 13  <-- rejected
                < 6
          transcript  .spar/a-1.jsonl
          repeat      spar run a.py --interactor judge.py --tests t --test 1

        WA  0 of 1 test passed; at most TIME and MEMORY
        """,
    )


@pytest.mark.parametrize("lines, shown", [(20, 20), (21, 3)])
def test_a_shrunk_test_of_20_lines_is_shown_whole(spar, lines, shown):
    line = "x" * 90
    spar.write("gen.py", f"print('{line}\\n' * {lines}, end='')")
    spar.write("a.py", "print(1)")
    spar.write("b.py", "print(2)")
    judges = ["--generator", "gen.py", "--reference", "b.py"]
    screen = spar("stress", "a.py", *judges, "--no-shrink", status=1).stdout
    assert screen.count(" xxx") == shown and (line in screen) == (lines == shown)


def test_verbose_shows_the_conversation(spar):
    run = interactive_problem(spar)
    spar.write("t/1.in", "5\n")
    shown = spar(*run, "--tests", "t", "--verbose", status=0).stdout
    assert re.findall(r"[<>] \d+", shown) == ["< 5", "> 10", "< 6", "> 12", "< 7", "> 14"]


def test_verbose_shows_a_static_test_with_its_answer(spar):
    shown = spar(*static_problem(spar, [4]), "--verbose", status=0).stdout
    assert re.findall(r"(?:test:|answer:|>) \d+", shown) == ["test: 4", "> 8", "answer: 8"]


def table_of(spar, inputs):
    run = static_problem(spar, inputs)
    spar.write("b.c", ALWAYS_RIGHT)
    return spar(*run, "b.c", status=1).stdout.split("\n\n", 2)[-2] + "\n"


def test_a_small_table_names_its_tests(spar):
    assert_screen(
        table_of(spar, [1, "2 wrong", "3 crash"]),
        """
        solution time memory  1   2   3
        a.c       WA TIME MEMORY  AC  WA  RTE
        b.c       AC TIME MEMORY  AC  AC  AC
        """,
    )


def test_long_test_names_go_down_the_side(spar):
    inputs = {"a-long-name-" * 3 + "1": 1, "a-long-name-" * 3 + "2": "2 wrong"}
    assert_screen(
        table_of(spar, inputs),
        """
        test                                   a.c      b.c
        a-long-name-a-long-name-a-long-name-1  AC       AC
        a-long-name-a-long-name-a-long-name-2  WA       AC
        verdict                                WA       AC
        time TIME TIME
        memory MEMORY MEMORY
        """,
    )


def test_a_table_of_many_tests_shows_where_the_failures_are(spar):
    assert_screen(
        table_of(spar, [f"{n} wrong" if n == 73 else n for n in range(1, 101)]),
        """
        solution time memory   passed
        a.c       WA TIME MEMORY   99/100
          from 51               .......... .......... ..W....... .......... ..........
        b.c       AC TIME MEMORY  100/100
        key: . AC   W WA
        """,
    )


def test_long_and_hostile_output_stays_text_within_one_screen(spar):
    noise = "\\x1b[2J\\x07" + "word " * 500
    spar.write("a.py", f"import sys\nfor f in sys.stdout, sys.stderr: f.write('{noise}\\n' * 99)")
    spar.write("t/1.in", ("1 " * 500 + "\n") * 99)
    spar.write("t/1.ans", ("2 " * 500 + "\n") * 99)
    shown = spar("run", "a.py", "--tests", "t", status=1).stdout
    assert "\x1b" not in shown and r"\x1b[2J\x07" in shown
    assert len(shown.splitlines()) <= 23 and max(map(len, shown.splitlines())) <= 80


def test_a_terminal_adds_colour_and_progress_to_the_same_text(spar):
    run = static_problem(spar, [1, "2 wrong"])
    shown = on_terminal(spar, *run)
    assert "\x1b[32mAC\x1b[0m" in shown and "\x1b[1;31mWA\x1b[0m" in shown
    assert "1/2  a.c on 1" in shown
    assert steady(as_left_on_screen(shown)).endswith(steady(spar(*run).stdout))


@pytest.mark.parametrize("env", [{"NO_COLOR": "1"}, {"TERM": "dumb"}])
def test_a_terminal_can_have_plain_lines(spar, env):
    shown = on_terminal(spar, *static_problem(spar, ["1 wrong"]), **env)
    assert "WA" in shown and "\x1b" not in shown and "\r" not in shown


def test_watch_judges_each_save_with_the_last_failure_first(spar):
    run = static_problem(spar, [1, 2, "3 wrong"])
    with subprocess.Popen(
        spar.command(*run, "--watch"),
        cwd=spar.folder,
        env=spar.env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:

        def next_round():
            shown = ""
            while not (line := process.stdout.readline()).startswith("watching"):
                assert line, shown
                shown += line
            return shown

        def listed(shown):
            return re.findall(r"^(\w+) TIME MEMORY  (\d)", steady(shown), re.MULTILINE)

        try:
            assert listed(next_round()) == [("AC", "1"), ("AC", "2"), ("WA", "3")]
            (spar.folder / "a.c").unlink()
            assert "no solution 'a.c'" in next_round()
            spar.write(".a.c.tmp", ALWAYS_RIGHT).rename(spar.folder / "a.c")
            assert listed(next_round()) == [("AC", "3"), ("AC", "1"), ("AC", "2")]
            spar.write("t/2.ans", "5\n")
            assert ("WA", "2") in listed(next_round())
            spar.write("t/4.in", "4\n")
            assert "has no answer" in next_round()
            spar.write("t/4.out", "8\n")
            assert ("AC", "4") in listed(next_round())
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 130
