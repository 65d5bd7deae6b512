"""The installed tree, and what is made from the option table."""

import gzip
import os
import re
import shutil
import subprocess

import pytest
from conftest import BUILD, ROOT


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=True, **options)
    assert done.stderr == ""
    return done.stdout


def need(command):
    if not shutil.which(command):
        pytest.skip(f"{command} is not installed")


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Moved after installing, so that no recorded path can help it."""
    folder = tmp_path_factory.mktemp("install")
    output_of("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved here")


def test_the_command_reference_is_current(spar):
    remedy = "run: build/spar manual markdown > docs/commands.md"
    assert spar("manual", "markdown").stdout == (ROOT / "docs/commands.md").read_text(), remedy


def test_an_install_stands_alone(spar, prefix):
    for path in prefix.rglob("*"):
        assert prefix in path.resolve().parents
    spar.path = prefix / "bin/spar"
    solution = prefix / "lib/spar/share/solutions/integergame/accepted/three_turns.py"
    spar("run", solution, "-p", "integergame", "--test", "sample", status=0)
    spar("new", "fresh", "--language", "python", status=0)
    spar("verify", "fresh", status=0)


def test_the_man_page_has_every_flag_of_every_command(spar, prefix):
    need("man")
    page = gzip.decompress((prefix / "share/man/man1/spar.1.gz").read_bytes()).decode()
    text = output_of("man", "--warnings", "-l", "-", input=page, env={**os.environ, "LC_ALL": "C"})
    commands = re.findall(r"^  (\w+)  ", spar("--help").stdout, re.MULTILINE)
    assert "doctor" in commands
    for command in commands:
        assert f"spar {command}" in text
        for flag in re.findall(r"--[a-z-]+", spar(command, "--help-all").stdout):
            assert flag in text


TYPED = [
    ("spar str", "stress"),
    ("spar run --time-l", "--time-limit"),
    ("spar run --protocol ic", "icpc"),
    ("spar run -p three", "threedice"),
    ("spar run --checker my_c", "my_checker.cpp"),
    ("spar stress my_c", "my_checker.cpp"),
]


@pytest.mark.parametrize("typed, offered", TYPED)
def test_bash_completes(spar, prefix, typed, offered):
    spar.write("my_checker.cpp", "")
    script = 'source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _spar; echo "${COMPREPLY[@]}"'
    file = prefix / "share/bash-completion/completions/spar"
    assert output_of("bash", "-c", script, file, *typed.split(), cwd=spar.folder) == offered + "\n"


@pytest.mark.parametrize("typed, offered", TYPED)
def test_fish_completes(spar, prefix, typed, offered):
    need("fish")
    spar.write("my_checker.cpp", "")
    script = "source $argv[1]; complete -C $argv[2]"
    file = prefix / "share/fish/vendor_completions.d/spar.fish"
    text = output_of("fish", "--no-config", "-c", script, file, typed, cwd=spar.folder)
    assert text.split()[0] == offered


# zsh completes only at a terminal. The typed command is a function that prints its last argument.
ZSH_AT_A_TERMINAL = r"""
zmodload zsh/zpty
zpty shell zsh -f
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D"
zpty -w shell 'spar() { print "got:${@[-1]}:end" }'
shift
for typed; do
    zpty -w shell "$typed"$'\t'
    zpty -r shell text '*got:[^$]*:end*'
    print -r -- $text
done
zpty -d shell
"""


def test_zsh_completes(spar, prefix):
    need("zsh")
    spar.write("my_checker.cpp", "")
    typed, offered = zip(*TYPED)
    functions = prefix / "share/zsh/site-functions"
    command = ["zsh", "-f", "-c", ZSH_AT_A_TERMINAL, "zsh", functions, *typed]
    text = output_of(*command, cwd=spar.folder, timeout=120)
    assert tuple(re.findall(r"got:([^$\s]*?)=?:end", text)) == offered
