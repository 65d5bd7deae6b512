"""Each folder of the harness uses only those before it."""

import re

from conftest import ROOT

LAYERS = """model os keeper process transcript protocol match verdict compare toolchain problem
    judge search report workflow cli""".split()


def test_folders_depend_one_way():
    includes = [
        (path, layer, used)
        for layer in LAYERS
        for path in (ROOT / "harness" / layer).rglob("*.[ch]pp")
        for used in re.findall(r'#include "(\w+)/', path.read_text())
    ]
    assert includes
    rank = LAYERS.index
    assert [(path, used) for path, layer, used in includes if rank(used) > rank(layer)] == []
