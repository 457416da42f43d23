"""A turn: roll, choose a balloon, and watch it fly."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from math import inf
from typing import ClassVar, cast

from msgspec.structs import replace

from companion.games.race.board import FACES
from companion.games.race.chance import nth_die
from companion.games.race.computer.choice import choose as choose_balloon
from companion.games.race.flight import Flight
from companion.games.race.rules import Fly, Move
from companion.games.race.screens import race_menu, result
from companion.games.race.screens.base import Checkpoint, OwnTurn, Racing, state_of
from companion.games.race.screens.commentary import (
    latest_flight_rows,
    lettered,
    outcome_row,
    place_name,
    rolled,
    whole_track,
)
from companion.games.race.screens.flight_timing import HOP, STRIKE, hops, in_the_air, is_struck
from companion.games.race.screens.strip import in_two_halves, strip
from companion.games.race.screens.track_lights import PREVIEW_BLINKS, track_colours
from companion.table.core import MASH_GUARD, Action, Table
from companion.table.messages import Answer, Cue, Think, Thought
from companion.table.page import Page, Row, centred
from companion.table.scene import Scene
from companion.widgets.display_names import display_name
from companion.widgets.menus import menu_hint
from companion.widgets.saving import once_saved, undone_once_saved
from companion.widgets.seat_arcs import turn_ring
from companion.widgets.secrets import HOLD_TO_LOOK
from hardware.inputs import Button
from hardware.parts import Colour

_TIME_TO_READ = 1.2
_COMPUTERS_PAUSE = 0.7


def next_turn(table: Table, die: int | None = None) -> Table:
    state = state_of(table)
    if state.over:
        return table.go(result.Result())
    if state.turn in state.computers:
        return table.go(Thinking())
    return table.go(Choose(die) if die else Roll())


def die_to_come(table: Table) -> int:
    return nth_die(table.game.seed, state_of(table).flown)


def _fly(table: Table, balloon: int, die: int) -> Table:
    match = table.game.play(Fly(die, state_of(table).setup.balloons[balloon]))
    if match.state.over:
        return once_saved(table, match, Flying(), silently=True)
    return table.with_match(match).go(Flying())


def _rolled(table: Table, die: int) -> Table:
    movable = state_of(table).movable
    if len(movable) == 1:
        return _fly(table.sound(Cue.BEEP), movable[0], die)
    return table.go(Choose(die), MASH_GUARD, only=(Button.OK,)).signal(Cue.BEEP)


def take_back(table: Table) -> Table:
    undone = _before_the_latest_move(table)
    if undone is table:
        return table
    return undone_once_saved(table, undone) if state_of(table).over else undone.signal(Cue.UNDO)


def _before_the_latest_move(table: Table) -> Table:
    """Undo a person's latest move, and the computers' since. Their roll stays what it was."""
    moves, state, latest = table.game.moves, state_of(table).setup.start(), None
    for number, move in enumerate(moves):
        if not isinstance(move, Fly) or state.turn in state.people:
            latest = number
        state = state.apply(cast(Move, move))
    if latest is None:
        return table
    move, table = moves[latest], table.with_match(table.game.with_moves(moves[:latest]))
    if not isinstance(move, Fly):
        return next_turn(table)
    state = state_of(table)
    return table.go(Choose(move.die, state.movable.index(state.setup.balloons.index(move.balloon))))


class Roll(OwnTurn, frozen=True):
    name: ClassVar[str] = "roll"

    dialled: int | None = 1  # a real die's face, or None for the menu

    def ok(self, table: Table) -> Table:
        state = state_of(table)
        die = self.dialled if state.setup.dice == "real" else die_to_come(table)
        return race_menu.open_menu(table, Roll()) if die is None else _rolled(table, die)

    def commands(self, table: Table, player: str) -> Mapping[str, Action]:
        state = state_of(table)
        if player != state.turn:
            return {}
        if state.setup.dice == "real":
            return {f"roll {face}": partial(_rolled, die=face) for face in FACES}
        return {"roll": self.ok}

    def turn(self, table: Table, clicks: int) -> Table:
        if state_of(table).setup.dice != "real":
            return race_menu.open_menu(table, self)
        places = (*FACES, None)
        return table.change(dialled=places[(places.index(self.dialled) + clicks) % len(places)])

    def back(self, table: Table) -> Table:
        return take_back(table)

    def page(self, scene: Scene) -> Page:
        say, state = scene.say, state_of(scene.table)
        again = state.last and state.last[1].again and state.last[0] == state.turn
        name, own = (
            display_name(scene.table, state.turn or ""),
            scene.table.has_a_button(state.turn or ""),
        )
        heading = say("{name} again!", name=name) if again else say("{name} to roll", name=name)
        rows = latest_flight_rows(scene)
        hint = scene.hint(ok=say("OK: roll"), dial=say("Dial: menu"))
        hint = say("Your button or OK: roll") if own else hint
        if state.setup.dice == "real":
            dialled = say("The die shows {n}", n=self.dialled) if self.dialled else say("Menu")
            rows = Row(dialled, cursor=True), Row()
            hint = (
                say("Tap: next   Hold or OK: take")
                if own
                else scene.hint(dial=say("Roll, dial it in, OK"))
            )
        elif state.places:
            placed = display_name(scene.table, state.places[-1][0])
            rows = rows[0], Row(say("Place {n}: {name}", n=len(state.places), name=placed))
        elif halves := in_two_halves(scene, state.setup, state.positions):
            return Page(heading, halves, hint)
        return Page(heading, rows + whole_track(scene), hint)

    def press(self, table: Table, button: Button) -> Table:
        """The box rolls at once. If the button stays down, the next screen shows the card."""
        if state_of(table).setup.dice == "real" or not self.is_own(table, button):
            return super().press(table, button)
        return self.ok(table.await_hold(button, HOLD_TO_LOOK))

    def tapped(self, table: Table) -> Table:
        return table.change(dialled=(self.dialled or 0) % len(FACES) + 1)


class Choose(OwnTurn, frozen=True):
    """The balloons come in the board's order, which is the same whatever the player's card."""

    name: ClassVar[str] = "move"

    die: int
    cursor: int = 0  # one past the last balloon is the menu

    def checkpoint(self, table: Table) -> Checkpoint:
        return replace(super().checkpoint(table), die=self.die)

    def balloon(self, table: Table) -> int | None:
        return (*state_of(table).movable, None)[self.cursor]

    def tv_pointer(self, table: Table) -> int | None:
        return self.balloon(table)

    def turn(self, table: Table, clicks: int) -> Table:
        return table.change(cursor=(self.cursor + clicks) % (len(state_of(table).movable) + 1))

    def tapped(self, table: Table) -> Table:
        """Taps go round the balloons, and never to the menu."""
        following = self.cursor + 1
        return table.change(cursor=following if following < len(state_of(table).movable) else 0)

    def ok(self, table: Table) -> Table:
        balloon = self.balloon(table)
        return (
            race_menu.open_menu(table, Choose(self.die))
            if balloon is None
            else _fly(table, balloon, self.die)
        )

    def commands(self, table: Table, player: str) -> Mapping[str, Action]:
        state = state_of(table)
        balloons = state.movable if player == state.turn else []
        flights = {f"fly {each}": partial(_fly, balloon=each, die=self.die) for each in balloons}
        if not table.settings.table.phone_buttons:
            return flights
        # The television shows the cursor, and its OK must fly the balloon that the phone shows.
        looks = {f"look {each}": partial(Table.change, cursor=n) for n, each in enumerate(balloons)}
        return {**flights, **looks}

    def back(self, table: Table) -> Table:
        return table.go(Roll(self.die))

    def page(self, scene: Scene) -> Page:
        say, state, balloon = scene.say, state_of(scene.table), self.balloon(scene.table)
        heading = rolled(scene, state.turn or "", self.die)
        if balloon is None:
            rows = Row(say("Menu"), cursor=True), Row(), *whole_track(scene)
            return Page(heading, rows, menu_hint(scene))
        flight = state.flight(balloon, self.die)
        way = f"{place_name(scene, flight.before[balloon])} → {place_name(scene, flight.landed)}"
        track = strip(scene, state.setup, state.positions, flight.landed, flight)
        rows = Row(lettered(scene, balloon), way, cursor=True), outcome_row(scene, flight), *track
        if scene.table.has_a_button(state.turn or ""):
            return Page(heading, rows, say("Tap: next   Hold or OK: fly"))
        return Page(heading, rows, scene.hint(ok=say("OK: fly"), dial=say("Dial: balloon")))

    def ring(self, scene: Scene) -> list[Colour]:
        """It blinks between how things stand and how they would."""
        state, balloon = state_of(scene.table), self.balloon(scene.table)
        if balloon is None or scene.table.screen is not self:
            return super().ring(scene)
        flight = state.flight(balloon, self.die)
        landed = list(flight.after)
        landed[balloon] = flight.landed
        beat = scene.beat(PREVIEW_BLINKS, scene.table.input.touched)
        if beat % 8 == 7:
            return turn_ring(scene, self.player(scene.table))
        return track_colours(scene, flight.before if beat % 2 else tuple(landed), balloon)


class Thinking(Racing, frozen=True):
    """A computer's turn. The box always rolls for it."""

    name: ClassVar[str] = "computer"

    work: Callable[[], int] | None = None
    balloon: int | None = None

    def at_rest(self) -> Racing:
        return Thinking()  # the answer may go astray meanwhile, so it asks again

    def due(self, table: Table) -> float:
        if self.work is None:
            return table.now
        return inf if self.balloon is None else max(table.now, table.since + _COMPUTERS_PAUSE)

    def tick(self, table: Table) -> Table:
        state, die = state_of(table), die_to_come(table)
        if self.balloon is not None:
            return _fly(table, self.balloon, die)
        assert state.turn is not None
        work = partial(choose_balloon, state.computers[state.turn], table.game, die)
        return table.change(work=work).ask(Think(work))

    def answer(self, table: Table, answer: Answer) -> Table:
        if isinstance(answer, Thought) and answer.work is self.work:
            return table.change(balloon=cast(int, answer.result))
        return table

    def ok(self, table: Table) -> Table:
        return table if self.balloon is None else self.tick(table)

    def turn(self, table: Table, clicks: int) -> Table:
        return race_menu.open_menu(table, self)

    def back(self, table: Table) -> Table:
        return take_back(table)

    def page(self, scene: Scene) -> Page:
        heading = rolled(scene, state_of(scene.table).turn or "", die_to_come(scene.table))
        return Page(
            heading,
            (*centred("…", ""), *whole_track(scene)),
            scene.hint(ok=scene.say("OK: faster"), dial=scene.say("Dial: menu")),
        )


