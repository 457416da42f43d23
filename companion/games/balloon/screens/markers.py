"""What the screens call the two markers."""

from companion.games.balloon.rules import Marker
from companion.table.core import Table
from companion.table.page import GOLD, SILVER

MARKER_SIGNS: dict[Marker, str] = {"gold": GOLD, "silver": SILVER}


def marker_name(table: Table, marker: Marker) -> str:
    return table.say("Gold") if marker == "gold" else table.say("Silver")


def who_took(table: Table, marker: Marker) -> str:
    return table.say("Who took gold?") if marker == "gold" else table.say("Who took silver?")
