"""Follows docs/guide-setter.md, with its files and its commands."""

import re
import shlex

from conftest import ROOT
from packages import findings, solutions

GUIDE = (ROOT / "docs" / "guide-setter.md").read_text()


def test_the_guide_goes_from_nothing_to_a_zip(spar):
    for name, text in re.findall(r"`([\w./]+)`:\n\n```\w+\n(.*?)```", GUIDE, re.S):
        spar.write(name, text)
    first, stress, keep, one, whole, export, again = (
        shlex.split(line) for line in re.findall(r"^spar (\w+ .*)", "".join(
            re.findall(r"```sh\n(.*?)```", GUIDE, re.S)), re.M))

    [hole] = findings(spar.json(*first, status=1))
    assert f"{hole['file']}:{hole['line']}: {hole['message']}" in GUIDE
    spar(*stress, status=1)
    spar(*keep, status=0)
    assert (spar.folder / "data/small/apart.in").read_text().startswith("3\n")
    spar(*one, status=0)
    assert "suggested limit" in spar(*whole, status=0).stdout
    spar(*export, status=0)
    assert solutions(spar.json(*again, status=0), "score") == {
        "accepted/count.py": 100, "partially_accepted/loops.py": 30, "wrong_answer/runs.py": 0}
