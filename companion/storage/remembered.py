"""The table's memory in the database. What makes no sense is left out, entry by entry."""

import sqlite3
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.games.base import SEAT_NUMBERS, Illegal, check_names
from companion.games.stats import is_unnamed
from companion.settings import Settings, with_changes
from companion.table.memory import Memory

_DECODE_ERRORS = (msgspec.MsgspecError, ValueError, TypeError)


def entries_in(connection: sqlite3.Connection) -> dict[str, object]:
    """Every one that is JSON, whether this version knows it or not."""
    entries = {}
    if connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'memory'").fetchone():
        for key, value in connection.execute("SELECT CAST(key AS TEXT), value FROM memory"):
            with suppress(*_DECODE_ERRORS):
                entries[(key or b"").decode()] = msgspec.json.decode(value)
    return entries


def store_entries(connection: sqlite3.Connection, entries: Mapping[str, object]) -> None:
    rows = [(key, msgspec.json.encode(value).decode()) for key, value in entries.items()]
    connection.executemany("REPLACE INTO memory VALUES (?, ?)", rows)


def memory_from(entries: Mapping[str, object]) -> Memory:
    def convert(entries: Mapping[str, object]) -> Memory:
        return msgspec.convert(entries, Memory, str_keys=True)

    memory = convert({key: each for key, each in entries.items() if _fits(convert, {key: each})})
    return replace(
        memory,
        changes={key: to for key, to in memory.changes.items() if _fits(_check_change, {key: to})},
        roster=tuple(filter(_is_a_name, memory.roster)),
        seats={
            seat: name
            for seat, name in memory.seats.items()
            if seat in SEAT_NUMBERS and (not name or _is_a_name(name))
        },
        group=tuple(seat for seat in memory.group if seat in SEAT_NUMBERS),
    )


def _fits(check: Callable[[Any], object], value: object) -> bool:
    try:
        check(value)
    except (*_DECODE_ERRORS, Illegal, AttributeError):  # the last for a section that we lack
        return False
    return True


def _is_a_name(name: str) -> bool:
    return _fits(check_names, [name]) and not is_unnamed(name)


def _check_change(change: dict[str, object]) -> None:
    msgspec.convert(msgspec.to_builtins(with_changes(Settings(), change)), Settings)
