"""spar.yaml, the problem flags, plain test folders and what is found by convention."""

import json
import zipfile

import pytest
from packages import RIGHT, WRONG_ON_3, flat, verdicts, write_all

EXACT = "import sys\nprint(int(sys.stdin.buffer.read() == b'1 2\\n3\\n'))\n"
ACCEPTING = "import sys\nsys.exit(0)\n"


@pytest.fixture(autouse=True)
def solution(spar):
    spar.write("a.py", RIGHT)


def test_tests_run_in_natural_order_and_litter_is_ignored(spar):
    for n in (10, 2, 1):
        write_all(spar, "t", {f"in/{n}.txt": f"{n}\n", f"out/{n}.txt": f"{2 * n}\n"})
    write_all(spar, "t", {"._1.in": "x", "__MACOSX/3.in": "x", "in/1.txt~": "x", "README": "x"})
    report = spar.json("run", "a.py", "--tests", "t", status=0)
    assert verdicts(report) == [("1", "AC"), ("2", "AC"), ("10", "AC")]


def test_patterns_select_tests(spar):
    for name in ("small/1", "small/2", "big/1"):
        write_all(spar, "t", {name + ".in": "1\n", name + ".ans": "2\n"})
    report = spar.json("run", "a.py", "--tests", "t", "--test", "big", "--test", "*/2")
    assert [run["test"] for run in report["runs"]] == ["big/1", "small/2"]
    done = spar("run", "a.py", "--tests", "t", "--test", "smal/1", status=2)
    assert "did you mean 'small/1'" in done.stderr


def test_files_from_windows_or_a_browser_reach_the_solution_clean(spar):
    saved = [b"1 2\r\n3\r\n", b"\xef\xbb\xbf1 2\n3\n", b"1\xc2\xa02\n3\xe2\x80\x8b", b"1 2\r3\r"]
    for i, content in enumerate(saved):
        write_all(spar, "t", {f"{i}.in": content, f"{i}.ans": b"\xef\xbb\xbf1\xc2\xa0\r\n"})
    spar.write("exact.py", EXACT)
    assert len(spar.json("run", "exact.py", "--tests", "t", status=0)["runs"]) == 4
    assert (spar.folder / "t/0.in").read_bytes() == saved[0]


def test_a_large_windows_file_is_cleaned_throughout_and_again_when_it_changes(spar):
    spar.write("count.py", "import sys\nt = sys.stdin.buffer.read()\nprint(len(t), b'\\r' in t)\n")
    for lines in (300000, 300001):
        write_all(spar, "t", {"1.in": b"1\r\n" * lines, "1.ans": f"{2 * lines} False\n"})
        spar("run", "count.py", "--tests", "t", status=0)


def test_a_binary_test_is_left_alone(spar):
    write_all(spar, "t", {"1.in": b"\x00\r\n\x01", "1.ans": "4\n"})
    spar.write("size.py", "import sys\nprint(len(sys.stdin.buffer.read()))\n")
    spar("run", "size.py", "--tests", "t", status=0)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_tests_reach_the_solution_clean(spar, encoding):
    files = {"1.in": "\ufeff1 2\r\n3\r\n", "1.ans": "\ufeff1\r\n"}
    write_all(spar, "t", {name: text.encode(encoding) for name, text in files.items()})
    spar.write("exact.py", EXACT)
    spar("run", "exact.py", "--tests", "t", status=0)


@pytest.mark.parametrize("content", ["1\n".encode("utf-32"), b"\xff\xfe1"])
def test_what_only_starts_like_utf16_is_named(spar, content):
    write_all(spar, "t", {"1.in": content, "1.ans": "2\n"})
    done = spar("run", "a.py", "--tests", "t", status=2)
    assert "t/1.in" in done.stderr and "UTF-16" in done.stderr


@pytest.mark.parametrize("folder", ["", "tests/"])
def test_tests_come_from_a_zip(spar, folder):
    with zipfile.ZipFile(spar.folder / "Tests.ZIP", "w") as archive:
        archive.writestr(folder + "1.in", "4\r\n")
        archive.writestr(folder + "1.out", "8\r\n")
    assert verdicts(spar.json("run", "a.py", "--tests", "Tests.ZIP", status=0)) == [("1", "AC")]


def test_a_test_with_no_answer_needs_a_reference(spar):
    write_all(spar, "t", {"1.in": "3\n"})
    assert "has no answer" in spar("run", "a.py", "--tests", "t", status=2).stderr
    spar.write("other.py", WRONG_ON_3)
    report = spar.json("run", "other.py", "--tests", "t", "--reference", "a.py", status=1)
    assert verdicts(report) == [("1", "WA")]


def test_conventional_files_are_found_and_named(spar):
    write_all(spar, ".", {"checker.py": ACCEPTING, "tests/1.in": "1\n", "tests/1.ans": "7\n"})
    done = spar("run", "a.py", status=0)
    assert "found checker checker.py and 1 test in tests/" in flat(done.stderr)


