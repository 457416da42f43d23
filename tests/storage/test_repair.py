"""Damage of every kind, and what is no damage."""

import os
import shutil
from random import Random

import pytest

from companion.games.balloon import rules
from companion.storage import repair
from companion.storage.copies import copies
from companion.storage.database import FILE_NAME
from companion.testing import Night
from tests.rig import OK, balloon
from tests.storage.bit_flips import finish, play_an_evening
from tests.storage.evenings import MOVES, PAGE, games, rewrite, sql, store, zero_page


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    return play_an_evening(tmp_path_factory.mktemp("evening"), earlier=60)


def after(evening, folder, damage):
    shutil.copytree(evening, folder)
    damage(folder / FILE_NAME)
    night = Night(folder).wait(0.1)
    night.daemon.close()
    return night


def finished(folder):
    return {number: match for number, match in games(folder).items() if match.state.over}


def test_damage_at_every_page_and_every_truncation_loses_no_finished_game(evening, tmp_path):
    whole, luck, kept = (evening / FILE_NAME).read_bytes(), Random(1), finished(evening)
    spoiled = [whole[:size] for size in (0, 1, 99)]
    for at in range(0, len(whole), PAGE):
        spoiled += [
            whole[:at] + page + whole[at + PAGE :] for page in (bytes(PAGE), luck.randbytes(PAGE))
        ]
        spoiled += [whole[:at], whole[: at + luck.randrange(PAGE // 2)]]
    assert (len(kept), len(spoiled) > 50) == (63, True)
    for number, data in enumerate(spoiled):
        night = after(evening, tmp_path / str(number), lambda path, d=data: path.write_bytes(d))
        assert finished(night.folder) == kept, number
        assert Night(night.folder).table.settings.table.sound is False, number


@pytest.mark.parametrize("page", [2, 5])
def test_the_damaged_file_is_kept_as_it_was_and_the_box_says_so_once(evening, tmp_path, page):
    night = after(evening, tmp_path / "a", lambda path: zero_page(path, page))
    zero_page(shutil.copy(evening / FILE_NAME, tmp_path / "damaged"), page)
    assert (night.folder / "damaged-1.sqlite3").read_bytes() == (tmp_path / "damaged").read_bytes()
    assert (night.status["faults"], night.after_a_power_cut().status["faults"]) == (
        ["database", "loss"],  # the game in play was in no copy
        [],
    )


@pytest.mark.parametrize("bit", range(32))
def test_a_flipped_bit_in_the_format_number_costs_not_even_the_game_in_play(evening, tmp_path, bit):
    def flip(path):
        data = bytearray(path.read_bytes())
        data[60 + bit // 8] ^= 1 << bit % 8
        path.write_bytes(data)

    night = after(evening, tmp_path / "a", flip)
    assert (games(night.folder), night.scores["Di"]) == (games(evening), 1)


def test_what_is_newer_than_the_copy_comes_from_the_damaged_file(tmp_path):
    store(tmp_path, range(100, 400))
    path = store(tmp_path, range(400, 410), copy=False)
    kept = games(tmp_path)
    zero_page(path, path.stat().st_size // PAGE // 2)
    assert games(Night(tmp_path).folder) == kept


def test_with_no_copy_yet_it_keeps_what_can_be_read(tmp_path):
    path = store(tmp_path, range(100, 400), copy=False)
    zero_page(path, path.stat().st_size // PAGE // 2)
    assert 250 <= sum(match.moves == MOVES for match in Night(tmp_path).stored) < 300


def test_damaged_copies_are_stepped_over(tmp_path):
    for first in (100, 110, 120):
        path = store(tmp_path, range(first, first + 10))
    kept = games(tmp_path)
    newest, middle, _ = copies(tmp_path)
    for damaged, page in ((path, 1), (newest, 3), (middle, 1)):
        zero_page(damaged, page)
    assert games(Night(tmp_path).folder) == kept


def test_half_a_copy_from_before_a_power_cut_is_not_taken_for_damage(tmp_path):
    """After a boot, the box may well have the same process number again."""
    store(tmp_path, range(100, 110), copy=False)
    (tmp_path / f"copy-1.sqlite3.{os.getpid()}.tmp").write_bytes(bytes(3 * PAGE))
    assert Night(tmp_path).wait(0.1).status["faults"] == []
    assert [path.name for path in tmp_path.glob("[cd]*")] == ["copy-1.sqlite3"]


def test_an_old_copy_that_a_power_cut_spared_goes_at_the_next_start(tmp_path):
    for first in (100, 110, 120, 130):
        store(tmp_path, range(first, first + 10))
    kept = copies(tmp_path)
    shutil.copy(kept[-1], tmp_path / "copy-1.sqlite3")
    assert len(copies(tmp_path)) == 4
    Night(tmp_path).wait(0.1)
    assert copies(tmp_path) == kept


def test_a_deleted_database_comes_back_and_pushes_no_copy_out(tmp_path):
    store(tmp_path, range(100, 110)).unlink()
    assert len(Night(tmp_path).stored) == 10


def test_a_repair_brings_back_no_deleted_game_and_no_old_name(tmp_path, companion):
    path = store(tmp_path, range(100, 110))
    companion("delete", 3, "--yes", "--state-dir", tmp_path)
    companion("rename", "Ben", "Bo", "--yes", "--state-dir", tmp_path)
    kept = games(tmp_path)
    zero_page(path, 2)
    assert (games(Night(tmp_path).folder), len(kept)) == (kept, 9)


def test_it_is_ready_at_once_says_so_and_saves_while_it_repairs(tmp_path, monkeypatch, refusal):
    zero_page(store(tmp_path, range(100, 110), memory={"changes": {"balloon.seconds": 45}}), 1)
    with monkeypatch.context() as slow:
        slow.setattr(repair, "rebuild", lambda folder: 1 / 0)  # it does not get to its end
        night = Night(tmp_path).wait(0.1)
        assert night.status["faults"] == ["database", "repair"]
        assert "Repairing the saved games" in night.text
        assert "being repaired" in night.choose("History").text.replace("\n", " ")
        assert "awaits its repair" in refusal("history", "--state-dir", tmp_path)
        night = night.power_cut(balloon()).play_round(["Cy"], 1, ["Cy"]).power_cut()
        assert (night.scores["Cy"], night.table.game.setup.seconds) == (3, 45)
    night.wait(31).play_round(correct=["Di"])
    assert night.status["faults"] == ["database", "loss"]  # nothing at all could be read of it
    assert list(games(tmp_path)) == [*range(11, 0, -1)]
    assert night.after_a_power_cut().game == night.game


def test_the_game_on_the_table_outlives_damage_that_reaches_all_of_it(tmp_path):
    night = Night(tmp_path, wish=balloon()).play_round(["Cy"], 1, ["Cy"])
    night.store.close()
    zero_page(night.store.path, 1)
    assert night.wait(3).after_a_power_cut().scores["Cy"] == 3


def test_a_copy_is_made_after_each_finished_game_and_at_a_start_that_finds_none_current(night):
    def newest():
        return copies(night.folder)[0].name

    for _ in range(4):
        before = newest()
        assert before != (finish(night) and newest())
        night.press(OK).choose("Rematch")
    started = night.after_a_power_cut() and newest()
    assert (night.after_a_power_cut() and newest(), len(copies(night.folder))) == (started, 3)
    zero_page(copies(night.folder)[0], 4)
    assert started != (night.after_a_power_cut() and newest())


def test_the_file_alone_holds_a_game_as_soon_as_it_is_finished(night, tmp_path_factory):
    night.backups.slow = True
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    shutil.copy(finish(night).store.path, elsewhere)
    assert games(elsewhere)[1].summary() == night.game


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE games SET game = 'chess' WHERE number = 3",
        """UPDATE moves SET move = '{"move":"juggle"}' WHERE game = 3 AND number = 4""",
        "UPDATE moves SET move = '{garbage' WHERE game = 3 AND number = 4",
        "UPDATE games SET setup = '{}' WHERE number = 3",
    ],
)
def test_a_game_that_cannot_be_replayed_is_left_out_and_left_alone(
    tmp_path, companion, refusal, caplog, change
):
    def rows():
        return [
            sql(tmp_path, f"SELECT * FROM {where} = 3")
            for where in ("games WHERE number", "moves WHERE game")
        ]

    path = store(tmp_path, range(100, 103), copy=False)
    rewrite(tmp_path, change)
    rewrite(tmp_path, "UPDATE games SET on_table = 1")
    before, night = rows(), Night(tmp_path)
    assert (night.screen, night.status["faults"]) == ("home", [])
    assert "1 game cannot be shown" in night.choose("History").text
    assert "★ Ben" in night.press(OK).text
    finish(night.restart(balloon(seconds=9))).daemon.close()
    assert "cannot be replayed" in refusal("export", 3, "--state-dir", tmp_path)
    assert len(companion("history", "--state-dir", tmp_path)[1].splitlines()) == 1 + 3
    assert ("game 3 cannot be replayed" in caplog.text, list(tmp_path.glob("damaged*"))) == (
        True,
        [],
    )
    zero_page(path, 2)
    Night(tmp_path)
    assert rows() == before


def test_a_bug_in_the_rules_cuts_no_game_short_even_in_a_repair(evening, tmp_path, monkeypatch):
    with monkeypatch.context() as bug:
        bug.setattr(rules.State, "_next", lambda *_: None.score)
        assert after(evening, tmp_path / "whole", lambda path: None).status["faults"] == []
        after(evening, tmp_path / "damaged", lambda path: zero_page(path, 3))
    assert games(tmp_path / "whole") == games(tmp_path / "damaged") == games(evening)


def test_one_unknown_remembered_setting_or_name_resets_no_other(tmp_path):
    changes = {
        "ring.sparkle": 1,
        "quiz.rounds": 3,
        "x": 0,
        "ring.brightness": 999,
        "table.sound": False,
    }
    memory = {"changes": changes, "roster": ["Zoë", "", "Spieler 2"], "seats": {1: "Al", 9: "X"}}
    store(tmp_path, [], memory=memory | {"new": 1})
    memory = Night(tmp_path).table.memory
    assert (memory.changes, memory.roster, memory.seats) == (
        {"table.sound": False, "quiz.rounds": 3},  # the quiz may be installed again
        ("Zoë",),
        {1: "Al"},
    )
