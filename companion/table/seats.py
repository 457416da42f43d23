"""Which name and which phone each seat has."""

from collections.abc import Iterable, Mapping
from itertools import count

from companion.table.core import Table
from companion.table.match import SEAT_NUMBERS, name_key
from companion.table.stats import is_unnamed


def unnamed(table: Table, seat: int) -> str:
    return table.say("Player {seat}", seat=seat)


def seat_names(table: Table) -> dict[int, str]:
    """Name each seat: as it was last, or else from the settings' roster, or else "Player 3"."""
    listed = dict(zip(SEAT_NUMBERS, table.settings.table.roster, strict=False))
    remembered, names, taken = table.memory.seats, {}, {""}
    for seat in sorted(SEAT_NUMBERS, key=lambda seat: (seat not in remembered, seat not in listed)):
        name = remembered.get(seat, listed.get(seat, ""))
        numbers = count(seat, len(SEAT_NUMBERS))
        while name_key(name) in taken:
            name = unnamed(table, next(numbers))
        names[seat] = name
        taken.add(name_key(name))
    return dict(sorted(names.items()))


def roster(table: Table) -> list[str]:
    """Every name that the box knows, in alphabetical order."""
    known = (*table.memory.seats.values(), *table.memory.roster, *table.settings.table.roster)
    return sorted(unique(filter(None, known)), key=name_key)


def own_names(table: Table) -> list[str]:
    """Return the names of the roster that do not come from the settings."""
    given = set(table.settings.table.roster)
    return [name for name in roster(table) if name not in given]


def seated(table: Table, names: Mapping[int, str]) -> Table:
    """Whoever takes a seat leaves their old one, and whoever loses one stays on the roster.

    A seat that loses its name also loses its phone, which must not see a newcomer's secrets.
    """
    memory, moving = table.memory, {name_key(name) for name in names.values()}
    seats = {
        s: name for s, name in memory.seats.items() if not name or name_key(name) not in moving
    }
    seats |= {seat: name for seat, name in names.items() if not is_unnamed(name)}
    ousted = [name for name in memory.seats.values() if name and name not in seats.values()]
    phones = {
        seat: key
        for seat, key in memory.phones.items()
        if name_key(memory.seats.get(seat, "")) in ("", name_key(seats.get(seat, "")))
    }
    return table.remember(seats=seats, roster=unique((*memory.roster, *ousted)), phones=phones)


def renamed_at(table: Table, seat: int, name: str) -> Table:
    """The same person sits there under another name, so they keep their phone."""
    own = {seat: key} if (key := table.memory.phones.get(seat)) else {}
    table = seated(table, {seat: name})
    return table.remember(phones=table.memory.phones | own)


def seat_of_phone(table: Table, key: str) -> int | None:
    """Return the seat that the browser with this key has been given, if any."""
    return next((seat for seat, held in table.memory.phones.items() if held == key), None)


def without_phone(table: Table, seat: int) -> Table:
    return table.remember(phones={s: key for s, key in table.memory.phones.items() if s != seat})


def forgotten(table: Table, name: str) -> Table:
    memory = table.memory
    return table.remember(
        seats={seat: each for seat, each in memory.seats.items() if each != name},
        roster=tuple(each for each in memory.roster if each != name),
    )


def unique(names: Iterable[str]) -> tuple[str, ...]:
    return tuple({name_key(name): name for name in names}.values())
