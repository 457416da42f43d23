"""The buttons, players and games that many tests share."""

from companion.table.opening import Wish
from hardware.inputs import Button

OK, BACK, GOLD, SILVER = Button.OK, Button.BACK, Button.GOLD, Button.SILVER
FOUR = ("Ann", "Ben", "Cy", "Di")
EIGHT = (
    *("Björn-Émile", "Maximilianus", "Wolfgang-Uwe", "Ägidius"),
    *("Anna-Magdalena von Bach", "Zoë", "Łukasz", "Hannah-Marie"),
)
HOP = """name = "Hop"
track = ["forward", "sun", "forward", "deflated", "back", "lightning", "forward"]"""


def balloon(players=FOUR, **choices):
    return Wish("balloon", tuple(players), choices)


def race(players=FOUR, **choices):
    return Wish("race", tuple(players), choices)
