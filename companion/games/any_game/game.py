"""Any game as one value, which its entry point names."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from companion.api import BrowserView, Button, Demo, Driver, Flag, Game, Move, Table
from companion.games.any_game import options, rules, turns


def _public(state: rules.State, moves: Sequence[Move], _: Mapping[str, Any]) -> dict[str, object]:
    is_bank = state.setup.clock == "bank"
    return {
        "in_a_round": state.in_a_round,
        "next": state.after(state.turn, state.out),
        "out": state.out,
        "limit": state.setup.seconds if state.allowance(state.turn) is not None else None,
        "banks": {name: state.allowance(name) for name in state.players} if is_bank else None,
        "lowest_wins": state.lowest_wins,
        "entries": [state.entries[number] for number in sorted(state.entries)],
    }


def _help_pages(table: Table) -> dict[str, tuple[tuple[str, str], ...]]:
    say = table.say
    pages = (
        (
            say("Turns"),
            say("Press your button to end your turn. Hold it to sit out the rest of the round."),
        ),
        (
            say("The clock"),
            say("When your time is up, the box says so. What follows is up to the table."),
        ),
        (
            say("Scores"),
            say("OK pauses. From there you can end the round, enter scores or finish."),
        ),
    )
    return {say("Any game"): pages}


def _demo(box: Driver) -> Iterator[str]:
    yield box.wait(1).tap(Button.OK).describe("OK starts Ann's clock.")
    yield box.wait(40).tap(Button(1)).wait(25).describe("Ann has passed the turn to Ben.")
    box.tap(Button.OK).choose("Finish the game")
    for points in (12, -3):
        box.press(Button.OK).dial(points).wait(0.2).press(Button.OK)
    yield box.describe("The scores are dialled in.")
    box.press(Button.OK)


GAME = Game(
    setup=rules.Setup,
    moves=rules.Move,
    offers=options.offers,
    resume=turns.resume,
    set_up=options.set_up,
    help_pages=_help_pages,
    flags=(
        Flag("name", "Any game: which one it is.", metavar="NAME"),
        Flag("clock", "Any game: how its time is kept.", ("up", "turn", "bank", "off")),
        Flag("seconds", "Any game: the time for a turn, or in a bank.", rules.SECONDS),
        Flag("increment", "Any game: the seconds that a bank gains each turn.", rules.INCREMENTS),
        Flag("scoring", "Any game: when scores are entered.", ("end", "rounds")),
        Flag("wins", "Any game: which score wins.", ("highest", "lowest")),
    ),
    browser=BrowserView(Path(__file__).with_name("static"), _public),
    on_tv=True,
    locale=Path(__file__).with_name("locale"),
    demo=Demo(("Ann", "Ben"), _demo, {"name": "Rummy"}),
    rank=4,
)
