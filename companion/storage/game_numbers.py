"""The numbers by which History lists the games. None ever passes to another game."""

import sqlite3
from collections.abc import Iterable

from companion.storage.sealed_rows import Row, put, rows


def _own_number(connection: sqlite3.Connection, seed: int) -> int | None:
    return next((row[0] for row in rows(connection, "numbers", "seed = ?", seed)), None)


def _is_free(connection: sqlite3.Connection, number: int) -> bool:
    query = "SELECT 1 FROM games WHERE number = :n UNION SELECT 1 FROM numbers WHERE number = :n"
    return number > 0 and not connection.execute(query, {"n": number}).fetchone()


def number_for(connection: sqlite3.Connection, seed: int, wanted: int) -> int:
    """Return the number that this game had before, or the wanted one if it is free, or the next."""
    if own := _own_number(connection, seed):
        return own
    if _is_free(connection, wanted):
        return wanted
    query = "SELECT max(number) FROM games UNION SELECT max(number) FROM numbers"
    return 1 + max(int(highest or 0) for (highest,) in connection.execute(query))


def note_number(connection: sqlite3.Connection, number: int, seed: int) -> None:
    put(connection, "numbers", number, seed, 0)


def note_removal(connection: sqlite3.Connection, seed: int) -> None:
    if number := _own_number(connection, seed):
        put(connection, "numbers", number, seed, 1)


def take_numbers(connection: sqlite3.Connection, theirs: Iterable[Row]) -> None:
    """Take over another file's numbers of games that are gone, where they are free here."""
    for number, seed, removed in theirs:
        if _is_free(connection, number) and not has_known(connection, seed):
            put(connection, "numbers", number, seed, removed)


def has_known(connection: sqlite3.Connection, seed: int) -> bool:
    """Whether this game has been in History, even if it is there no longer."""
    return _own_number(connection, seed) is not None


def lost_games(connection: sqlite3.Connection) -> dict[int, int]:
    """Return the seeds, by number, of the games that are gone although nobody deleted them."""
    gone = rows(connection, "numbers", "NOT removed AND seed NOT IN (SELECT seed FROM games)")
    return {number: seed for number, seed, _ in gone}
