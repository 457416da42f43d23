"""A flipped bit changes nothing in silence."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.storage.copies import copies
from companion.storage.database import FILE_NAME
from companion.testing import Night
from tests.rig import balloon
from tests.storage.bit_flips import BACKUP, outcome_of_a_flip, outcome_of_damage, play_an_evening
from tests.storage.evenings import games, sql, store


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    return play_an_evening(tmp_path_factory.mktemp("evening"), earlier=6)


@pytest.fixture
def folder(evening, tmp_path):
    return shutil.copytree(evening, tmp_path / "state")


def spoil(folder, old, new):
    data = (folder / FILE_NAME).read_bytes()
    assert old in data
    (folder / FILE_NAME).write_bytes(data.replace(old, new))


def test_seeded_flips_are_harmless_repaired_or_reported(evening, tmp_path):
    """The benchmark `keeping` makes a thousand."""
    outcomes = {outcome_of_a_flip(evening, tmp_path / str(seed), seed) for seed in range(80)}
    assert outcomes == {"harmless", "repaired", "reported"}


def plant(folder, change):
    """Make a change that the tables' NOT NULL would refuse, and leave them described as before."""
    with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as connection:
        run = connection.execute
        tables = run("SELECT sql, name FROM sqlite_master").fetchall()
        run("PRAGMA writable_schema = ON")
        run("UPDATE sqlite_master SET sql = replace(sql, 'NOT NULL', '')")
        run("PRAGMA writable_schema = RESET")
        assert run(change).rowcount
        run("PRAGMA writable_schema = ON")
        connection.executemany("UPDATE sqlite_master SET sql = ? WHERE name = ?", tables)


COLUMNS = {
    "games SET {} WHERE number = 10": "seed game started setup checkpoint on_table recency",
    "games SET {} WHERE number = 9": "seed game setup recency checksum",
    "moves SET {} WHERE number = 1 AND game > 8": "move",
    "memory SET {}": "value checksum",
    "numbers SET {} WHERE number = 9": "seed removed checksum",
}


@pytest.mark.parametrize("value", ["NULL", "0.5"])
@pytest.mark.parametrize(
    "change", [row.format(f"{name} = ?") for row in COLUMNS for name in COLUMNS[row].split()]
)
def test_a_value_whose_type_has_flipped_is_damage_like_any_other(evening, folder, change, value):
    plant(folder, f"UPDATE {change.replace('?', value)}")
    assert outcome_of_damage(evening, folder) in ("repaired", "reported")


def test_a_flipped_die_is_noticed_spoils_no_backup_and_comes_back(evening, folder, refusal):
    before = [path.read_bytes() for path in (folder / BACKUP, *copies(folder))]
    spoil(folder, b'"die":3', b'"die":2')
    assert "fails its checksum" in refusal("history", "--state-dir", folder)
    assert "is damaged" in refusal("backup", folder / BACKUP, "--state-dir", folder)
    assert "is damaged" in refusal("delete", 1, "--yes", "--state-dir", folder)
    assert [path.read_bytes() for path in (folder / BACKUP, *copies(folder))] == before
    assert Night(folder).status["faults"] == ["database"]
    assert games(folder) == games(evening)


def test_a_flipped_setting_comes_back(folder):
    spoil(folder, b'"table.sound":false', b'"table.soune":false')
    assert Night(folder).table.settings.table.sound is False


def test_a_flip_in_the_part_that_a_copy_has_costs_none_of_the_later_moves(tmp_path):
    night = Night(tmp_path, wish=balloon()).play_round(["Cy"], 2, ["Cy"]).restart()
    night.play_round(correct=["Di"]).daemon.close()
    spoil(tmp_path, b'"value":2', b'"value":3')
    assert Night(tmp_path).wait(0.1).game == night.game


def test_a_game_that_comes_back_shorter_is_reported(tmp_path):
    night = Night(tmp_path, wish=balloon()).play_round(["Cy"], 1, ["Cy"]).restart()
    night.play_round(value=2, correct=["Di"]).daemon.close()
    spoil(tmp_path, b'"value":2', b'"value":3')
    night = Night(tmp_path).wait(0.1)
    assert (night.game["round"], night.status["faults"]) == (2, ["database", "loss"])
    assert "a game may be lost" in night.text


@pytest.fixture
def bereft(folder):
    """The game in play, which no copy has, is damaged, and the box has repaired what it can."""
    spoil(folder, b'"seconds":30', b'"seconds":20')
    return Night(folder).wait(0.1)


def test_a_game_that_no_copy_has_is_reported_until_a_backup_brings_it_back(
    evening, bereft, run, refusal, caplog
):
    folder = bereft.folder
    assert "Damage has cost 1 game" in bereft.power_cut().choose("History").text
    run(folder, "history")
    assert "game 10 was damaged" in caplog.text
    assert "1 game that this box lacks" in refusal("backup", folder / BACKUP, "--state-dir", folder)
    run(folder, "import", folder / BACKUP)
    assert games(folder) == games(evening)
    assert "Damage" not in bereft.power_cut().choose("History").text


def test_a_lost_game_can_be_given_up(bereft, run):
    run(bereft.folder, "delete", 10, "--yes")
    assert "Damage" not in bereft.power_cut().choose("History").text


def test_a_wrong_letter_in_the_description_of_a_table_costs_no_game(evening, folder):
    spoil(folder, b"CREATE TABLE games", b"CREATE TABLD games")
    assert Night(folder).wait(0.1).status["faults"] == ["database"]
    assert games(folder) == games(evening)


def test_a_spoiled_backup_gives_only_its_sound_games(folder, tmp_path, run, refusal):
    spoil(folder, b'"seconds":30', b'"seconds":20')
    new, file = tmp_path / "new", folder / FILE_NAME
    assert "--damaged" in refusal("import", file, "--state-dir", new)
    assert "Damaged, and left out: 1 game." in run(new, "import", "--damaged", file)
    assert len(json.loads(run(new, "history", "--json"))) == 9


def test_a_deletion_that_an_import_took_back_does_not_excuse_a_later_loss(run, refusal, tmp_path):
    path, file = store(tmp_path / "box", [100, 101]), tmp_path / "backup"
    run(path.parent, "backup", file)
    run(path.parent, "delete", 1, "--yes")
    run(path.parent, "import", file)
    for copy in copies(path.parent):
        copy.unlink()
    sql(path.parent, "UPDATE games SET started = 1 WHERE number = 1")
    Night(path.parent).daemon.close()
    assert "1 game that this box lacks" in refusal("backup", file, "--state-dir", path.parent)
