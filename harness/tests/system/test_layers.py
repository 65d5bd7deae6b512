"""Each folder of the harness uses only those before it, and stays small enough to read."""

import re

from conftest import ROOT

HARNESS = ROOT / "harness"
LAYERS = """text model os keeper process transcript protocol match verdict compare explain
    toolchain problem judge search results report session commands cli""".split()


def includes():
    found = [
        (path.relative_to(HARNESS).parts, used.split("/"))
        for layer in LAYERS
        for path in (HARNESS / layer).rglob("*.[ch]pp")
        for used in re.findall(r'#include "(\w+/[^"]+)"', path.read_text())
    ]
    assert found
    return found


def test_folders_depend_one_way():
    rank = LAYERS.index
    assert [(path, used) for path, used in includes() if rank(used[0]) > rank(path[0])] == []


def test_commands_do_not_use_each_other():
    between = [(path, used) for path, used in includes() if path[0] == used[0] == "commands"]
    assert [(path, used) for path, used in between if path[1] != used[1]] == []


def test_what_commands_share_renders_nothing():
    assert [path for path, used in includes() if (path[0], used[0]) == ("session", "report")] == []


def test_no_folder_is_crowded():
    folders = {source.parent for layer in LAYERS for source in (HARNESS / layer).rglob("*.cpp")}
    assert [folder for folder in folders if len(list(folder.glob("*.cpp"))) > 25] == []
