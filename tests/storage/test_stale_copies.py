"""Nobody writes from a stale copy, and no number passes to another game."""

import json

import pytest

from companion.testing import Night
from tests.rig import balloon
from tests.storage.evenings import games, store, zero_page


@pytest.fixture
def played_on(run, tmp_path):
    """The players have quit after one round, and a backup from a second box has two more."""
    first, second, file = tmp_path / "first", tmp_path / "second", tmp_path / "backup"
    night = Night(first, wish=balloon()).play_round(correct=["Ben"]).dial(1).choose("Quit", "Yes")
    run(first, "backup", file)
    run(second, "import", file)
    other = Night(second).choose("Continue").play_round(correct=["Cy"]).play_round(correct=["Di"])
    run(second, "backup", file)
    return night, other, file


@pytest.mark.parametrize("seconds", [0, 3], ids=["before the box hears of it", "after"])
def test_imported_rounds_stand_when_the_game_is_continued(played_on, run, seconds):
    night, other, file = played_on
    assert "Brought up to date: 1 game." in run(night.folder, "import", file)
    assert night.wait(seconds).choose("Continue").wait(0.1).game == other.game
    assert [match.summary() for match in night.stored] == [other.game]


def test_a_game_that_was_finished_elsewhere_is_no_longer_offered(played_on, run):
    night, other, file = played_on
    run(other.play_round().folder, "backup", file)
    run(night.folder, "import", file)
    assert "Continue" not in night.wait(3).text


def test_a_table_that_has_played_on_meanwhile_keeps_both_games(played_on, run):
    night, other, file = played_on
    night.disk.slow = True
    night.choose("Continue").flip().press("Ann")
    run(night.folder, "import", file)
    night.disk.slow = False
    night.disk.finish()
    night.press("Di").let_sand_run_out().score(2, ["Ann"])
    assert [match.summary() for match in night.stored] == [night.game, other.game]


def test_a_backup_does_not_replace_one_that_has_more_of_a_game(played_on, refusal):
    night, _, file = played_on
    assert "has less of" in refusal("backup", file, "--state-dir", night.folder)


def test_the_number_of_a_deleted_game_is_not_used_again(run, refusal, tmp_path):
    store(tmp_path, [100, 101])
    run(tmp_path, "delete", 2, "--yes")
    store(tmp_path, [102])
    assert "no game 2" in refusal("delete", 2, "--yes", "--state-dir", tmp_path)
    assert list(games(tmp_path)) == [3, 1]


def test_nor_by_an_import_after_a_repair_or_on_a_new_card(run, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    path = store(old, [100, 101])
    run(old, "delete", 2, "--yes")
    zero_page(path, 2)
    Night(old).daemon.close()
    run(old, "backup", tmp_path / "backup")
    run(new, "import", tmp_path / "backup")
    for folder in (old, new):
        run(folder, "import", store(tmp_path / f"{folder.name}'s friend", [200, 201]))
        assert sorted(games(folder)) == [1, 3, 4]


def test_a_game_in_which_nobody_moved_uses_up_no_number(night):
    assert list(games(night.restart(balloon(seconds=30)).play_round().folder)) == [1]


def test_a_deleted_game_that_a_backup_brings_back_has_its_own_number(run, tmp_path):
    store(tmp_path, [100, 101])
    before = games(tmp_path)
    run(tmp_path, "backup", tmp_path / "backup")
    run(tmp_path, "delete", 2, "--yes")
    run(tmp_path, "import", tmp_path / "backup")
    assert games(tmp_path) == before


def test_a_game_is_not_deleted_if_it_has_gone_on_since_it_was_listed(played_on, run, refusal):
    night, _, file = played_on

    def flags():
        (game,) = json.loads(run(night.folder, "history", "--json"))
        return "delete", 1, "--yes", "--if-version", game["version"]

    stale = flags()
    run(night.folder, "import", file)
    assert "has changed" in refusal(*stale, "--state-dir", night.folder)
    assert run(night.folder, *flags()) == "Game 1 is deleted.\n"
