"""Take what can still be read and trusted of a damaged database into a whole one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion.errors import Mistake
from companion.storage.archive import playable
from companion.storage.attachments import attach
from companion.storage.database import connect, copy_database, in_memory, remove_database
from companion.storage.disk_errors import Damaged
from companion.storage.edit_log import edits_from, latest_edit, log_edit
from companion.storage.game_numbers import lost_games, take_numbers
from companion.storage.game_rows import RawGame, raw_games, recencies, remove, store
from companion.storage.memory_rows import entries_from, store_entries
from companion.storage.rename_and_delete import apply_edit
from companion.storage.sealed_rows import Row, put, rows_as_found

_BEYOND = 2**62
_UNREADABLE = sqlite3.DatabaseError, UnicodeError


@contextmanager
def salvaging(path: Path, scratch: Path) -> Iterator[sqlite3.Connection]:
    """Open a copy of the file at `scratch`, so that the file stays as it was found."""
    remove_database(scratch)
    try:
        with closing(connect(copy_database(path, scratch), "rw")) as connection:
            _row(connection, "PRAGMA writable_schema = ON")  # also reads a file that is cut short
            yield connection
    finally:
        remove_database(scratch)


def salvage(old: sqlite3.Connection, new: sqlite3.Connection) -> dict[int, int]:
    """Bring `new` up to date from `old`, which is later but damaged. Call it in a transaction.

    Returns the numbers, by seed, of the games that have lost something.
    """
    _restore_schema(old)
    for number, edit in edits_from(_intact_rows(old, "edits", "number > ?", latest_edit(new))):
        with suppress(Mistake):  # a rename that clashes in an earlier state of a game
            apply_edit(new, edit)
        log_edit(new, edit, number)
    losses = {}
    for raw in _games(old):
        if spoiled := _take_game(new, raw):
            losses[spoiled.seed] = spoiled.number
    for seed, name, data in _intact_rows(old, "attachments"):
        attach(new, seed, {name.decode(): data})
    for _, seed, _ in _intact_rows(old, "numbers", "removed"):
        remove(new, seed)
    take_numbers(new, _intact_rows(old, "numbers"))
    store_entries(new, entries_from(_intact_rows(old, "memory")))
    for path, data in _intact_rows(old, "uploads"):
        put(new, "uploads", path.decode(), data)
    return losses | {seed: number for number, seed in lost_games(new).items()}


def _restore_schema(old: sqlite3.Connection) -> None:
    """Describe the tables afresh, as one wrong letter there would hide all their rows."""
    with suppress(*_UNREADABLE):
        (version,) = old.execute("PRAGMA user_version").fetchone()
        with closing(in_memory(version)) as model:
            tables = model.execute("SELECT sql, name FROM sqlite_master").fetchall()
        old.executemany(
            "UPDATE sqlite_master SET sql = CAST(? AS TEXT) WHERE name = CAST(? AS TEXT)", tables
        )
        old.execute("PRAGMA writable_schema = RESET")
        old.execute("PRAGMA writable_schema = ON")


def may_hide_games(old: sqlite3.Connection) -> bool:
    """Whether both its lists of games are unreadable, so that nobody knows what is lost."""
    return not any(
        _row(old, f"SELECT sum(seed IS NULL) FROM {table} NOT INDEXED")
        for table in ("games", "numbers")
    )


def _take_game(new: sqlite3.Connection, raw: RawGame) -> RawGame | None:
    """Store the game if it can be trusted. Otherwise return the version that falls short of it."""
    known = next(raw_games(new, "seed = ?", raw.seed), None)
    if not raw.is_intact:
        known = known or next(raw_games(new, "number = ?", raw.number), None)
        if known is None:
            return raw
        mended = replace(raw, moves=known.moves + raw.moves[len(known.moves) :])
        if not mended.is_intact:
            is_over = any(game.match.state.over for game in playable([known]))
            return None if is_over or known.moves == raw.moves else known
        raw = mended
    if known and (raw == known or (raw.checksum is None and _seems_better(known, raw))):
        return None
    rival = next(raw_games(new, "recency = ? AND seed != ?", raw.recency, raw.seed), None)
    store(new, replace(raw, recency=recencies(new)[1] + 1) if rival else raw)
    return None


def _seems_better(known: RawGame, raw: RawGame) -> bool:
    """Judge a game from before there were checksums, whose moves may be cut short or garbled."""
    plays, known_plays = (any(playable([each], lambda _: None)) for each in (raw, known))
    return known.goes_on_from(raw) or (known_plays and not plays)


def _row(connection: sqlite3.Connection, query: str, *values: object) -> Any:
    """Fetch one row, or None. In a longer query, an error would cost the row before it too."""
    with suppress(*_UNREADABLE):
        return connection.execute(query, values).fetchone()
    return None


def _intact_rows(
    old: sqlite3.Connection, table: str, where: str = "1", *values: object
) -> Iterator[Row]:
    with suppress(*_UNREADABLE):
        yield from filter(None, rows_as_found(old, table, where, *values))


def _games(connection: sqlite3.Connection) -> Iterator[RawGame]:
    """Read games from each end as far as the damage. Their moves may be cut short or garbled."""
    seen = set()
    for number, beyond, way in ((-_BEYOND, ">", "ASC"), (_BEYOND, "<", "DESC")):
        query = f"SELECT * FROM games WHERE number {beyond} ? ORDER BY number {way} LIMIT 1"
        while (row := _row(connection, query, number)) and (number := row[0]) not in seen:
            seen.add(number)
            with suppress(Damaged):
                yield RawGame.from_row(_moves(connection, number), row)


def _moves(connection: sqlite3.Connection, game: int) -> list[bytes]:
    moves: list[bytes] = []
    query = "SELECT move FROM moves WHERE game = ? AND number = ? AND typeof(move) = 'text'"
    while row := _row(connection, query, game, len(moves) + 1):
        moves.append(row[0])
    return moves
