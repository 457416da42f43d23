"""What the screens call the two markers, and those who hold them."""

from companion.games.balloon.rules import Marker
from companion.table.core import Table
from companion.table.page import GOLD, SILVER
from companion.widgets.display_names import display_name

MARKER_SIGNS: dict[Marker, str] = {"gold": GOLD, "silver": SILVER}


def marker_name(table: Table, marker: Marker) -> str:
    return table.say("Gold") if marker == "gold" else table.say("Silver")


def who_took(table: Table, marker: Marker) -> str:
    return table.say("Who took gold?") if marker == "gold" else table.say("Who took silver?")


def holder_label(table: Table, name: str | None) -> str:
    return display_name(table, name) if name else table.say("Nobody")


def holder_line(guessers: tuple[str, ...], name: str | None) -> int:
    """Return the line of this holder in a menu of the guessers, which ends with "Nobody"."""
    return (*guessers, None).index(name)
