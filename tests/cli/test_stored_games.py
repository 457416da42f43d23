"""backup, import, rename and delete."""

import io
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from companion.daemon.status import StatusServer
from companion.storage.database import FILE_NAME, FORMAT
from companion.storage.sealed_rows import checksum
from companion.table.opening import Wish
from companion.testing import Night
from tests.rig import BACK, FOUR, GOLD, OK, balloon, race
from tests.storage.evenings import PAGE, games, sql, store, zero_page

SAVED = Path(__file__).parents[1] / "storage/saved"


def everything(folder):
    return [sql(folder, f"SELECT * FROM {table}") for table in ("games", "moves", "memory")]


def test_moving_to_a_new_card(run, night, tmp_path_factory):
    new, file = tmp_path_factory.mktemp("card") / "state", tmp_path_factory.mktemp("stick") / "b"
    night.dial(1).choose("Settings", "Sound", "Done").press(BACK).play_round(correct=["Ben"])
    night = night.restart(race(FOUR[:2])).press(*[OK] * 7)
    assert "holds 2 games" in run(night.folder, "backup", file)  # while it runs
    assert list(file.parent.iterdir()) == [file]
    assert run(new, "import", file) == "Added 2 games.\n"
    assert run(new, "history", "--json") == run(night.folder, "history", "--json")
    before = everything(new)
    assert run(new, "import", file) == "Added 0 games.\nHere already: 2 games.\n"
    assert (everything(new), list(file.parent.iterdir())) == (before, [file])
    moved = Night(new)
    assert moved.table.memory == night.table.memory
    assert moved.choose("Continue").game == night.game


def test_a_newer_backup_brings_a_game_up_to_date_and_an_older_one_cuts_none_short(
    run, night, tmp_path
):
    other, early, late = tmp_path / "other", tmp_path / "early", tmp_path / "late"
    run(night.play_round().folder, "backup", early)
    run(night.play_round().folder, "backup", late)
    said = [run(other, "import", file).splitlines()[-1] for file in (early, late, early)]
    assert said == ["Added 1 game.", "Brought up to date: 1 game.", "Here already: 1 game."]
    assert games(other) == games(night.folder)


def test_a_game_is_known_again_after_a_rename(run, night, tmp_path):
    other, early, late, record = (tmp_path / name for name in ("other", "early", "late", "record"))
    run(night.play_round(correct=["Ben"]).folder, "backup", early)
    record.write_text(run(night.folder, "export"))
    run(night.play_round(correct=["Cy"]).folder, "backup", late)
    run(other, "import", early)
    run(other, "rename", "Ben", "Bo", "--yes")
    said = [run(other, "import", file).splitlines()[-1] for file in (late, early, record)]
    assert said == ["Brought up to date: 1 game.", *["Here already: 1 game."] * 2]
    assert games(other)[1].state.scores == {"Ann": 1, "Bo": 2, "Cy": 1, "Di": 0}


def test_no_slip_overwrites_the_only_backup(run, refusal, tmp_path):
    old, new, file = tmp_path / "old", tmp_path / "new", tmp_path / "games.backup"
    store(old, [100, 101])
    store(new, [200])
    run(old, "backup", file)
    before = file.read_bytes()
    assert "2 games that this box lacks" in refusal("backup", file, "--state-dir", new)
    assert "backup" in refusal("history", "--csv", "--output", file, "--state-dir", new)
    assert file.read_bytes() == before
    run(old, "delete", 1, "--yes")
    assert "holds 1 game" in run(old, "backup", file)


@pytest.mark.parametrize("dump", sorted(SAVED.glob("*.sql")), ids=lambda path: path.stem)
def test_a_database_of_any_format_joins_a_running_box_behind_its_game(run, night, tmp_path, dump):
    """Its first game has the same seed and number as the one on the table."""
    with closing(sqlite3.connect(file := tmp_path / "theirs")) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
    before, theirs = file.read_bytes(), json.loads(dump.with_suffix(".json").read_text("utf-8"))
    night.flip().press("Cy")
    for _ in range(2):
        run(night.folder, "import", file)
    night.wait(3).let_sand_run_out().score(1, ["Cy"])
    assert [match.summary() for match in night.stored] == [night.game, *theirs]
    assert (file.read_bytes(), night.after_a_power_cut().game) == (before, night.game)
    assert night.table.memory == night.after_a_power_cut().table.memory


def test_a_record_is_added_once_whichever_way_its_game_has_come(run, night, tmp_path):
    record, file, other = tmp_path / "game.json", tmp_path / "backup", tmp_path / "other"
    record.write_text(run(night.play_round(["Cy"], 2, ["Cy"]).folder, "export"), "utf-16")
    run(night.folder, "backup", file)
    added = [run(other, "import", each).split()[1] for each in (record, record, file)]
    run(other, "rename", "Cy", "Cyril", "--yes")
    added += [
        run(folder, "import", record).split()[1] for folder in (other, night.play_round().folder)
    ]
    assert added == ["1", "0", "0", "0", "0"]