class Flying(Racing, frozen=True):
    """The move has been made; this only shows it."""

    name: ClassVar[str] = "flight"

    landed: bool = False

    def flight(self, table: Table) -> Flight:
        last = state_of(table).last
        assert last is not None
        return last[1]

    def struck(self, table: Table) -> bool:
        return is_struck(state_of(table).setup.track, self.flight(table))

    def due(self, table: Table) -> float:
        flying = table.since + HOP * sum(hops(self.flight(table)))
        return flying + self.landed * (STRIKE * self.struck(table) + _TIME_TO_READ)

    def tick(self, table: Table) -> Table:
        if self.landed:
            return self.ok(table)
        table = table.change(landed=True)
        if self.struck(table):
            return table.signal(Cue.FALL)
        return table if self.flight(table).bumped is None else table.signal(Cue.BUMP)

    def ok(self, table: Table) -> Table:
        table = next_turn(table)
        return table.signal(Cue.WIN) if state_of(table).over else table

    def turn(self, table: Table, clicks: int) -> Table:
        return self.ok(table)

    def press(self, table: Table, button: Button) -> Table:
        table = self.ok(table)
        return table.screen.press(table, button)  # it may be a roll, or the start of a look

    def hold(self, table: Table, button: Button) -> Table:
        table = self.ok(table)
        return table.screen.hold(table, button)

    def back(self, table: Table) -> Table:
        return take_back(table)

    def page(self, scene: Scene) -> Page:
        state = state_of(scene.table)
        assert state.last is not None
        player, flight = state.last
        track = strip(scene, state.setup, in_the_air(scene, flight), flight.landed)
        return Page(
            rolled(scene, player, flight.die),
            latest_flight_rows(scene) + track,
            scene.say("OK: skip"),
        )

    def ring(self, scene: Scene) -> list[Colour]:
        flight = self.flight(scene.table)
        return track_colours(scene, in_the_air(scene, flight), flight.balloon)
