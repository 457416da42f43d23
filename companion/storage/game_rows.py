"""A game as the database holds it. Nothing here needs to understand the game."""

import sqlite3
from collections.abc import Container, Iterator
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.table.messages import Snapshot

COLUMNS = "number, seed, game, started, setup, checkpoint, on_table, recency"


class RawGame(Struct, frozen=True):
    number: int  # 0 for the next that is free
    seed: int
    game: bytes
    started: float
    setup: bytes
    checkpoint: bytes
    on_table: int
    recency: int
    moves: tuple[bytes, ...]

    @classmethod
    def of(cls, snapshot: Snapshot, started: float, recency: int) -> "RawGame":
        match, encode = snapshot.match, msgspec.json.encode
        head = 0, match.seed, match.setup.game.encode(), started, encode(match.setup)
        moves = tuple(map(encode, match.moves))
        return cls(*head, encode(snapshot.checkpoint), snapshot.on_table, recency, moves)

    def goes_on_from(self, other: "RawGame") -> bool:
        """Whether it has all the other's moves, and more."""
        known = len(other.moves)
        return len(self.moves) > known and self.moves[:known] == other.moves


def moves_of(connection: sqlite3.Connection, game: int) -> tuple[bytes, ...]:
    rows = connection.execute("SELECT move FROM moves WHERE game = ? ORDER BY number", (game,))
    return tuple(move for (move,) in rows)


def raw_games(connection: sqlite3.Connection, where: str = "1", *values: Any) -> Iterator[RawGame]:
    """Yield the games, the one played last first, reading each only when it is asked for."""
    query = f"SELECT {COLUMNS} FROM games WHERE {where} ORDER BY recency DESC"
    for row in connection.execute(query, values):
        entries: list[Any] = [*row, moves_of(connection, row[0])]
        yield RawGame(*entries)


def with_seed(connection: sqlite3.Connection, seed: int) -> RawGame | None:
    return next(raw_games(connection, "seed = ?", seed), None)


def played_seeds(connection: sqlite3.Connection) -> set[int]:
    """Return the seeds of the games in which somebody moved."""
    moved = "EXISTS (SELECT 1 FROM moves WHERE game = games.number)"
    return {seed for (seed,) in connection.execute(f"SELECT seed FROM games WHERE {moved}")}


def count_games(connection: sqlite3.Connection) -> int:
    return len(played_seeds(connection))


def store(connection: sqlite3.Connection, raw: RawGame) -> None:
    """Write a game. A known one keeps its number and date; a new one gets its number if free."""
    run = connection.execute
    taken = run("SELECT 1 FROM games WHERE number = ?", (raw.number,)).fetchone()
    head = None if taken else raw.number or None, raw.seed, raw.game, raw.started
    run(
        "INSERT INTO games VALUES (?, ?, CAST(? AS TEXT), ?, CAST(? AS TEXT),"
        " CAST(? AS TEXT), ?, ?) ON CONFLICT (seed) DO UPDATE"
        " SET (setup, checkpoint, on_table, recency) ="
        " (excluded.setup, excluded.checkpoint, excluded.on_table, excluded.recency)",
        (*head, raw.setup, raw.checkpoint, raw.on_table, raw.recency),
    )
    (game,) = run("SELECT number FROM games WHERE seed = ?", (raw.seed,)).fetchone()
    stored, same = moves_of(connection, game), 0
    while same < min(len(stored), len(raw.moves)) and stored[same] == raw.moves[same]:
        same += 1
    run("DELETE FROM moves WHERE game = ? AND number > ?", (game, same))
    connection.executemany(
        "INSERT INTO moves VALUES (?, ?, CAST(? AS TEXT))",
        ((game, number, move) for number, move in enumerate(raw.moves[same:], same + 1)),
    )


def recencies(connection: sqlite3.Connection) -> tuple[int, int]:
    """Return the lowest and the highest recency of any game."""
    lowest, highest = (
        connection.execute(f"SELECT {end}(recency) FROM games").fetchone()[0] or 0
        for end in ("min", "max")
    )
    return lowest, highest


def remove(connection: sqlite3.Connection, number: int) -> None:
    connection.execute("DELETE FROM moves WHERE game = ?", (number,))
    connection.execute("DELETE FROM games WHERE number = ?", (number,))


def is_latest(connection: sqlite3.Connection, raw: RawGame) -> bool:
    return raw.recency == recencies(connection)[1]


def store_as_latest(connection: sqlite3.Connection, raw: RawGame, known: Container[str]) -> None:
    """Store the latest game. The one before is dropped if its kind is known and nobody moved."""
    last = next(raw_games(connection), None)
    recency = last.recency if last else 1
    if last and last.seed != raw.seed:
        recency += 1
        if not last.moves and last.game.decode(errors="replace") in known:
            remove(connection, last.number)
    store(connection, replace(raw, recency=recency))
