"""Enter and mend the scores, finish the game, and show its result."""

from __future__ import annotations

from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from companion.api import (
    GOLD,
    Button,
    Colour,
    GameScreen,
    Item,
    Menu,
    Page,
    Row,
    Scene,
    Table,
    choose,
    clock_text,
    confirmed,
    display_name,
    in_columns,
    number_item,
    once_saved,
    result_items,
    seat_ring,
    what_next,
    winners_heading,
)
from companion.games.any_game import options, turns
from companion.games.any_game.rules import POINTS, Finish, Score, State


def standings(table: Table) -> tuple[Row, ...]:
    """Best first. Without scores, each player's time."""
    state = table.state(State)
    scores, way = state.scores, 1 if state.lowest_wins else -1
    times = {name: clock_text(seconds) for name, (seconds, _) in state.seconds_and_turns.items()}
    roomy, rows = len(state.players) <= 4, []
    for name in sorted(state.players, key=lambda name: way * scores.get(name, 0)):
        figures = (times.get(name, "") if roomy or not scores else "", str(scores.get(name, "")))
        won = name in state.winners
        label = ("★" if won else "") + display_name(table, name)
        rows.append(Row(label, "  ".join(filter(None, figures)), bold=won))
    return in_columns(rows)


class Sheet(Menu, frozen=True):
    """One round's scores. Each is kept as it is entered."""

    name: ClassVar[str] = "scores"
    guard: ClassVar[float] = 0.5

    round: int
    finishing: float | None = None  # the seconds of the turn in which the game ends

    def title(self, table: Table) -> str:
        if table.state(State).setup.scoring == "end":
            return table.say("Scores")
        return table.say("Scores, round {n}", n=self.round)

    def _enter(self, table: Table, points: int, player: str) -> Table:
        """The cursor goes on to the next who has none, and then to Done."""
        table = table.play(Score(player, points, self.round))
        players, entry = table.game.state.players, table.state(State).entries[self.round]
        at = players.index(player)
        lacking = (players.index(n) for n in players[at:] + players[:at] if n not in entry)
        return table.change(cursor=next(lacking, len(players)))

    def items(self, table: Table) -> list[Item]:
        state = table.state(State)
        entry = state.entries.get(self.round, {})
        lines = [
            number_item(
                display_name(table, name),
                entry.get(name),
                POINTS,
                partial(self._enter, player=name),
            )
            for name in state.players
        ]
        if self.finishing is None:
            return [*lines, Item(table.say("Done"), self.back, first=True)]
        return [
            *lines,
            Item(table.say("Finish"), partial(_finish, seconds=self.finishing), first=True),
        ]

    def press(self, table: Table, button: Button) -> Table:
        return self.point_at_player(table, table.game.state.players, button)

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        *lines, done = self.items(table)
        names = zip(lines, table.game.state.players, strict=True)
        back = [] if self.finishing is None else [Item(table.say("Back"), self.back)]
        return [*(replace(line, label=name) for line, name in names), done, *back]


def open_sheet(table: Table, number: int, finishing: float | None = None) -> Table:
    return table.go(Sheet(number, finishing, behind=table.screen))


def _latest_round(state: State) -> int:
    if state.setup.scoring == "end":
        return 1
    return (
        state.round if state.in_a_round or state.over else max(1, state.round - 1, *state.entries)
    )


def _open_scores(table: Table) -> Table:
    latest = _latest_round(table.state(State))
    if latest == 1:
        return open_sheet(table, 1)
    rounds = [
        Item(table.say("Round {n}", n=n), partial(open_sheet, number=n), by_phone=True)
        for n in range(latest, 0, -1)
    ]
    return choose(table, table.say("Which round?"), rounds)


def scores_item(table: Table) -> Item:
    return Item(table.say("Scores"), _open_scores, by_phone=True)


def _finish(table: Table, seconds: float) -> Table:
    """With no scores to decide it, the table says who won."""

    def finish(table: Table, winner: str | None = None) -> Table:
        return once_saved(table, table.game.play(Finish(seconds, winner)), Result())

    state = table.state(State)
    scored = {name for entry in state.entries.values() for name in entry}
    if scored and (lacking := [name for name in state.players if name not in scored]):
        why = table.say("{name} has no score.", name=display_name(table, lacking[0]))
        return confirmed(table.say("Finish all the same?"), why, finish, by_phone=True)(table)
    if scored:
        return finish(table)
    names = [
        Item(display_name(table, n), partial(finish, winner=n), by_phone=True)
        for n in state.players
    ]
    table = choose(
        table, table.say("Who won?"), [Item(table.say("Nobody"), finish, by_phone=True), *names]
    )
    return table.go(table.screen, guard=0.5)


def finish_item(table: Table, seconds: float) -> Item:
    """It leads to the last scores, so nothing ends unasked."""
    last = partial(open_sheet, number=_latest_round(table.state(State)), finishing=seconds)
    return Item(table.say("Finish the game"), last, by_phone=True)


class Result(GameScreen, frozen=True):
    name: ClassVar[str] = "result"

    def ok(self, table: Table) -> Table:
        mend = replace(scores_item(table), act=lambda table: _open_scores(table.go(self)))
        join = partial(options.join, like=table.state(State).setup)
        others = Item(table.say("Other players"), join, by_phone=True)
        return what_next(table, options.rematch, others, mend)

    def turn(self, table: Table, clicks: int) -> Table:
        return self.ok(table)

    def back(self, table: Table) -> Table:
        return turns.step_back(table)

    def racing_seats(self, table: Table) -> tuple[int, ...]:
        return ()

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        return result_items(table)

    def page(self, scene: Scene) -> Page:
        return Page(
            winners_heading(scene), standings(scene.table), scene.say("OK: rematch or home")
        )

    def ring(self, scene: Scene) -> list[Colour]:
        return seat_ring(scene, dict.fromkeys(scene.table.game.state.winners, GOLD))
