"""Who sits where. A person is known by their name or, while they have none, by their phone."""

from collections.abc import Iterable, Mapping
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from companion.table.core import Table
from companion.table.match import SEAT_NUMBERS, name_key
from companion.table.memory import Person
from companion.table.names import is_unnamed


class Sitter(Struct, frozen=True):
    """Whoever has a seat. With neither a name nor a phone, it is nobody in particular."""

    name: str = ""
    phone: str | None = None  # its key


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


def is_known(table: Table, name: str) -> bool:
    return name_key(name) in map(name_key, roster(table))


def seat_named(table: Table, name: str) -> int | None:
    names = seat_names(table).items()
    return next((seat for seat, each in names if name_key(each) == name_key(name)), None)


def phone_named(table: Table, name: str) -> str | None:
    people = table.memory.people.items()
    return next(
        (key for key, each in people if name and name_key(each.name) == name_key(name)), None
    )


def seat_of_phone(table: Table, key: str) -> int | None:
    """Return where this phone's person sits, if it has one and they have a seat."""
    person = table.memory.people.get(key, Person())
    return seat_named(table, person.name) if person.name else person.seat


def sitter_at(table: Table, seat: int) -> Sitter:
    if not is_unnamed(name := seat_names(table)[seat]):
        return Sitter(name, phone_named(table, name))
    people = table.memory.people.items()
    return Sitter(phone=next((key for key, each in people if each.seat == seat), None))


def with_sitters(table: Table, sitters: Mapping[int, Sitter]) -> Table:
    """Whoever takes a seat leaves their old one. Whoever loses one keeps their name and phone."""
    memory = table.memory
    named = {seat: each.name for seat, each in sitters.items() if each.name}
    moving = set(map(name_key, named.values()))
    seats = {s: name for s, name in memory.seats.items() if name_key(name) not in moving} | named
    shown = seat_names(table.remember(seats=seats))
    for seat in sitters.keys() - named.keys():
        if sitters[seat].phone or not is_unnamed(shown[seat]):
            seats[seat] = ""  # or the settings' roster would name it
    staying = set(map(name_key, seats.values()))
    ousted = [name for name in memory.seats.values() if name and name_key(name) not in staying]
    nameless = {each.phone: seat for seat, each in sitters.items() if not each.name}
    people = {
        key: replace(each, seat=nameless.get(key, None if each.seat in sitters else each.seat))
        for key, each in memory.people.items()
    }
    return table.remember(seats=seats, roster=unique((*memory.roster, *ousted)), people=people)


def seated(table: Table, seat: int, name: str) -> Table:
    """Give the seat to the person of this name, or with "" to nobody."""
    return with_sitters(table, {seat: Sitter(name)})


def moved(table: Table, moves: Mapping[int, int]) -> Table:
    """People have gone from these seats to those. Whoever was to play next still is."""
    group = {moves.get(seat, seat) for seat in table.memory.group}
    table = table.remember(group=tuple(sorted(group)))
    return replace(table, screen=table.screen.reseated(moves, None))


def swapped(table: Table, one: int, other: int) -> Table:
    table = with_sitters(table, {one: sitter_at(table, other), other: sitter_at(table, one)})
    return moved(table, {one: other, other: one})


def sat_down(table: Table, seat: int, sitter: Sitter) -> Table:
    """Somebody who has a seat trades it for this one, and anybody else simply takes this one."""
    own = (
        seat_named(table, sitter.name) if sitter.name else seat_of_phone(table, sitter.phone or "")
    )
    return with_sitters(table, {seat: sitter}) if own is None else swapped(table, own, seat)


def with_person(table: Table, key: str, person: Person) -> Table:
    return table.remember(people=table.memory.people | {key: person})


def without_phone(table: Table, key: str | None) -> Table:
    return table.remember(people={k: each for k, each in table.memory.people.items() if k != key})


def forgotten(table: Table, name: str) -> Table:
    memory = table.memory
    return without_phone(table, phone_named(table, name)).remember(
        seats={seat: each for seat, each in memory.seats.items() if each != name},
        roster=tuple(each for each in memory.roster if each != name),
    )


def unique(names: Iterable[str]) -> tuple[str, ...]:
    return tuple({name_key(name): name for name in names}.values())
