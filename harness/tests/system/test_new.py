"""spar new."""

import pytest


@pytest.mark.parametrize("kind", [[], ["--static"]], ids=["interactive", "static"])
@pytest.mark.parametrize("language", [[], ["--language", "python"]], ids=["cpp", "python"])
def test_a_new_problem_passes_verify_and_the_commands_that_it_suggests(spar, kind, language):
    made = spar("new", "first", *kind, *language, status=0).stdout
    spar("verify", "first", "--strict", status=0)
    commands = [line.split()[1:] for line in made.splitlines() if line.startswith("  spar ")]
    assert [command[0] for command in commands] == ["run", "stress"]
    for command in commands:
        fewer_games = ["50" if word == "1000" else word for word in command]
        spar(*fewer_games, cwd=spar.folder / "first", status=0)


def test_a_problem_can_be_made_in_this_folder(spar):
    made = " ".join(spar("new", ".", status=0).stdout.split())
    assert " here. Next: spar run" in made


def test_nothing_is_written_if_one_file_is_in_the_way(spar):
    mine = spar.write("first/solution.cpp", "mine")
    assert "solution.cpp" in spar("new", "first", status=2).stderr
    assert list(mine.parent.iterdir()) == [mine]
    assert mine.read_text() == "mine"


def test_a_file_of_that_name_is_left_alone(spar):
    mine = spar.write("first", "mine")
    assert "first" in spar("new", "first", status=2).stderr
    assert mine.read_text() == "mine"


def test_an_odd_name_stays_text(spar):
    name = 'a: "b" #{é}'
    spar("new", name, "--language", "python", status=0)
    assert name in spar("verify", name, status=0).stdout
