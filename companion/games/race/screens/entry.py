"""The ways into a race: from the home menu, from flags, and after a power cut.

The screens are imported once a race is chosen, so that the box starts sooner and stays smaller.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from companion.games.race.board import Board, board_choices
from companion.games.race.board_file import BOARD_FILES
from companion.games.race.boards import SHORT
from companion.games.race.chance import deal
from companion.games.race.first_player import first_player
from companion.games.race.rules import Edition, Setup
from companion.games.race.settings import RaceSettings
from companion.games.race.words import EDITIONS
from companion.table.core import Table
from companion.table.game import Choices, Offer, Seating
from companion.table.match import require
from companion.table.playing import read_checkpoint


def _join(table: Table, rules: Edition) -> Table:
    from companion.games.race.screens.options import join

    return join(table, rules)


def offers(table: Table) -> list[Offer]:
    return [
        Offer(title, partial(_join, rules=rules), {"rules": rules})
        for rules, title in EDITIONS.items()
    ]


def usual_board(table: Table) -> Board:
    return table.files(BOARD_FILES).get(
        table.settings.section(RaceSettings).board.casefold(), SHORT
    )


def set_up(table: Table, seating: Seating, choices: Choices) -> Setup:
    """A true `roll_off` among the choices has the device roll for who begins."""
    settings, board = table.settings.section(RaceSettings), usual_board(table)
    if len(board.cards) < len(seating):
        board = SHORT
    usual = {"bump": settings.bump, "play_on": settings.play_on, "dice": settings.dice}
    chosen = {**board_choices(board), **usual, **choices}
    seating, rolls = first_player(table.seed, seating, chosen.pop("roll_off", None))
    setup = Setup(players=tuple(seating.values()), seats=tuple(seating), cards={}, **chosen)
    cards, players = len(setup.deck), len(setup.players)
    require(cards >= players, f"the board has only {cards} cards; add more for {players} players")
    return replace(setup, cards=deal(table.seed, setup.deck, setup.players), roll_off=rolls)


def resume(table: Table, checkpoint: Mapping[str, Any]) -> Table:
    """Bring up the screen at which the race was left, but never with a card showing."""
    from companion.games.race.screens import dealing, turns
    from companion.games.race.screens.base import Checkpoint, state_of

    setup, saved = state_of(table).setup, read_checkpoint(checkpoint, Checkpoint)
    if not table.game.moves:
        if not saved.dealt and setup.roll_off:
            return table.go(dealing.RollOff())
        if saved.dealt < len(setup.people):
            return dealing.Deal(saved.dealt).come_up(table)
    return turns.next_turn(table, saved.die)