def test_a_problem_given_in_flags_takes_nothing_from_the_folder(spar):
    write_all(spar, ".", {"checker.py": ACCEPTING, "tests/1.in": "1\n", "tests/1.ans": "7\n"})
    assert "not using checker.py" in spar("run", "a.py", "--tests", "tests", status=1).stderr


def test_stress_finds_its_generator_and_reference(spar):
    write_all(spar, ".", {"gen.py": "print(3)\n", "brute.py": RIGHT, "b.py": WRONG_ON_3})
    assert spar.json("stress", "b.py", "--games", 2, status=1)["failure"]["input"] == "3\n"


def test_two_candidates_are_named_and_a_flag_settles_it(spar):
    write_all(spar, ".", {"checker.py": ACCEPTING, "check.cpp": "", "1.in": "1\n", "1.out": "2\n"})
    done = spar("run", "a.py", status=2)
    assert "check.cpp and checker.py" in done.stderr and "--checker" in done.stderr
    spar("run", "a.py", "--checker", "checker.py", status=0)


def test_in_a_folder_for_a_whole_round_each_solution_gets_its_own_tests(spar):
    files = {"b.py": "", "a1.in": "1\n", "a1.out": "2\n", "b1.in": "x\n", "b1.out": "y\n"}
    write_all(spar, ".", {**files, "input.txt": "scratch"})
    assert verdicts(spar.json("run", "a.py", status=0)) == [("a1", "AC")]


def test_the_tests_of_problems_below_are_not_taken_for_this_ones(spar):
    write_all(spar, "testdata/other", {"spar.yaml": "", "data/1.in": "1\n", "data/1.ans": "2\n"})
    spar.write("1375", b"\x7fELF")
    assert "no tests" in spar("run", "a.py", status=2).stderr


def test_flags_override_the_manifest_whose_paths_are_its_own(spar):
    manifest = b"\xef\xbb\xbfversion: 1\r\ntests:\xc2\xa0cases\r\ntime-limit: 3\r\n"
    manifest += b"memory-limit: 99\r\nfloat-tolerance: 1e-2"
    write_all(spar, "p", {"spar.yaml": manifest, "cases/1.in": "1\n", "cases/1.ans": "2.001\n"})
    limits = spar.json("run", "a.py", "-p", "p", "--time-limit", "4", status=0)["limits"]
    assert (limits["time_s"], limits["memory_mib"]) == (4, 99)
    spar("run", "a.py", "-p", "p", "--float-tolerance", "1e-9", status=1)


def test_an_unknown_key_warns_with_a_suggestion(spar):
    write_all(spar, ".", {"spar.yaml": "version: 1\ntime_limit: 3\n", "1.in": "1", "1.ans": "2"})
    warning = flat(spar("run", "a.py", status=0).stderr)
    assert "spar.yaml:2" in warning and "did you mean 'time-limit'" in warning


BOMB = "a: &a [x, x]\n" + "".join(
    f"{name}: &{name} [{', '.join(['*' + last] * 9)}]\n"
    for last, name in zip("abcdefghi", "bcdefghij")
)
BROKEN_MANIFESTS = {
    "newer": ("version: 2\n", "spar.yaml:1: this spar reads version 1"),
    "unit": ("version: 1\ntime-limit: 2s\n", "spar.yaml:2: 'time-limit' should be a number"),
    "zero": ("time-limit: 0\n", "spar.yaml:1: 'time-limit' is 0, which is out of range"),
    "missing": ("name: a\nchecker: a.pyy\n", "spar.yaml:2: checker 'a.pyy' does not exist"),
    "choice": ("protocol: icpx\n", "did you mean 'icpc'"),
    "twice": ("name: a\nname: b\n", "spar.yaml:2: 'name' is given twice"),
    "syntax": ("name: a\n  b: c\n", "spar.yaml:2: this is not valid YAML"),
    "list": ("- a\n", "should hold keys with values"),
    "deep": ("a: " + "[" * 5000 + "]" * 5000, "nested over 32 deep"),
    "cycle": ("a: &a [*a]\n", "nested over 32 deep"),
    "aliases": (BOMB, "holds too much"),
    "huge": ("#" * 5000000, "over 4 MiB"),
    "utf16": ("version: 1\n".encode("utf-16"), "UTF-16"),
    "contradiction": ("processes: 2\n", "only to a CMS manager"),
}


@pytest.mark.parametrize("fault", BROKEN_MANIFESTS)
def test_a_broken_manifest_gets_its_cause_and_a_remedy(spar, fault):
    content, cause = BROKEN_MANIFESTS[fault]
    spar.write("spar.yaml", content)
    message = flat(spar("run", "a.py", status=2).stderr)
    assert cause in message and "help:" in message