def test_a_set_aside_file_gives_what_can_be_read(run, refusal, tmp_path):
    path = store(tmp_path / "a", range(100, 400), copy=False)
    zero_page(path, path.stat().st_size // PAGE // 2)
    assert "--damaged" in refusal("import", path, "--state-dir", tmp_path / "b")
    Night(tmp_path / "a")
    run(tmp_path / "b", "import", tmp_path / "a/damaged-1.sqlite3")
    assert sum(match.state.over for match in games(tmp_path / "b").values()) >= 250


def foreign(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE recipes (name)")


def newer(path):
    shutil.copy(path.parent / FILE_NAME, path)
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {FORMAT + 3}")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "directory"),
        (lambda path: path.touch(), "empty"),
        (lambda path: path.write_bytes(b"\x89PNG\0\0"), "not a text file"),
        (lambda path: path.write_text('{"format": 1}'), "missing key"),
        (lambda path: path.write_bytes((path.parent / FILE_NAME).read_bytes()[:9000]), "damaged"),
        (foreign, "holds no games"),
        (newer, "newer version"),
    ],
)
def test_a_bad_file_changes_nothing(refusal, tmp_path, make, cause):
    store(tmp_path, [100])
    make(file := tmp_path / "bad")
    before = everything(tmp_path)
    for folder in (tmp_path, tmp_path / "new"):
        assert cause in refusal("import", file, "--state-dir", folder)
    assert (everything(tmp_path), (tmp_path / "new").exists()) == (before, False)


def test_a_backup_replaces_only_a_backup(run, refusal, tmp_path):
    state, notes = tmp_path / "state", tmp_path / "notes.txt"
    assert "nothing is saved" in refusal("backup", notes, "--state-dir", state)
    path = store(state, [100])
    notes.write_text("mine")
    for target, cause in (
        (notes, "no backup"),
        (path, "own files"),
        (tmp_path / "a/b", "no folder"),
    ):
        assert cause in refusal("backup", target, "--state-dir", state)
    for _ in range(2):
        run(state, "backup", tmp_path / "backup")
    good = (tmp_path / "backup").read_bytes()
    zero_page(path, 5)
    assert "damaged" in refusal("backup", tmp_path / "backup", "--state-dir", state)
    assert ((tmp_path / "backup").read_bytes(), notes.read_text()) == (good, "mine")


def test_a_rename_reaches_every_place_of_a_name_and_no_word_that_looks_like_it(run, tmp_path):
    def play(folder, name, marker):
        names = ("Ann", name, marker, "Di")
        night = Night(folder, wish=balloon(names, extra_sand={name: 15})).flip().press(GOLD)
        night.let_sand_run_out().press(name, OK).score(1, [name, marker])
        night.dial(1).choose("Fix a round", "1.", "Di", "Save")
        night = night.restart(race(names[:3], computers={marker: "easy"}, roll_off=True))
        night.press(*[OK] * 9).wait(20)
        night = night.restart(Wish("cardboard", names, {"roll_off": True})).press(OK)
        night.choose("Menu", "Finish now", name).daemon.close()
        return folder

    odd, plain = play(tmp_path / "odd", "red", "gold"), play(tmp_path / "plain", "Ben", "Cy")
    assert run(odd, "rename", "RED", "Ben", "--yes") == "RED is now Ben, in 3 games.\n"
    run(odd, "rename", "gold", "Cy", "--yes")
    assert games(odd) == games(plain)
    assert Night(odd).table.memory.seats == Night(plain).table.memory.seats


def test_a_rename_merges_two_spellings_unless_both_sat_in_one_game(run, refusal, night):
    night = night.play_round().restart(balloon(["Ann", "Benny", "Cy"])).play_round()
    night.daemon.close()
    before = everything(night.folder)
    for names, cause in (
        (("Ben", "cy"), "both sat in game 1"),
        (("Bert", "Ben"), "nobody is called Bert"),
        (("Ben", " "), "no name"),
        (("Ben", "Spieler 2"), "what the box calls a seat"),
    ):
        assert cause in refusal("rename", *names, "--yes", "--state-dir", night.folder)
    assert everything(night.folder) == before
    run(night.folder, "rename", "Benny", "Ben", "--yes")
    stats = json.loads(run(night.folder, "stats", "--json"))["players"]
    assert {each["name"]: each["rounds"] for each in stats} == {
        "Ann": 2,
        "Ben": 2,
        "Cy": 2,
        "Di": 1,
    }


