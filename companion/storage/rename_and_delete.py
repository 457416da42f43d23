"""Rename a player or delete a game in the database, and leave word for a box that is running."""

import logging
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from companion.errors import Mistake, Phrase, reworded
from companion.storage.archive import explained, playable
from companion.storage.copies import keep_copy
from companion.storage.database import FILE_NAME, check, open_for_writing, require_room
from companion.storage.disk_errors import DISK_ERRORS, cause_of
from companion.storage.edit_log import log_edit
from companion.storage.game_rows import RawGame, is_latest, raw_games, remove, store, with_seed
from companion.storage.memory_rows import entries_in, memory_from, store_entries
from companion.storage.uploads import FOLDER
from companion.table.edits import edited_memory, renamed
from companion.table.match import Illegal, name_key
from companion.table.memory import changed_fields
from companion.table.messages import Delete, Edit, Rename, Snapshot, StoredGame

Progress = Callable[[Iterable[RawGame]], Iterable[RawGame]]


class Clash(Mistake):
    """Two names cannot be one person's."""


def is_changed_by(game: StoredGame, rename: Rename) -> bool:
    """Whether the old name is in this game. Raises Clash if somebody else has the new one."""
    old, new = name_key(rename.old), name_key(rename.new)
    names = set(map(name_key, game.match.state.players))
    if old != new and {old, new} <= names and (game.match.moves or game.snapshot.on_table):
        raise Clash(
            Phrase(
                "{old} and {new} both sat in game {n}, so they are two people; choose another name",
                old=rename.old,
                new=rename.new,
                n=game.number,
            )
        )
    return old in names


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


def _one_by_one(connection: sqlite3.Connection) -> Iterator[RawGame]:
    """Yield every game with a query of its own, so that each may be written before the next."""
    raw = next(raw_games(connection), None)
    while raw:
        yield raw
        raw = next(raw_games(connection, "recency < ?", raw.recency), None)


def _rename(connection: sqlite3.Connection, rename: Rename, progress: Progress) -> None:
    for raw in progress(_one_by_one(connection)):
        for game in playable([raw]):
            if is_changed_by(game, rename):
                store(connection, RawGame.of(_renamed(game, rename), raw.started, raw.recency))


def _delete(connection: sqlite3.Connection, seed: int) -> None:
    was_latest = (raw := with_seed(connection, seed)) and is_latest(connection, raw)
    remove(connection, seed)
    if was_latest and (before := next(raw_games(connection), None)):
        store(connection, replace(before, on_table=0))  # or it would come back by itself


def apply_edit(connection: sqlite3.Connection, edit: Edit, progress: Progress = iter) -> None:
    """Change the games and the memory. Call it in a transaction. Raises Clash."""
    if isinstance(edit, Rename):
        _rename(connection, edit, progress)
    elif isinstance(edit, Delete):
        _delete(connection, edit.seed)
    memory = memory_from(entries_in(connection))
    store_entries(connection, changed_fields(memory, edited_memory(memory, edit)))


def make_edit(connection: sqlite3.Connection, edit: Edit, progress: Progress = iter) -> None:
    """Apply the edit, and log it for a running box."""
    apply_edit(connection, edit, progress)
    log_edit(connection, edit)


@contextmanager
def editing(folder: Path, incoming: int = 0) -> Iterator[sqlite3.Connection]:
    """Open the database for a command to change. Then copy it, so that no repair undoes that."""
    path = folder / FILE_NAME
    try:
        with explained(folder, "change"):
            folder.mkdir(parents=True, exist_ok=True)
            require_room(path, incoming)
            with closing(open_for_writing(path, patience=30)) as connection:
                _leave_to_the_owner(folder)
                check(connection)
                yield connection
                with suppress(sqlite3.OperationalError):  # the change is safe in the log already
                    connection.execute("PRAGMA wal_checkpoint")
        try:
            keep_copy(folder)
        except DISK_ERRORS as error:
            logging.getLogger(__name__).warning(
                "the change is made, but no copy of the games (%s); check the disk, and back up",
                cause_of(error),
            )
    finally:
        _leave_to_the_owner(folder)


def _leave_to_the_owner(folder: Path) -> None:
    """What root makes under sudo must stay writable for the service."""
    if os.name == "posix" and os.geteuid() == 0 and folder.is_dir():
        owner, patterns = folder.stat(), ("*.sqlite3*", FOLDER, f"{FOLDER}/*", f"{FOLDER}/*/*")
        for path in chain.from_iterable(map(folder.glob, patterns)):
            if path.parent.resolve().is_relative_to(folder.resolve()):  # not through a link
                with suppress(FileNotFoundError):
                    os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
