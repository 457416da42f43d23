"""Who races, on which board, and by which readings of the rules."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from itertools import count
from typing import Any

from msgspec.structs import replace

from companion.games.race.board import Board, board_choices
from companion.games.race.board_file import BOARD_FILES
from companion.games.race.rules import Edition, Level, Setup
from companion.games.race.screens.base import state_of
from companion.games.race.screens.entry import usual_board
from companion.games.race.words import board_name
from companion.screens.game_menus import names_item, open_join, ways_out, who_begins
from companion.table.core import Table
from companion.table.game import Choices, Item, Seating
from companion.table.match import SEAT_NUMBERS, name_key
from companion.table.names import short
from companion.table.playing import begin, from_player
from companion.widgets.display_names import display_name
from companion.widgets.menus import Menu, Notice, choose, cycling, following

_KEPT = ("rules", "bump", "board", "track", "balloons", "deck", "play_on", "computers", "dice")
_LONE_PLAYERS_RIVALS = 2


def choices_of(setup: Setup) -> dict[str, Any]:
    """Return the choices that set up another race like this one."""
    return {key: getattr(setup, key) for key in _KEPT} | {"roll_off": bool(setup.roll_off)}


def _robot(table: Table, seat: int, seating: Seating) -> str:
    taken = {name_key(name) for name in seating.values()}
    names = (table.say("Robot {n}", n=number) for number in count(seat))
    return next(name for name in names if name_key(name) not in taken)


def join(table: Table, rules: Edition, seating: Seating | None = None) -> Table:
    def start(table: Table, seating: Seating) -> Table:
        seated, computers = dict(seating), {}
        if len(seating) == 1:
            (own,) = seating
            for step in range(_LONE_PLAYERS_RIVALS):
                seat = (own + step) % len(SEAT_NUMBERS) + 1
                seated[seat] = _robot(table, seat, seated)
                computers[seated[seat]] = "easy"
        choices = {"rules": rules, "computers": computers, "roll_off": rules == "himmel"}
        table, cards = begin(table, Setup.game, seated, choices), len(usual_board(table).cards)
        if cards >= len(seated):
            return table
        text = table.say("Yours has cards for only {n}, so this race is on the short one.", n=cards)
        return table.go(Notice(table.say("Another board"), text, behind=table.screen))

    return open_join(table, range(1, Setup.player_counts.stop), start, seating)


def join_again(table: Table) -> Table:
    setup = state_of(table).setup
    seating = {seat: name for seat, name in setup.seating.items() if name in setup.people}
    return join(table, setup.rules, seating)


def open_options(table: Table) -> Table:
    setup = state_of(table).setup
    return table.go(Options(setup.seating, choices_of(setup), behind=table.screen))


class Options(Menu, frozen=True):
    """A draft of the race's set-up. Leaving it after any change deals again."""

    seating: Seating
    choices: Choices

    def title(self, table: Table) -> str:
        return table.say("This race")

    def items(self, table: Table) -> list[Item]:
        say, choices = table.say, self.choices

        def option(label: str, key: str, names: Mapping[Any, str]) -> Item:
            return cycling(
                label, choices[key], names, lambda t, new: t.go(self.with_(**{key: new}))
            )

        first = (
            say("by roll")
            if choices["roll_off"]
            else display_name(table, next(iter(self.seating.values())))
        )
        return [
            Item(say("Done"), self.back),
            Item(say("Computers"), self._open_seats, str(len(choices["computers"]))),
            Item(
                say("Board"), self._choose_board, short(board_name(table.words, choices["board"]))
            ),
            Item(say("Begins"), self._choose_first, first),
            option(say("Die"), "dice", {"device": say("the box rolls"), "real": say("we roll")}),
            option(say("Bump"), "bump", {"mover": say("mover's way"), "arrow": say("by arrow")}),
            option(say("Play on for places"), "play_on", {False: say("no"), True: say("yes")}),
            names_item(table, join_again),
            *ways_out(table),
        ]

    def with_(self, **choices: Any) -> Options:
        return replace(self, choices={**self.choices, **choices})

    def _open_seats(self, table: Table) -> Table:
        return table.go(Seats(behind=self))

    def _choose_board(self, table: Table) -> Table:
        def take(table: Table, board: Board) -> Table:
            return table.go(self.with_(**board_choices(board)))

        items = [
            Item(
                short(board_name(table.words, board.name)),
                partial(take, board=board),
                str(len(board.track)),
            )
            for board in table.files(BOARD_FILES).values()
        ]
        return choose(table, table.say("Boards and their spaces"), items)

    def _choose_first(self, table: Table) -> Table:
        def take(table: Table, name: str | None) -> Table:
            seating = from_player(self.seating, name) if name else self.seating
            return table.go(replace(self.with_(roll_off=not name), seating=seating))

        by_roll = Item(table.say("Roll for it"), partial(take, name=None))
        return who_begins(table, self.seating, take, by_roll)

    def back(self, table: Table) -> Table:
        setup, cards = state_of(table).setup, len(self.choices["deck"])
        if (list(self.seating.items()), self.choices) == (
            list(setup.seating.items()),
            choices_of(setup),
        ):
            return super().back(table)
        if not Setup.player_counts[0] <= len(self.seating) <= cards:
            text = table.say("This board takes 2 to {n} players.", n=min(cards, len(SEAT_NUMBERS)))
            return table.go(Notice(table.say("Not yet"), text, behind=self))
        for key in ("bump", "dice", "play_on"):  # for the next race too
            if self.choices[key] != getattr(setup, key):
                table = table.set(f"race.{key}", self.choices[key])
        for key, board in table.files(BOARD_FILES).items():
            if board.track == self.choices["track"] != setup.track:
                table = table.set("race.board", key)
        return begin(table, setup.game, self.seating, self.choices)


class Seats(Menu, frozen=True):
    """OK takes a seat from its person, or from nobody, to an easy and a hard computer and back."""

    def _options(self) -> Options:
        assert isinstance(self.behind, Options)
        return self.behind

    def title(self, table: Table) -> str:
        return table.say("Computer players")

    def items(self, table: Table) -> list[Item]:
        say, draft = table.say, self._options()
        levels = {"easy": say("easy"), "hard": say("hard"), None: say("person")}
        items = [Item(say("Done"), self.back)]
        for seat in SEAT_NUMBERS:
            name = draft.seating.get(seat)
            label = f"{seat} " + (display_name(table, name) if name else say("(empty)"))
            level = levels[draft.choices["computers"].get(name)] if name else ""
            items.append(Item(label, partial(self._change, seat=seat), level))
        return items

    def _change(self, table: Table, seat: int) -> Table:
        draft, setup = self._options(), state_of(table).setup
        seating, computers = dict(draft.seating), dict(draft.choices["computers"])
        first = next(iter(seating))
        name = seating[seat] = seating.get(seat) or _robot(table, seat, seating)
        levels: tuple[Level | None, ...] = (None, "easy", "hard")
        if level := following(computers.pop(name, None), levels):
            computers[name] = level
        elif name == _robot(table, seat, {}) and name not in setup.people and len(seating) > 1:
            del seating[seat]
        clockwise = sorted(seating, key=lambda each: (each - first) % len(SEAT_NUMBERS))
        seating = {each: seating[each] for each in clockwise}
        return table.change(behind=replace(draft.with_(computers=computers), seating=seating))
