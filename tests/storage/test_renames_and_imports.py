"""A renamed person stays one person, whichever backup comes back."""

import json

import pytest

from companion.table.seats import roster
from companion.testing import Night
from tests.rig import balloon


@pytest.fixture
def people(run):
    """Everybody whom the games or the box's memory know, apart from Ann and Cy."""

    def people(folder):
        table = Night(folder).table
        played = {each["name"] for each in json.loads(run(folder, "stats", "--json"))["players"]}
        return {*played, *roster(table), *table.memory.seats.values()} - {"Ann", "Cy"}

    return people


def play(folder, name, seed):
    night = Night(folder, wish=balloon(["Ann", name, "Cy"], seconds=seed), seed=seed)
    night.play_round(correct=[name]).dial(1).choose("Finish now", "Yes").daemon.close()


@pytest.fixture
def box(run, tmp_path):
    """Bne has played twice before the backup `early`, and as Ben once more before `late`."""
    box = tmp_path / "box"
    play(box, "Bne", 11)
    play(box, "Bne", 12)
    run(box, "backup", tmp_path / "early")
    run(box, "rename", "Bne", "Ben", "--yes")
    play(box, "Ben", 13)
    run(box, "backup", tmp_path / "late")
    return box


@pytest.mark.parametrize("deleted", [(), (1,), (1, 2)])
def test_an_older_backup_does_not_bring_the_old_name_back(box, run, people, tmp_path, deleted):
    for number in deleted:
        run(box, "delete", number, "--yes")
    run(box, "import", tmp_path / "early")
    assert people(box) == {"Ben"}


@pytest.mark.parametrize("files", [("early", "late"), ("late", "early")])
def test_nor_on_a_new_card_in_either_order(box, run, people, tmp_path, files):
    for file in files:
        run(tmp_path / "new", "import", tmp_path / file)
    assert people(tmp_path / "new") == {"Ben"}


def test_an_import_that_renames_somebody_says_so(box, run, tmp_path):
    run(tmp_path / "new", "import", tmp_path / "early")
    assert "Bne is now Ben, as in that file." in run(tmp_path / "new", "import", tmp_path / "late")


def test_a_rename_that_was_taken_back_stays_so(box, run, people, tmp_path):
    run(box, "rename", "Ben", "Bne", "--yes")
    for file in ("late", "early"):
        run(box, "import", tmp_path / file)
    assert people(box) == {"Bne"}


def test_somebody_who_has_taken_the_old_name_since_keeps_it(box, run, people, tmp_path):
    play(box, "Bne", 14)
    run(box, "backup", tmp_path / "latest")
    run(box, "delete", 4, "--yes")
    for folder in (box, tmp_path / "new", tmp_path / "new"):
        run(folder, "import", tmp_path / "latest")
        assert people(folder) == {"Ben", "Bne"}


def test_a_stranger_of_the_old_name_is_left_alone_on_either_box(box, run, people, tmp_path):
    play(friend := tmp_path / "friend", "Bne", 20)
    run(friend, "backup", tmp_path / "friend's")
    run(box, "import", tmp_path / "friend's")
    run(friend, "import", tmp_path / "late")
    assert people(box) == people(friend) == {"Ben", "Bne"}
