"""A player's name as the screens give it."""

import unicodedata

from companion.table.core import Table, short
from companion.table.match import State
from companion.table.seats import roster, seat_names
from companion.typesetting.font import can_draw, drawable


def display_name(table: Table, name: str, state: State | None = None) -> str:
    """Cut a name to fit. One that cannot be drawn shows its seat, in this game or the table's."""
    if can_draw(name):
        return short(name)
    rest = " ".join(drawable(name).split())
    lost_letters = sum(map(str.isalpha, unicodedata.normalize("NFC", name))) - sum(
        map(str.isalpha, rest)
    )
    if rest and not lost_letters:  # it had only a symbol too many
        return short(rest)
    if state is None and table.current.on_table:
        state = table.current.on_table.match.state
    seating = state.seating if state and name in state.players else seat_names(table)
    if seat := next((seat for seat, each in seating.items() if each == name), None):
        return table.say("Seat {n}", n=seat)
    known = list(state.players) if state and name in state.players else roster(table)
    return table.say("Guest {n}", n=known.index(name) + 1) if name in known else table.say("Guest")
