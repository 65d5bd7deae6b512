"""A solution's own randomness is recorded with its game, and restored by replay."""

import shutil

import pytest
from packages import flat, write_all

# Each prints one of very many numbers, and so always loses.
GAMBLERS = {
    "a.py": "import random, time\nprint(random.getrandbits(60), int(time.time()), hash('a'))\n",
    "a.c": """
        #include <stdio.h>
        #include <stdlib.h>
        #include <time.h>
        int main(void) { srand(time(0)); printf("%d\\n", rand()); }
        """,
}
COIN = "import random\nprint(int(random.random() < 0.25))\n"


@pytest.fixture(autouse=True)
def one_test(spar):
    write_all(spar, "t", {"1.in": "\n", "1.ans": "0\n"})


@pytest.mark.parametrize("name", GAMBLERS)
def test_every_replay_sees_the_same_randomness(spar, name):
    spar.write(name, GAMBLERS[name])
    lost = spar.json("run", name, "--tests", "t", "--seed", 1, status=1)["runs"][0]
    other = spar.json("run", name, "--tests", "t", "--seed", 2, "--transcripts", "o")["runs"][0]
    assert other["mismatch"] != lost["mismatch"]
    assert spar.json("replay", lost["transcript"], status=1)["divergence"] is None
    live = spar.json("replay", lost["transcript"], "--live", status=1)["runs"][0]
    assert live["mismatch"] == lost["mismatch"]
    assert spar.json(*lost["repeat"].split()[1:])["runs"][0]["mismatch"] == lost["mismatch"]


def test_the_debugger_sees_it_too(spar):
    spar.write("a.c", GAMBLERS["a.c"])
    lost = spar.json("run", "a.c", "--tests", "t", status=1)["runs"][0]
    session = spar("replay", lost["transcript"], "--debug", input="run\nquit\n")
    assert lost["mismatch"]["received"] + "\n" in session.stdout


def test_a_program_that_takes_no_seed_is_said_to(spar):
    shutil.copy("/bin/true", spar.folder / "plain")
    lost = spar.json("run", "plain", "--tests", "t", status=1)["runs"][0]
    assert "seed is not restored" in flat(spar("replay", lost["transcript"], "--live").stderr)


def test_repeat_gives_a_failure_rate_and_a_loss_that_replays(spar):
    spar.write("coin.py", COIN)
    flags = ("run", "coin.py", "--tests", "t", "--repeat", 80, "--seed", 1, "--warm")
    (run,) = spar.json(*flags, status=1)["runs"]
    assert run["repeats"] == 80 and 8 <= run["failures"] <= 35
    assert spar.json(*flags)["runs"][0]["failures"] == run["failures"]
    spar("replay", run["transcript"], "--live", status=1)
