"""The table's memory in the database. What makes no sense is left out, entry by entry."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.errors import Mistake
from companion.plugins import installed_games
from companion.storage.sealed_rows import Row, put, rows
from companion.table.match import SEAT_NUMBERS, check_names
from companion.table.memory import Memory
from companion.table.names import is_unnamed

DECODE_ERRORS = (msgspec.MsgspecError, ValueError, TypeError)


def entries_in(connection: sqlite3.Connection) -> dict[str, object]:
    return entries_from(rows(connection, "memory"))


def entries_from(found: Iterable[Row]) -> dict[str, object]:
    """Return every entry that is valid JSON, whether this version knows it or not."""
    entries = {}
    for key, value in found:
        with suppress(*DECODE_ERRORS):
            entries[str(key, "utf-8")] = msgspec.json.decode(value)
    return entries


def store_entries(connection: sqlite3.Connection, entries: Mapping[str, object]) -> None:
    for key, value in entries.items():
        put(connection, "memory", key, msgspec.json.encode(value).decode())


def memory_from(entries: Mapping[str, object]) -> Memory:
    def convert(entries: Mapping[str, object]) -> Memory:
        return msgspec.convert(entries, Memory, str_keys=True)

    memory = convert({key: each for key, each in entries.items() if _fits(convert, {key: each})})
    return replace(
        memory,
        changes=dict(_valid_changes(memory.changes)),
        roster=tuple(filter(_is_a_name, memory.roster)),
        seats={
            seat: name
            for seat, name in memory.seats.items()
            if seat in SEAT_NUMBERS and (not name or _is_a_name(name))
        },
        people={
            key: person
            for key, person in memory.people.items()
            if person.seat in (None, *SEAT_NUMBERS) and (not person.name or _is_a_name(person.name))
        },
        phones={seat: key for seat, key in memory.phones.items() if seat in SEAT_NUMBERS},
        group=tuple(seat for seat in memory.group if seat in SEAT_NUMBERS),
    )


def _fits(check: Callable[[Any], object], value: object) -> bool:
    try:
        check(value)
    except (*DECODE_ERRORS, Mistake):
        return False
    return True


def _is_a_name(name: str) -> bool:
    return _fits(check_names, [name]) and not is_unnamed(name)


def _valid_changes(changes: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    """Yield the valid changes to settings, and unchecked those of a game that is not installed."""
    defaults = installed_games().settings()
    for key, value in changes.items():
        with suppress(*DECODE_ERRORS, Mistake):
            section, name = key.split(".")
            if not defaults.has(key):
                yield key, value
            elif name in (kind := type(getattr(defaults, section))).__struct_fields__:
                yield key, getattr(msgspec.convert({name: value}, kind, str_keys=True), name)
