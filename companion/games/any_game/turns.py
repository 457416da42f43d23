"""Between rounds, while the turns go round, and in a pause."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil, inf
from typing import Any, ClassVar

from msgspec.structs import replace

from companion.api import (
    URGENT,
    Button,
    Clock,
    Colour,
    Cue,
    GameScreen,
    Item,
    Menu,
    Page,
    Row,
    Scene,
    Table,
    bar,
    centred,
    choose,
    dimmed,
    display_name,
    help_item,
    seat_colour,
    seat_ring,
    undone_once_saved,
    ways_out,
)
from companion.games.any_game import beginning, options, scores
from companion.games.any_game.dice import dice_item
from companion.games.any_game.over_a_turn import OverATurn
from companion.games.any_game.rules import (
    TITLE,
    EndRound,
    Finish,
    Pass,
    Reverse,
    Score,
    Start,
    State,
)

HOLD_TO_SIT_OUT = 1.5
_RED_FROM, _TICKS_FROM = 10, 3  # seconds left


def _clock(table: Table, seconds: float = 0.0) -> Clock:
    state = table.state(State)
    return Clock(state.allowance(state.turn), seconds)


def _run(table: Table, seconds: float = 0.0) -> Table:
    clock = _clock(table, seconds)
    is_timed = table.state(State).setup.clock != "off"
    return table.go(Turn(clock.started(table.now) if is_timed else clock, clock.left(table.now)))


def standing_still(table: Table, seconds: float = 0.0) -> Table:
    """Bring up the screen for the game as it is, with no clock running."""
    state = table.state(State)
    if state.over:
        return table.go(scores.Result())
    return table.go(Paused(_clock(table, seconds)) if state.in_a_round else Ready())


def resume(table: Table, checkpoint: Mapping[str, Any]) -> Table:
    if not table.game.moves:
        table = options.remember(table, table.state(State).setup)
    return standing_still(table)


def undo(table: Table, seconds: float = 0.0) -> tuple[Table, float] | None:
    """Take back the latest move but for scores. Its player gets all the time since, too."""
    moves = table.game.moves
    at = next((n for n in reversed(range(len(moves))) if not isinstance(moves[n], Score)), None)
    if at is None or isinstance(move := moves[at], Start):
        return None
    table = table.with_match(table.game.with_moves(moves[:at] + moves[at + 1 :]))
    return table, seconds + (move.seconds if isinstance(move, Pass | EndRound | Finish) else 0)


def step_back(table: Table) -> Table:
    undone = undo(table)
    return undone_once_saved(table, standing_still(*undone)) if undone else table


def _after_the_round(table: Table) -> Table:
    state, table = table.state(State), table.go(Ready(), guard=1).signal(Cue.BEEP)
    return scores.open_sheet(table, state.round - 1) if state.setup.scoring == "rounds" else table


def _arcs(state: State) -> dict[str, Any]:
    """Those who are still in glow faintly."""
    return {
        name: dimmed(seat_colour(seat), 0.12)
        for seat, name in state.seating.items()
        if name not in state.out
    }


class Ready(GameScreen, frozen=True):
    name: ClassVar[str] = "ready"

    def ok(self, table: Table) -> Table:
        table = _run(table.play(Start())).signal(Cue.FLIP)
        return table.go(table.screen, guard=0.5, only=(Button.OK,))  # or a double press pauses

    def back(self, table: Table) -> Table:
        return (
            step_back(table) if table.game.moves else options.join(table, table.state(State).setup)
        )

    def _items(self, table: Table) -> list[Item]:
        def who_begins(table: Table) -> Table:
            return beginning.ask_who_begins(table.go(self))

        who = Item(table.say("Who begins?"), who_begins, by_phone=True)
        return [who, scores.scores_item(table), dice_item(table), scores.finish_item(table, 0.0)]

    def turn(self, table: Table, clicks: int) -> Table:
        others = help_item(table, TITLE), *ways_out(table)
        return choose(table, table.say("Menu"), [*self._items(table), *others])

    def racing_seats(self, table: Table) -> tuple[int, ...]:
        return ()

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        start, back = (
            Item(table.say("Start"), self.ok, first=True),
            Item(table.say("Back"), self.back),
        )
        return [start, *self._items(table), back]

    def page(self, scene: Scene) -> Page:
        state, say = scene.table.state(State), scene.say
        heading = say("{name} begins", name=display_name(scene.table, state.turn))
        title = centred("", beginning.title_of(scene.table, state.setup))
        rows = scores.standings(scene.table) if state.round > 1 or state.entries else title
        return Page(heading, rows, scene.hint(ok=say("OK: start"), dial=say("Dial: menu")))

    def ring(self, scene: Scene) -> list[Colour]:
        state = scene.table.state(State)
        return seat_ring(
            scene, _arcs(state) | {state.turn: seat_colour(state.seat_of(state.turn) or 1)}
        )


class Turn(GameScreen, frozen=True):
    name: ClassVar[str] = "turn"

    clock: Clock
    warned: float  # the seconds that were left at the latest warning, or at the start
    passed_by: Button | None = None  # the button that ended the turn before

    def _seconds(self, table: Table) -> float:
        return round(self.clock.read(table.now), 3)

    def passed(self, table: Table, out: bool = False, to: str | None = None) -> Table:
        table = table.play(Pass(self._seconds(table), out, to))
        return (
            _run(table).sound(Cue.BEEP)
            if table.state(State).in_a_round
            else _after_the_round(table)
        )

    def press(self, table: Table, button: Button) -> Table:
        """A middle button stands in for a seat that has none."""
        state = table.state(State)
        if table.player_at(button) != state.turn if button.seat else table.has_a_button(state.turn):
            return table
        again = not button.seat or state.after(state.turn, state.out) == state.turn
        if again and button is self.passed_by and table.now - table.since < 0.3:
            return table
        table = self.passed(table).change(passed_by=button)
        return table.await_hold(button, HOLD_TO_SIT_OUT)

    def hold(self, table: Table, button: Button) -> Table:
        """The press has passed the turn, and holding it on makes that a pass for the round."""
        move, match = table.game.moves[-1], table.game.undo()
        assert isinstance(match.state, State)
        if not (isinstance(move, Pass) and button is self.passed_by):
            return table
        is_last = match.state.after(match.state.turn, match.state.out) == match.state.turn
        seconds = move.seconds + (self._seconds(table) if is_last else 0)
        table = table.with_match(match).play(replace(move, seconds=seconds, out=True))
        return _after_the_round(table) if is_last else table.signal(Cue.LOCK)

    def ok(self, table: Table) -> Table:
        return table.go(Paused(self.clock.stopped(table.now)))

    def back(self, table: Table) -> Table:
        undone = undo(table, self.clock.read(table.now))
        return _run(*undone).signal(Cue.UNDO) if undone else self.ok(table)

    def turn(self, table: Table, clicks: int) -> Table:
        return table.go(TurnMenu(behind=self))

    def _next_warning(self) -> float:
        return min(_TICKS_FROM, ceil(self.warned) - 1) if 0 < self.warned < inf else -inf

    def due(self, table: Table) -> float:
        return self.clock.reaches((self.clock.limit or 0) - self._next_warning())

    def tick(self, table: Table) -> Table:
        left = min(self._next_warning(), ceil(self.clock.left(table.now) - 1e-6))
        return table.change(warned=left).signal(Cue.TICK if left > 0 else Cue.TIME_UP)

    def racing_seats(self, table: Table) -> tuple[int, ...]:
        return ()

    def commands(self, table: Table, player: str) -> Mapping[str, Callable[[Table], Table]]:
        if player != table.state(State).turn:
            return {}
        return {"end turn": self.passed, "sit out": partial(self.passed, out=True)}

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        def is_repeat(table: Table) -> bool:
            return table.cue == (Cue.UNDO, table.since) and table.now < table.since + 0.6

        say = table.say
        return [
            Item(say("Pause"), self.ok),
            Item(say("Undo"), lambda table: table if is_repeat(table) else self.back(table)),
            _reverse_item(table),
            dice_item(table),
        ]

    def page(self, scene: Scene) -> Page:
        table, say = scene.table, scene.say
        state = table.state(State)
        name, following = display_name(table, state.turn), state.after(state.turn, state.out)
        hint = scene.hint(ok=say("OK: pause"), back=say("Back: undo"))
        if not table.has_a_button(state.turn):
            hint = scene.hint(gold=say("Gold: next player")) or scene.hint(
                ok=say("OK: pause"), dial=say("Dial: menu")
            )
        if state.setup.clock == "off":
            return Page(say("{name}'s turn", name=name), scores.standings(table), hint)
        news = say("Next: {name}", name=display_name(table, following or state.turn))
        if self.clock.left(scene.now) <= 0:
            news = say("Time is up")
        rows = Row(name, centred=True, bold=True), Row(news, centred=True)
        return Page(rows=rows, hint=hint, big=scene.time(self.clock))

    def ring(self, scene: Scene) -> list[Colour]:
        state, left = scene.table.state(State), self.clock.left(scene.now)
        colour = seat_colour(state.seat_of(state.turn) or 1)
        look: Any = colour
        if self.clock.limit is not None:
            is_lit = scene.beat(0.5, scene.table.since) % 2 == 0
            rest = dimmed(URGENT, 0.5) if left <= _RED_FROM and is_lit else dimmed(colour, 0.12)
            look = bar(URGENT if left <= _RED_FROM else colour, left / state.setup.seconds, rest)
        return seat_ring(scene, _arcs(state) | {state.turn: URGENT if left <= 0 else look})


def _reverse_item(table: Table) -> Item:
    def reverse(table: Table) -> Table:
        table = table.screen.back(table) if isinstance(table.screen, TurnMenu) else table
        return table.toggle("reverse", lambda table: table.play(Reverse()).sound(Cue.BEEP))

    return Item(table.say("Reverse the order"), reverse, "✓" if table.state(State).backward else "")


class TurnMenu(Menu, OverATurn, frozen=True):
    def title(self, table: Table) -> str:
        return table.say("Menu")

    def items(self, table: Table) -> list[Item]:
        say, turn = table.say, self.behind
        assert isinstance(turn, Turn)
        out = Item(say("Out for this round"), partial(turn.passed, out=True))
        return [
            dice_item(table),
            Item(say("Next player"), turn.passed),
            out,
            _reverse_item(table),
            Item(say("Pause"), turn.ok),
        ]

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        return [*self.items(table), Item(table.say("Back"), self.back)]


class Paused(Menu, GameScreen, frozen=True):
    name: ClassVar[str] = "paused"

    clock: Clock

    def title(self, table: Table) -> str:
        is_timed = table.state(State).setup.clock != "off"
        return table.say("Paused") + (f" · {self.clock.text(table.now)}" if is_timed else "")

    def _resume(self, table: Table) -> Table:
        return _run(table, self.clock.seconds)

    def _for_the_game(self, table: Table) -> list[Item]:
        say, seconds = table.say, round(self.clock.seconds, 3)

        def give(table: Table, name: str) -> Table:
            return standing_still(table.play(Pass(seconds, to=name)))

        names = [
            Item(display_name(table, name), partial(give, name=name), by_phone=True)
            for name in table.game.state.players
        ]
        return [
            Item(say("Resume"), self._resume, first=True),
            Item(say("End round"), lambda table: _after_the_round(table.play(EndRound(seconds)))),
            scores.finish_item(table, seconds),
            scores.scores_item(table),
            Item(say("Whose turn?"), lambda table: choose(table, say("Whose turn?"), names)),
            dice_item(table),
        ]

    def items(self, table: Table) -> list[Item]:
        return [
            *self._for_the_game(table),
            help_item(table, TITLE),
            *ways_out(table),
        ]

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        return self._for_the_game(table)

    def back(self, table: Table) -> Table:
        return self._resume(table)

    def ring(self, scene: Scene) -> list[Colour]:
        state = scene.table.state(State)
        colour = dimmed(seat_colour(state.seat_of(state.turn) or 1), 0.5)
        return seat_ring(scene, _arcs(state) | {state.turn: colour})
