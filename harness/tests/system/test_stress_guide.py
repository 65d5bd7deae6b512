"""Follows docs/guide-stress.md, with its files and its commands."""

import re
import shlex

from conftest import ROOT

GUIDE = (ROOT / "docs" / "guide-stress.md").read_text()


def test_the_guide_finds_the_bug_and_confirms_the_fix(spar):
    files = dict(re.findall(r"`([\w.]+)`:\n\n```\w+\n(.*?)```", GUIDE, re.S))
    for name, text in files.items():
        spar.write(name, text)
    find, check, prove, edit = (shlex.split(line) for line in re.findall(r"sh\nspar (.*)", GUIDE))

    failure = spar.json(*find, status=1)["failure"]
    assert failure["input"] == "1\n-100\n"
    assert failure["message"] in GUIDE

    spar.write("a.cpp", files["a.cpp"].replace("best = 0", "best = -100"))
    assert spar.json(*check, status=0)["search"]["saved_tried"] == 1
    assert spar.json(*prove, status=0)["games"] == 3 + 3**2 + 3**3

    spar.write("a.cpp", files["a.cpp"])
    assert spar.json(*edit, status=1)["failure"]["input"] == "1\n-1\n"
