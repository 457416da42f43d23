"""The log of renames, deletions and imports, which a running box, a repair and an import read."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress

import msgspec

from companion.storage.memory_rows import DECODE_ERRORS
from companion.storage.sealed_rows import Row, put, rows
from companion.table.messages import Delete, Edit, MergeMemory, Rename


def latest_edit(connection: sqlite3.Connection) -> int:
    latest = rows(connection, "edits", "number = (SELECT max(number) FROM edits)")
    return int(next(latest, (0,))[0])


def log_edit(connection: sqlite3.Connection, edit: Edit, number: int = 0) -> None:
    number = number or latest_edit(connection) + 1
    put(connection, "edits", number, msgspec.json.encode(edit).decode())


def edits_from(found: Iterable[Row]) -> Iterator[tuple[int, Edit]]:
    for number, edit in found:
        with suppress(*DECODE_ERRORS):  # garbled before there were checksums
            yield number, msgspec.json.decode(edit, type=Edit)


def edits_between(connection: sqlite3.Connection, after: int, last: int) -> list[Edit]:
    found = rows(connection, "edits", "number > ? AND number <= ? ORDER BY number", after, last)
    return [edit for _, edit in edits_from(found)]


def all_edits(connection: sqlite3.Connection) -> list[Edit]:
    return edits_between(connection, 0, latest_edit(connection))


def deleted_seeds(connection: sqlite3.Connection) -> set[int]:
    """Return the seeds of the games that were ever deleted, of which some may be back."""
    return {edit.seed for edit in all_edits(connection) if isinstance(edit, Delete)}


def all_renames(connection: sqlite3.Connection) -> Iterator[Rename]:
    """Yield the renames that this file's games have seen, here or on the boxes they came from."""
    for edit in all_edits(connection):
        if isinstance(edit, Rename):
            yield edit
        elif isinstance(edit, MergeMemory):
            yield from edit.renames