@pytest.mark.parametrize("command", [("rename", "Ben", "Bo"), ("delete", 1)])
@pytest.mark.parametrize(("typed", "status"), [("y\n", 0), ("\n", 1), ("", 2)])
def test_they_ask_first(companion, tmp_path, monkeypatch, command, typed, status):
    store(tmp_path, [100])
    before = everything(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    assert companion(*command, "--state-dir", tmp_path)[0] == status
    assert (everything(tmp_path) == before) == bool(status)


def test_a_rename_of_somebody_at_the_table_stops_no_sand_and_is_never_saved_over(run, night):
    night.flip().press("Ben")
    run(night.folder, "rename", "Ben", "Bo", "--yes")
    assert night.press("Cy").wait(10).screen == "running"
    assert night.stored[0].state.locked == ("Bo", "Cy")
    night.let_sand_run_out().press("Bo", "Cy")
    run(night.folder, "rename", "Cy", "Cyril", "--yes")
    night.wait(2.5).score(1)
    assert (
        night.scores == night.after_a_power_cut().scores == {"Ann": 2, "Bo": 3, "Cyril": 2, "Di": 0}
    )
    assert list(night.after_a_power_cut().table.memory.seats.values()) == [
        "Ann",
        "Bo",
        "Cyril",
        "Di",
    ]


def test_the_game_on_the_table_cannot_be_deleted_until_it_is_left(run, refusal, night):
    night = night.play_round().restart(balloon(seconds=30)).play_round()
    with closing(StatusServer(night.folder)) as server:
        server.serve(lambda: night.status)
        assert "is on the table" in refusal("delete", 2, "--yes", "--state-dir", night.folder)
        assert "no game 7" in refusal("delete", 7, "--yes", "--state-dir", night.folder)
        night.dial(1).choose("Quit", "Yes", "History")
        run(night.folder, "delete", 2, "--yes")
    assert (night.wait(2.5).screen, "Continue" in night.text) == ("home", False)
    assert (night.restart().screen, list(games(night.folder))) == ("home", [1])


@pytest.mark.skipif(os.name != "posix", reason="needs owners")
def test_under_sudo_the_files_are_left_to_the_folders_owner(run, tmp_path, monkeypatch):
    owned = {}
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(os, "chown", lambda path, uid, *_, **__: owned.update({path: uid}))
    (state := tmp_path / "state").mkdir()
    run(state, "import", store(tmp_path / "other", [100]))
    assert {path: owned.get(path) for path in state.iterdir()} == dict.fromkeys(
        state.iterdir(), state.stat().st_uid
    )
    assert {FILE_NAME, "copy-1.sqlite3"} <= {path.name for path in owned}


@pytest.mark.parametrize("terminal", [True, False])
@pytest.mark.parametrize("command", ["backup", "import", "rename", "history", "stats"])
def test_long_ones_show_progress_on_a_terminal_only(
    companion, tmp_path, monkeypatch, command, terminal
):
    path = store(tmp_path, range(100, 400))
    arguments = {"backup": [tmp_path / "b"], "import": [path], "rename": ["Ben", "Bo", "--yes"]}
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    errors = companion(command, *arguments.get(command, []), "--state-dir", tmp_path)[2]
    assert "100%" in errors if terminal else errors == ""


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    "command", ["history", "history --csv", "export", "doctor", "stats --help"]
)
@pytest.mark.parametrize(
    ("redirect", "state"),
    [("> /dev/full", "has no room left"), (">&-", "is closed"), ("", "is closed")],
)
def test_a_full_or_closed_standard_output_gets_one_true_line(tmp_path, command, redirect, state):
    store(tmp_path, [100])
    read_end, write_end = os.pipe()
    os.close(read_end)
    line = f'"{sys.executable}" -m companion {command} --state-dir "{tmp_path}" {redirect}'
    done = subprocess.run(line, shell=True, stdout=write_end, stderr=subprocess.PIPE, text=True)
    os.close(write_end)
    said = f"companion: standard output {state}, so not everything was printed\n"
    assert (done.returncode, done.stderr) == (2, said)


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("command", "cause"), [("import -", "the file is empty"), ("delete 1", "add --yes")]
)
def test_a_closed_standard_input_counts_as_an_empty_one(tmp_path, command, cause):
    store(tmp_path, [100])
    line = f'"{sys.executable}" -m companion {command} --state-dir "{tmp_path}" <&-'
    done = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), cause in done.stderr) == (2, 1, True)


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_import_says_why_it_cannot_read_a_file(refusal, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.sqlite3")
    assert "is a named pipe" in refusal("import", pipe, "--state-dir", tmp_path / "box")


def test_a_garbled_note_of_an_edit_costs_neither_a_backup_nor_a_save(run, night, tmp_path):
    """It was garbled before there were checksums, and so has one that fits."""
    note = 1, "{garbled"
    sql(night.play_round().folder, "INSERT INTO edits VALUES (?, ?, ?)", *note, checksum(*note))
    assert "holds 1 game" in run(night.folder, "backup", tmp_path / "all")
    assert night.play_round(correct=["Cy"]).wait(3).power_cut().scores["Cy"] == 1
