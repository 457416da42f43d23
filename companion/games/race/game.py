"""The race as one value, which its entry point names."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion.games.race.board import Board
from companion.games.race.board_file import BOARD_FILES
from companion.games.race.flags import BOARD_FLAG, COMPUTERS_FLAG, DIAMETER_FLAG, RULES_FLAG
from companion.games.race.help import help_pages
from companion.games.race.ring_track import track_labels
from companion.games.race.rules import Move, Setup, State
from companion.games.race.screens.entry import offers, resume, set_up
from companion.games.race.script import DEMO
from companion.games.race.settings import RaceSettings
from companion.games.race.words import board_name
from companion.table.core import Table
from companion.table.flags import Printed, PrintOrder, Printout
from companion.table.game import BrowserView, Game, RingLabel


def _secrets(state: State, player: str, checkpoint: Mapping[str, Any]) -> dict[str, object]:
    """Nobody sees a computer's card, not even a phone that still has its seat."""
    return {} if player in state.setup.computers else {"card": list(state.setup.cards[player])}


def _public(state: State, moves: Sequence[Any], checkpoint: Mapping[str, Any]) -> dict[str, object]:
    from companion.games.race.browser import public  # it needs the screens, which load late

    return public(state, moves, checkpoint)


def _ring_labels(table: Table) -> list[RingLabel]:
    setup, ends = table.state(State).setup, (table.say("start"), table.say("goal"))
    start, goal = (each.capitalize() for each in ends)
    return track_labels(table.settings.ring.leds, setup.track, len(setup.balloons), start, goal)


def _print_track(order: PrintOrder) -> Printed:
    from companion.games.race.printouts.track import (  # slow to load
        track_sheet,
        track_words,
        usual_diameter,
    )

    leds, words, diameter = order.settings.ring.leds, order.words, order.flags["diameter"]
    board: Board = order.flags["board"]
    board = replace(board, name=board_name(words, board.name))
    millimetres = usual_diameter(leds) if diameter is None else diameter
    names = track_words(words, order.flags["rules"])
    note = f"It fits a ring of {millimetres:g} mm. If yours differs, give --diameter."
    pdf = track_sheet(board, leds, millimetres, names, order.paper)
    return Printed(pdf, note if diameter is None else "")


GAME = Game(
    setup=Setup,
    moves=Move,
    offers=offers,
    resume=resume,
    set_up=set_up,
    secrets=_secrets,
    help_pages=help_pages,
    settings=RaceSettings,
    flags=(RULES_FLAG, BOARD_FLAG, COMPUTERS_FLAG),
    files=(BOARD_FILES,),
    printouts=(
        Printout(
            "track",
            "The race track, to scale, to lay round the ring.",
            _print_track,
            (BOARD_FLAG, replace(RULES_FLAG, default="great"), DIAMETER_FLAG),
        ),
    ),
    ring_labels=_ring_labels,
    browser=BrowserView(Path(__file__).with_name("static"), _public),
    on_tv=True,
    locale=Path(__file__).with_name("locale"),
    demo=DEMO,
    rank=2,
)
