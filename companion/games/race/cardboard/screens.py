"""The die and the turn, for a table that has its own board and cards."""

from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar

from companion.games.race.cardboard.rules import Finish, Roll, Setup, State
from companion.games.race.chance import nth_die
from companion.games.race.first_player import first_player
from companion.games.race.help import space_pages
from companion.games.race.rules import Edition
from companion.games.race.words import EDITIONS, space_names
from companion.screens.game_menus import (
    finish_item,
    open_join,
    result_items,
    ways_out,
    what_next,
    who_begins,
)
from companion.screens.mid_game_names import rename_item
from companion.table.core import Action, GameScreen, Table
from companion.table.game import Choices, Item, Offer, Seating
from companion.table.messages import Cue
from companion.table.page import Page, Row, in_columns
from companion.table.playing import begin, from_player
from companion.table.scene import Scene
from companion.widgets import lights
from companion.widgets.display_names import display_name
from companion.widgets.menus import Menu, choose, choose_player, ok_and_back, read
from companion.widgets.pages import winners_heading
from companion.widgets.saving import once_saved, undone_once_saved
from companion.widgets.seat_arcs import seat_colour, turn_ring, with_winners
from hardware.inputs import Button
from hardware.parts import Colour


def offers(table: Table) -> list[Offer]:
    editions = [
        Item(title, partial(_join, rules=rules), by_phone=True) for rules, title in EDITIONS.items()
    ]
    heading = table.say("Which box do you have?")
    return [Offer(table.say("Race on cardboard"), lambda t: choose(t, heading, editions))]


def _join(table: Table, rules: Edition, seating: Seating | None = None) -> Table:
    start = partial(_start, rules=rules)
    return open_join(table, Setup.player_counts, start, seating)


def _start(table: Table, seating: Seating, rules: Edition) -> Table:
    return begin(table, Setup.game, seating, {"rules": rules, "roll_off": rules == "himmel"})


def set_up(table: Table, seating: Seating, choices: Choices) -> Setup:
    seating, rolls = first_player(table.seed, seating, choices.get("roll_off"))
    rules = choices.get("rules", "great")
    return Setup(players=tuple(seating.values()), seats=tuple(seating), rules=rules, roll_off=rolls)


def resume(table: Table, checkpoint: Mapping[str, Any]) -> Table:
    return table.go(Result() if table.game.state.over else Rolled())


def _roll(table: Table, again: bool) -> Table:
    die = nth_die(table.game.seed, len(table.game.moves))
    return table.play(Roll(die, again)).go(Rolled()).signal(Cue.BEEP)


def _finish(table: Table, winner: str | None) -> Table:
    return once_saved(table, table.game.play(Finish(winner)), Result())


def _who_won(table: Table) -> Table:
    nobody = Item(table.say("Nobody"), partial(_finish, winner=None))
    return choose_player(table, table.say("Who won?"), table.game.state.players, _finish, nobody)


def _begin_with(table: Table, first: str) -> Table:
    setup = table.state(State).setup
    return begin(table, setup.game, from_player(setup.seating, first), {"rules": setup.rules})


def _open_menu(table: Table) -> Table:
    say, setup = table.say, table.state(State).setup
    finish = Item(say("Finish now"), _who_won)
    if not table.game.state.begun:
        finish = finish_item(table, "", partial(_finish, winner=None))
    items = [
        Item(
            say("Special spaces"),
            lambda table: read(table.go(Rolled()), space_pages(table, setup.rules)),
        ),
        finish,
    ]
    if not table.game.moves:
        items.append(Item(say("Who begins?"), lambda t: who_begins(t, setup.seating, _begin_with)))
    return choose(
        table.go(Rolled()),
        say("Menu"),
        [*items, rename_item(table, setup.players), *ways_out(table)],
    )


class Rolled(GameScreen, Menu, frozen=True):
    """One press a turn: OK rolls for the next player."""

    name: ClassVar[str] = "die"

    def title(self, table: Table) -> str:
        return display_name(table, table.state(State).turn or "")

    def items(self, table: Table) -> list[Item]:
        say, state = table.say, table.state(State)
        rolls = Item(
            say("{name} rolls", name=display_name(table, state.next_player)),
            partial(_roll, again=False),
        )
        sun = space_names(table.words, state.setup.rules)["sun"]
        again = Item(say("Roll again ({sun})", sun=sun), partial(_roll, again=True))
        menu = Item(say("Menu"), _open_menu)
        return [rolls, again, menu] if state.die else [rolls, menu]

    def press(self, table: Table, button: Button) -> Table:
        state = table.state(State)
        if button is Button.GOLD and state.die:
            return _roll(table, again=True)
        return _roll(table, again=False) if table.player_at(button) == state.next_player else table

    def commands(self, table: Table, player: str) -> Mapping[str, Action]:
        state = table.state(State)
        roll = {"roll": partial(_roll, again=False)} if player == state.next_player else {}
        again = {"again": partial(_roll, again=True)} if state.die and player == state.turn else {}
        return roll | again

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        return ok_and_back(table, "", table.say("Undo") if table.game.moves else "")

    def back(self, table: Table) -> Table:
        setup = table.state(State).setup
        if table.game.moves:
            return table.undo().go(Rolled()).signal(Cue.UNDO)
        return _join(table, setup.rules, setup.seating)

    def page(self, scene: Scene) -> Page:
        say, state, menu = scene.say, scene.table.state(State), super().page(scene)
        if state.die is None:
            rolls = state.setup.roll_off.get(state.next_player)
            luck = (Row(say("Highest roll: {n}", n=rolls[0])),) if rolls else ()
            return Page(say("{name} begins", name=menu.heading), (*luck, *menu.rows), menu.hint)
        rows = Row(say("for {name}", name=menu.heading), centred=True), menu.rows[self.cursor]
        hint = scene.hint(ok=say("OK: do it"), gold=say("Gold: roll again"))
        return Page(rows=rows, hint=hint, big=str(state.die))

    def ring(self, scene: Scene) -> list[Colour]:
        """The die shows as patches in the roller's colour, between flashes of who rolls next."""
        state = scene.table.state(State)
        if state.die and scene.beat(0.75, scene.table.since) % 3 < 2:
            colour = seat_colour(state.seat_of(state.turn or "") or 1)
            return lights.sectors(scene.leds, [colour, lights.DARK] * state.die)
        return turn_ring(scene, state.next_player)

    def lamps(self, scene: Scene) -> tuple[bool, bool]:
        return scene.table.state(State).die is not None, False


class Result(GameScreen, frozen=True):
    name: ClassVar[str] = "result"

    def ok(self, table: Table) -> Table:
        setup = table.state(State).setup
        return what_next(table, lambda table: _start(table, setup.seating, setup.rules))

    def back(self, table: Table) -> Table:
        return undone_once_saved(table, table.undo().go(Rolled()))

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        return result_items(table)

    def page(self, scene: Scene) -> Page:
        state = scene.table.state(State)
        rows = [
            Row(display_name(scene.table, name), bold=name == state.winner)
            for name in state.setup.players
        ]
        return Page(winners_heading(scene), in_columns(rows), scene.say("OK: rematch or home"))

    def ring(self, scene: Scene) -> list[Colour]:
        return with_winners(scene, [lights.DARK] * scene.leds)
