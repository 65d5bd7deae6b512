"""The README's commands print what it shows, and no page links to a missing one."""

import re
import shlex

import pytest
from conftest import ROOT

BLOCKS = re.findall(r"```console\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
SHOWN = [example.splitlines() for block in BLOCKS for example in block.split("$ build/spar ")[1:]]


def test_the_readme_shows_commands():
    assert len(SHOWN) >= 5


@pytest.mark.parametrize("example", SHOWN, ids=lambda example: example[0])
def test_a_command_prints_what_the_readme_shows(spar, example):
    command, *shown = example
    (spar.folder / "solutions").symlink_to(ROOT / "solutions")
    printed = spar(*shlex.split(command)).stdout
    for stretch in "\n".join(shown).split("\n...\n"):
        assert stretch in printed


def test_links_between_pages_lead_somewhere():
    links = [
        (page, target)
        for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    ]
    assert links
    assert [link for link in links if not (link[0].parent / link[1]).exists()] == []
