"""Rename a player or delete a game in the database, and leave word for a box that is running."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from companion.errors import Mistake, Phrase, reworded
from companion.storage.archive import explained, playable
from companion.storage.copies import keep_copy
from companion.storage.database import FILE_NAME, check, has_table, open_for_writing
from companion.storage.game_rows import RawGame, is_latest, raw_games, remove, store, with_seed
from companion.storage.memory_rows import DECODE_ERRORS, entries_in, memory_from, store_entries
from companion.table.edits import edited_memory, renamed
from companion.table.match import Illegal, name_key
from companion.table.memory import changed_fields
from companion.table.messages import Delete, Edit, Rename, Snapshot, StoredGame

Progress = Callable[[Iterable[RawGame]], Iterable[RawGame]]


class Clash(Mistake):
    """Two names cannot be one person's."""


def games_of(
    connection: sqlite3.Connection, rename: Rename, progress: Progress = iter
) -> tuple[list[StoredGame], set[str]]:
    """Return the games that a rename would change, and all players' names. Raises Clash."""
    old, new, games = name_key(rename.old), name_key(rename.new), []
    everybody: set[str] = set()
    for game in playable(progress(raw_games(connection))):
        names = set(map(name_key, game.match.state.players))
        everybody.update(game.match.state.players)
        if old != new and {old, new} <= names and (game.match.moves or game.snapshot.on_table):
            raise Clash(
                Phrase(
                    "{old} and {new} both sat in game {n}, so they are two people; "
                    "choose another name",
                    old=rename.old,
                    new=rename.new,
                    n=game.number,
                )
            )
        if old in names:
            games.append(game)
    return games, everybody


def _renamed(game: StoredGame, rename: Rename) -> Snapshot:
    try:
        return renamed(game.snapshot, rename)
    except Illegal as error:
        text = (
            f"game {game.number} does not replay under the new name ({error}), so nothing has "
            f"changed; the name_keys of {game.match.setup.game} must list each key with a name"
        )
        on_page = Phrase(
            "game {n} cannot take the new name, so nothing has changed; "
            "choose another name, or delete that game",
            n=game.number,
        )
        raise Mistake(reworded(text, on_page=on_page)) from error


def make_edit(connection: sqlite3.Connection, edit: Edit, progress: Progress = iter) -> None:
    """Make the edit and note it for a running box. Call it in a transaction. Raises Clash."""
    if isinstance(edit, Rename):
        for game in games_of(connection, edit, progress)[0]:
            if raw := with_seed(connection, game.match.seed):
                store(connection, RawGame.of(_renamed(game, edit), raw.started, raw.recency))
    elif isinstance(edit, Delete) and (raw := with_seed(connection, edit.seed)):
        if is_latest(connection, raw):  # or the one before would come back by itself
            connection.execute("UPDATE games SET on_table = 0 WHERE on_table")
        remove(connection, raw.number)
    memory = memory_from(entries_in(connection))
    store_entries(connection, changed_fields(memory, edited_memory(memory, edit)))
    connection.execute("INSERT INTO edits (edit) VALUES (?)", (msgspec.json.encode(edit).decode(),))


def edits_after(connection: sqlite3.Connection, number: int) -> list[Edit]:
    rows = connection.execute("SELECT edit FROM edits WHERE number > ? ORDER BY number", (number,))
    edits: list[Edit] = []
    for (edit,) in rows:
        with suppress(*DECODE_ERRORS):  # a garbled note; the edit itself was made long ago
            edits.append(msgspec.json.decode(edit, type=Edit))
    return edits


def all_edits(connection: sqlite3.Connection) -> list[Edit]:
    return edits_after(connection, 0) if latest_edit(connection) else []


def latest_edit(connection: sqlite3.Connection) -> int:
    if not has_table(connection, "edits"):
        return 0
    return int(connection.execute("SELECT max(number) FROM edits").fetchone()[0] or 0)


@contextmanager
def editing(folder: Path) -> Iterator[sqlite3.Connection]:
    """Open the database for a command to change. Then copy it, so that no repair undoes that."""
    with explained(folder, "change"):
        try:
            with closing(open_for_writing(folder / FILE_NAME, patience=30)) as connection:
                _leave_to_the_owner(folder)
                check(connection)
                yield connection
                connection.execute("PRAGMA wal_checkpoint")
            keep_copy(folder)
        finally:
            _leave_to_the_owner(folder)


def _leave_to_the_owner(folder: Path) -> None:
    """What root makes under sudo must stay writable for the service."""
    if os.name == "posix" and os.geteuid() == 0 and folder.is_dir():
        owner = folder.stat()
        for path in folder.glob("*.sqlite3*"):
            with suppress(FileNotFoundError):
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
