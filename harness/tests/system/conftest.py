"""Runs the real spar in an empty folder, as a user would."""

import json
import os
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("SPAR_BUILD", ROOT / "build"))
FIXTURES = ROOT / "harness" / "tests" / "fixtures"


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"{tool} is not installed")


class Spar:
    def __init__(self, folder):
        self.folder = folder
        self.path = BUILD / "spar"
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("GITHUB_")}
        # One compile cache for all tests, and never the user's own.
        self.env["XDG_CACHE_HOME"] = os.environ.get("SPAR_TEST_CACHE", str(BUILD / "test-cache"))
        self.env["XDG_CONFIG_HOME"] = str(folder / ".config")
        self.env["SPAR_NO_PCH"] = "1"

    def write(self, name, content):
        """Text is dedented; bytes are written as they are."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        path.write_bytes(content)
        return path

    def command(self, *args):
        return [str(self.path), *map(str, args)]

    def __call__(self, *args, status=None, input="", env=None, cwd=None, timeout=600):
        done = subprocess.run(
            self.command(*args),
            cwd=cwd or self.folder,
            env={**self.env, **(env or {})},
            input=input,
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
        )
        if status is not None:
            assert done.returncode == status, done.stdout + done.stderr
        return done

    def json(self, *args, **options):
        done = self(*args, "--json", "-", **options)
        assert done.stdout, done.stderr
        return json.loads(done.stdout)


@pytest.fixture
def spar(tmp_path):
    return Spar(tmp_path)
