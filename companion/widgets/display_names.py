"""A player's name as the screens give it. No two at one table look alike."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from companion.table.core import Table
from companion.table.match import SEAT_NUMBERS, State
from companion.table.names import NAME_LETTERS, short, told_apart
from companion.table.seats import roster, seat_names
from companion.typesetting.font import can_draw, drawable

_IN_A_COLUMN = 6  # letters that are sure to fit half a row


def _drawn(name: str) -> str | None:
    """Return the name without the symbols that the font lacks, or None if it lacks a letter."""
    if can_draw(name):
        return name
    rest = " ".join(drawable(name).split())
    letters = sum(map(str.isalpha, unicodedata.normalize("NFC", name)))
    return rest if rest and sum(map(str.isalpha, rest)) == letters else None


@lru_cache(maxsize=32)
def _labels(names: frozenset[str], letters: int) -> dict[str, str | None]:
    """Return the labels of those names that cannot simply be cut. None asks for the seat."""
    drawn = {name: _drawn(name) for name in names}
    apart = told_apart(frozenset(filter(None, drawn.values())), letters)
    labels: dict[str, str | None] = {}
    for name, text in drawn.items():
        if text is None or (text != name and list(drawn.values()).count(text) > 1):
            labels[name] = None
        elif text in apart:
            labels[name] = apart[text]
    return labels


def _at_the_table(table: Table, state: State | None) -> frozenset[str]:
    listed = table.settings.table.roster[: len(SEAT_NUMBERS)]
    return frozenset((*table.memory.seats.values(), *listed, *(state.players if state else ()))) - {
        ""
    }


def _on_the_table(table: Table) -> State | None:
    return table.current.on_table.match.state if table.current.on_table else None


def _by_seat(table: Table, name: str, state: State | None) -> str:
    seating = state.seating if state and name in state.players else seat_names(table)
    if seat := next((seat for seat, each in seating.items() if each == name), None):
        return table.say("Seat {n}", n=seat)
    known = list(state.players) if state and name in state.players else roster(table)
    return table.say("Guest {n}", n=known.index(name) + 1) if name in known else table.say("Guest")


def display_name(
    table: Table, name: str, state: State | None = None, beside: Iterable[str] = ()
) -> str:
    """Cut a name to fit. One that cannot be drawn shows its seat, in this game or the table's."""
    if len(name) <= NAME_LETTERS and can_draw(name):
        return name
    state = state or _on_the_table(table)
    labels = _labels(_at_the_table(table, state).union([name], beside), NAME_LETTERS)
    if name not in labels:
        return short(_drawn(name) or "")
    return labels[name] or _by_seat(table, name, state)


def listed_name(table: Table, names: Sequence[str], at: int) -> str:
    """In an alphabetical list, the names that are most like this one are its neighbours."""
    return display_name(table, names[at], beside=names[max(0, at - 1) : at + 2])


def briefer_names(table: Table) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """For `Page.briefer`: what to write where a cut would make two of the table's names alike."""
    state = _on_the_table(table)
    pairs = []
    for name, briefest in _labels(_at_the_table(table, state), _IN_A_COLUMN).items():
        shown = display_name(table, name)
        head, dots, rest = shown.partition("…")
        initial = head[:1] + dots + rest if rest else shown  # "M…Schmidt" for "Max…Schmidt"
        pairs.append((shown, (initial, briefest or _by_seat(table, name, state))))
    return tuple(sorted(pairs, key=lambda pair: (-len(pair[0]), pair)))