def test_a_misnamed_manifest_is_not_ignored(spar):
    write_all(spar, ".", {"spar.yml": "time-limit: 1\n", "1.in": "1\n", "1.ans": "2\n"})
    assert "rename it to spar.yaml" in spar("run", "a.py", status=2).stderr


def test_a_mistyped_problem_gets_a_suggestion(spar):
    assert "did you mean 'threedice'" in spar("run", "a.py", "-p", "thredice", status=2).stderr


@pytest.mark.parametrize("heading", ["{}Copy\n", "{}\r\nCopy\r\n"])
def test_a_sample_pasted_with_its_heading_is_judged_without_it(spar, heading):
    spar.write("t/1.in", (heading.format("Input") + "3\n").encode())
    spar.write("t/1.ans", (heading.format("output") + "6\n").encode())
    spar.write("a.py", "print(2 * int(input()))")
    spar("run", "a.py", "--tests", "t/1.in", status=0)


@pytest.mark.parametrize("sources, own, foreign", [
    ("A.py A1.py A2.py", "A_1.in A_2.in", "A1_1.in A2_1.in"),
    ("A1.py A.py A2.py", "A1_1.in", "A_1.in A2_1.in"),
    ("A.py", "A_1.in big.in", "A2_1.in B_1.in"),
    ("1375F.py", "1375F_1.in 1375F2.in", "1375G_1.in"),
    ("1375.py 1376.py", "1375_1.in", "1376_1.in 1377_1.in"),
    ("two_sum.py two_pointers.py", "two_sum_1.in", "two_pointers_1.in"),
    ("abc300_a.py abc300_b.py", "abc300_a-sample-1.in", "abc300_b-sample-1.in"),
    ("A.py B.py", "sample-A.1.in", "sample-B.1.in"),
    ("A.py B.py", "tests/A/1.in", "tests/B/1.in"),
    ("A_slow.py A.py B.py", "A1.in", "B1.in"),
    ("1.py 2.py", "1.in 2.in", ""),
    ("c.py gen.py", "c1.in gen1.in", ""),
])
def test_similar_names_do_not_share_tests(spar, sources, own, foreign):
    (spar.folder / "a.py").unlink()
    write_all(spar, ".", dict.fromkeys(sources.split(), RIGHT))
    for names, answer in ((own, "2\n"), (foreign, "wrong\n")):
        for name in names.split():
            write_all(spar, ".", {name: "1\n", name[:-2] + "ans": answer})
    assert len(spar.json("run", sources.split()[0], status=0)["runs"]) == len(own.split())


def test_a_solution_with_no_tests_of_its_own_is_warned_that_it_gets_anothers(spar):
    write_all(spar, ".", {"b.py": "", "b1.in": "1\n", "b1.out": "2\n"})
    assert "named for another solution" in flat(spar("run", "a.py", status=0).stderr)


def test_build_products_and_templates_are_no_tests(spar):
    files = {"a.in": "1\n", "a.out": b"\x7fELF\2", "a.sol": "2\n", "Makefile.in": "all:\n"}
    write_all(spar, ".", {**files, "requirements.in": "numpy\n"})
    assert verdicts(spar.json("run", "a.py", status=0)) == [("a", "AC")]


def test_an_answer_that_the_solution_itself_names_is_warned_of(spar):
    write_all(spar, ".", {"input.txt": "1\n", "output.txt": "2\n"})
    spar.write("b.py", RIGHT + "\nLOCAL = 'output.txt'\n")
    assert "its own old output" in flat(spar("run", "b.py", status=0).stderr)
    assert "warning" not in spar("run", "a.py", status=0).stderr


@pytest.mark.parametrize("dot", ["", "."])
def test_cph_tests_are_found_for_their_own_source(spar, dot):
    def save(source, *tests):
        saved = {"name": "Local", "timeLimit": 3000, "memoryLimit": 512, "interactive": False,
                 "tests": [{"id": 7, "input": text, "output": answer} for text, answer in tests]}
        spar.write(f".cph/{dot}{source}_{'0f' * 16}.prob", json.dumps(saved))

    save("a.py", ("1", "2"), ("5\r\n", ""), ("3\n", "7\n"))
    save("a.py_b.py", ("x", "y"))
    report = spar.json("run", "a.py", "--memory-limit", 100, status=1)
    assert verdicts(report) == [("cph/1", "AC"), ("cph/3", "WA")]
    assert (report["limits"]["time_s"], report["limits"]["memory_mib"]) == (3, 100)
    spar.write(f".cph/{dot}a.py_{'0f' * 16}.prob", "{")
    assert ".cph/" in spar("run", "a.py", status=2).stderr


@pytest.mark.parametrize("start, item", [("a: [", "1,"), ("[", "1,"), ("", "- 1\n")])
def test_a_manifest_of_too_many_values_is_refused(spar, start, item):
    spar.write("spar.yaml", start + item * (4000000 // len(item)) + "]" * bool(start))
    assert "holds too much" in spar("run", "a.py", status=2).stderr
