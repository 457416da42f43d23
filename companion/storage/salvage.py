"""Read what can still be read of a damaged database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from companion.storage.database import connect, copy_database, remove_database
from companion.storage.game_rows import COLUMNS, RawGame

_BEYOND = 2**62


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


def _row(connection: sqlite3.Connection, query: str, *values: object) -> Any:
    """Fetch one row, or None. In a longer query, an error would cost the row before it too."""
    with suppress(sqlite3.DatabaseError, UnicodeError):
        return connection.execute(query, values).fetchone()
    return None


def salvaged_games(connection: sqlite3.Connection) -> Iterator[RawGame]:
    """Read games from each end as far as the damage. Their moves may be cut short or garbled."""
    seen = set()
    for number, beyond, way in ((-_BEYOND, ">", "ASC"), (_BEYOND, "<", "DESC")):
        query = f"SELECT {COLUMNS} FROM games WHERE number {beyond} ? ORDER BY number {way} LIMIT 1"
        while (row := _row(connection, query, number)) and (number := row[0]) not in seen:
            seen.add(number)
            with suppress(msgspec.ValidationError):
                entries = dict(zip(RawGame.__struct_fields__, row, strict=False))
                yield msgspec.convert(entries | {"moves": _moves(connection, number)}, RawGame)


def _moves(connection: sqlite3.Connection, game: int) -> list[bytes]:
    moves: list[bytes] = []
    query = "SELECT move FROM moves WHERE game = ? AND number = ? AND typeof(move) = 'text'"
    while row := _row(connection, query, game, len(moves) + 1):
        moves.append(row[0])
    return moves
