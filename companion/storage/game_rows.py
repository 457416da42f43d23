"""A game as the database holds it. Nothing here needs to understand the game."""

import sqlite3
from collections.abc import Container, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from companion.storage.disk_errors import Damaged
from companion.storage.game_numbers import note_number, note_removal, number_for
from companion.storage.sealed_rows import Row, checksum
from companion.table.messages import Snapshot


class RawGame(Struct, frozen=True, array_like=True):
    """A game's moves, and then the columns of its row."""

    moves: tuple[bytes, ...]
    number: int  # 0 for the next that is free
    seed: int
    game: bytes
    started: float
    setup: bytes
    checkpoint: bytes
    on_table: int
    recency: int
    checksum: int | None = None  # as it was read; files before format 4 have none

    @classmethod
    def of(
        cls, snapshot: Snapshot, started: float, recency: int, first: tuple[bytes, ...] = ()
    ) -> "RawGame":
        """`first` are its first moves, if they have been encoded already."""
        match, encode = snapshot.match, msgspec.json.encode
        head = 0, match.seed, match.setup.game.encode(), started, encode(match.setup)
        moves = first + tuple(map(encode, match.moves[len(first) :]))
        return cls(moves, *head, encode(snapshot.checkpoint), int(snapshot.on_table), recency)

    @classmethod
    def from_row(cls, moves: Sequence[object], row: Row) -> "RawGame":
        """Raises Damaged where a value has changed its type, as one flipped bit can make it."""
        try:
            return msgspec.convert((moves, *row), cls)
        except msgspec.ValidationError as error:
            raise Damaged(f"game {row[0]} is garbled") from error

    @property
    def columns(self) -> Row:
        return astuple(self)[1:-1]

    @property
    def true_checksum(self) -> int:
        return checksum(*self.columns, then=self.moves)

    @property
    def is_intact(self) -> bool:
        return self.checksum in (None, self.true_checksum)

    def goes_on_from(self, other: "RawGame") -> bool:
        """Whether it has all the other's moves, and more."""
        known = len(other.moves)
        return len(self.moves) > known and self.moves[:known] == other.moves


def _as_found(connection: sqlite3.Connection, query: str, *values: Any) -> Iterator[RawGame]:
    for row in connection.execute(query, values):
        moves = connection.execute("SELECT move FROM moves WHERE game = ? ORDER BY number", row[:1])
        yield RawGame.from_row([move for (move,) in moves], row)


def raw_games(connection: sqlite3.Connection, where: str = "1", *values: Any) -> Iterator[RawGame]:
    """Yield the games, the one played last first, reading each only when it is asked for.

    Raises Damaged at one that fails its checksum.
    """
    query = f"SELECT * FROM games WHERE {where} ORDER BY recency DESC"
    for raw in _as_found(connection, query, *values):
        if not raw.is_intact:
            raise Damaged(f"game {raw.number} fails its checksum")
        yield raw


def seal_games(connection: sqlite3.Connection) -> None:
    """Give their checksums to games that were written without."""
    sums = [(raw.true_checksum, raw.number) for raw in _as_found(connection, "SELECT * FROM games")]
    connection.executemany("UPDATE games SET checksum = ? WHERE number = ?", sums)


def with_seed(connection: sqlite3.Connection, seed: int) -> RawGame | None:
    return next(raw_games(connection, "seed = ?", seed), None)


def move_counts(connection: sqlite3.Connection) -> dict[int, int]:
    """Return how many moves each game has, by its seed, leaving out those with none."""
    query = "SELECT seed, count(*) FROM games JOIN moves ON moves.game = games.number GROUP BY seed"
    return dict(connection.execute(query))


def count_games(connection: sqlite3.Connection) -> int:
    """Count the games in which somebody moved."""
    moved = "EXISTS (SELECT 1 FROM moves WHERE game = games.number)"
    return int(connection.execute(f"SELECT count(*) FROM games WHERE {moved}").fetchone()[0])


def shared_start(ours: Sequence[object], theirs: Sequence[object]) -> int:
    """Count the moves with which both begin. Mostly one only adds to the other, which is quick."""
    most = min(len(ours), len(theirs))
    if ours[:most] == theirs[:most]:
        return most
    return next(at for at in range(most) if ours[at] != theirs[at])


def store(connection: sqlite3.Connection, raw: RawGame, known: RawGame | None = None) -> RawGame:
    """Write a game, and return it as stored. Give it as it is `known` to be there, to spare a read.

    A known one keeps its number and date; a new one gets its number if free.
    """
    run, known = connection.execute, known or with_seed(connection, raw.seed)
    if known:
        raw = replace(raw, number=known.number, started=known.started)
    else:
        raw = replace(raw, number=number_for(connection, raw.seed, raw.number))
    run("DELETE FROM games WHERE number = ?", (raw.number,))
    run(
        "INSERT INTO games VALUES"
        " (?, ?, CAST(? AS TEXT), ?, CAST(? AS TEXT), CAST(? AS TEXT), ?, ?, ?)",
        (*raw.columns, raw.true_checksum),
    )
    stored = known.moves if known else ()
    same = shared_start(stored, raw.moves)
    run("DELETE FROM moves WHERE game = ? AND number > ?", (raw.number, same))
    connection.executemany(
        "INSERT INTO moves VALUES (?, ?, CAST(? AS TEXT))",
        ((raw.number, number, move) for number, move in enumerate(raw.moves[same:], same + 1)),
    )
    if raw.moves and not stored:  # History lists it from now on
        note_number(connection, raw.number, raw.seed)
    return raw


def recencies(connection: sqlite3.Connection) -> tuple[int, int]:
    """Return the lowest and the highest recency of any game."""
    lowest, highest = (
        connection.execute(f"SELECT {end}(recency) FROM games").fetchone()[0] or 0
        for end in ("min", "max")
    )
    return lowest, highest


def remove(connection: sqlite3.Connection, seed: int) -> None:
    """Remove a game with all that belongs to it."""
    run = connection.execute
    run("DELETE FROM moves WHERE game IN (SELECT number FROM games WHERE seed = ?)", (seed,))
    run("DELETE FROM games WHERE seed = ?", (seed,))
    run("DELETE FROM attachments WHERE seed = ?", (seed,))
    note_removal(connection, seed)


def is_latest(connection: sqlite3.Connection, raw: RawGame) -> bool:
    return raw.recency == recencies(connection)[1]


def is_on_table(connection: sqlite3.Connection, raw: RawGame) -> bool:
    return bool(raw.on_table) and is_latest(connection, raw)


def store_as_earliest(connection: sqlite3.Connection, raw: RawGame) -> None:
    store(connection, replace(raw, on_table=0, recency=recencies(connection)[0] - 1))


def store_as_latest(connection: sqlite3.Connection, raw: RawGame, known: Container[str]) -> RawGame:
    """Store the latest game. The one before is dropped if its kind is known and nobody moved."""
    last = next(raw_games(connection), None)
    recency = last.recency if last else 1
    if last and last.seed != raw.seed:
        recency += 1
        if not last.moves and last.game.decode(errors="replace") in known:
            remove(connection, last.seed)
    return store(connection, replace(raw, recency=recency))
