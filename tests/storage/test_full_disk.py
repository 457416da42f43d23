"""What a command says on a full disk is true, and stays true through a repair."""

import errno
import shutil
import sqlite3

import pytest

from companion.storage import importing, rename_and_delete
from companion.storage.database import FILE_NAME
from companion.testing import Night
from tests.rig import OK
from tests.storage.evenings import PAGE, games, store, zero_page


@pytest.fixture(params=["delete", "rename", "import"])
def command(request, tmp_path):
    store(tmp_path / "box", range(100, 110))
    arguments = {
        "delete": [3, "--yes"],
        "rename": ["Ben", "Bo", "--yes"],
        "import": [store(tmp_path / "other", [200])],
    }
    return request.param, *arguments[request.param], "--state-dir", tmp_path / "box"


@pytest.fixture
def nearly_full(monkeypatch, tmp_path):
    usage = shutil.disk_usage(tmp_path)._replace(free=72_000)
    return lambda: monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)


def no_room(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_without_room_for_the_copy_nothing_is_changed(command, nearly_full, refusal, tmp_path):
    before = games(tmp_path / "box")
    nearly_full()
    assert "too full" in refusal(*command)
    assert games(tmp_path / "box") == before


def test_nor_from_the_dial(nearly_full, tmp_path):
    store(tmp_path, [100])
    night = Night(tmp_path).choose("History", "Delete a game").press(OK)
    nearly_full()
    assert "Nothing has changed" in night.choose("Yes").text
    assert len(night.stored) == 1


def test_a_change_whose_copy_fails_is_reported_as_made(
    command, companion, monkeypatch, caplog, tmp_path
):
    before = games(tmp_path / "box")
    monkeypatch.setattr(rename_and_delete, "keep_copy", no_room)
    assert companion(*command)[0] == 0
    assert "the change is made, but no copy" in caplog.text
    assert games(tmp_path / "box") != before


def test_damage_to_any_table_undoes_no_deletion_or_rename_that_the_copies_lack(
    run, monkeypatch, tmp_path
):
    path = store(tmp_path / "box", range(100, 110))
    monkeypatch.setattr(rename_and_delete, "keep_copy", no_room)
    run(path.parent, "delete", 3, "--yes")
    run(path.parent, "rename", "Ben", "Bo", "--yes")
    for page in range(2, path.stat().st_size // PAGE + 1):
        folder = shutil.copytree(path.parent, tmp_path / str(page))
        zero_page(folder / FILE_NAME, page)
        Night(folder).daemon.close()
        assert games(folder) == games(path.parent), page


def test_an_import_that_stops_halfway_says_so(run, refusal, monkeypatch, tmp_path):
    file, box = store(tmp_path / "other", range(200, 350)), tmp_path / "box"
    store_one = importing.store_as_earliest

    def fill_up(connection, raw):
        if raw.number == 20:
            raise sqlite3.OperationalError("database or disk is full")
        store_one(connection, raw)

    with monkeypatch.context() as patch:
        patch.setattr(importing, "store_as_earliest", fill_up)
        assert "only a part is imported" in refusal("import", file, "--state-dir", box)
    assert run(box, "import", file) == "Added 50 games.\nHere already: 100 games.\n"
    assert games(box) == games(file.parent)
