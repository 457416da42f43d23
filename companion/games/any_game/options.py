"""Choose a game by its name, and its clock and scoring. The box remembers them for each name."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar

from msgspec.structs import asdict, replace

from companion.api import (
    Item,
    Menu,
    Offer,
    Table,
    begin,
    cycling,
    name_item,
    name_key,
    number_item,
    open_join,
    read_checkpoint,
)
from companion.games.any_game import beginning
from companion.games.any_game.rules import INCREMENTS, LONGEST_NAME, SECONDS, Setup, State

_OPTIONS = "name", "clock", "seconds", "increment", "scoring", "wins"
_USUAL_SECONDS = {"turn": 60, "bank": 600}


class _Draft(Setup, frozen=True, kw_only=True):
    """A set-up before it is known who plays."""

    players: tuple[str, ...] = ()


def options_of(setup: Setup) -> dict[str, Any]:
    return {key: value for key, value in asdict(setup).items() if key in _OPTIONS}


def _remembered(table: Table, name: str) -> _Draft:
    return read_checkpoint(table.notes(Setup.game).get(name_key(name), {"name": name}), _Draft)


def remember(table: Table, setup: Setup) -> Table:
    return table.note(Setup.game, name_key(setup.name), options_of(setup))


def _with_clock(draft: Setup, clock: Any) -> Setup:
    """A minute suits a turn and not a bank, so another kind of clock has its usual time."""
    seconds = draft.seconds if clock == draft.clock else _USUAL_SECONDS.get(clock, draft.seconds)
    return replace(draft, clock=clock, seconds=seconds)


def set_up(table: Table, seating: Mapping[int, str], choices: Mapping[str, Any]) -> Setup:
    """What the choices leave open is as it was for this name."""
    known: Setup = _remembered(table, choices.get("name", ""))
    options = options_of(_with_clock(known, choices.get("clock", known.clock))) | dict(choices)
    return Setup(players=tuple(seating.values()), seats=tuple(seating), **options)


def _begin(table: Table, seating: Mapping[int, str], like: Setup) -> Table:
    table = begin(table, Setup.game, seating, options_of(like))
    return beginning.ask_who_begins(table) if len(table.game.state.players) > 1 else table


def join(table: Table, like: Setup) -> Table:
    return open_join(table, Setup.player_counts, partial(_begin, like=like), like.seating)


class Options(Menu, frozen=True):
    name: ClassVar[str] = "options"

    draft: Setup

    def title(self, table: Table) -> str:
        return beginning.title_of(table, self.draft)

    def _change(self, table: Table, **fields: Any) -> Table:
        return table.change(draft=replace(self.draft, **fields))

    def _times(self, table: Table) -> list[Item]:
        say, draft = table.say, self.draft

        def line(label: str, key: str, allowed: range, unit: int = 1) -> Item:
            value = -(-getattr(draft, key) // unit)
            return number_item(
                label, value, allowed, lambda t, n: self._change(t, **{key: n * unit})
            )

        if draft.clock == "bank":
            minutes = line(say("Minutes each"), "seconds", range(1, 61), 60)
            return [minutes, line(say("Seconds added"), "increment", INCREMENTS)]
        return [line(say("Seconds a turn"), "seconds", SECONDS)] if draft.clock == "turn" else []

    def items(self, table: Table) -> list[Item]:
        say, draft = table.say, self.draft
        clocks = {
            "up": say("counts up"),
            "turn": say("for each turn"),
            "bank": say("time bank"),
            "off": say("off"),
        }
        scorings = {"end": say("at the end"), "rounds": say("each round")}
        wins = {"highest": say("highest"), "lowest": say("lowest")}

        items = [
            Item(say("Play"), self._join, first=True),
            cycling(
                say("Clock"),
                draft.clock,
                clocks,
                lambda t, c: t.change(draft=_with_clock(draft, c)),
            ),
            *self._times(table),
            cycling(
                say("Scores"), draft.scoring, scorings, lambda t, s: self._change(t, scoring=s)
            ),
            cycling(say("Who wins"), draft.wins, wins, lambda t, w: self._change(t, wins=w)),
        ]
        if draft.name and name_key(draft.name) in table.notes(Setup.game):
            items.append(Item(say("Forget this name"), self._forget))
        return items

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        return [*self.items(table), Item(table.say("Back"), self.back)]

    def _forget(self, table: Table) -> Table:
        """Its games stay in History."""
        return self.back(table.note(Setup.game, name_key(self.draft.name), None))

    def _join(self, table: Table) -> Table:
        return join(remember(table, self.draft), self.draft)


def _open(table: Table, name: str) -> Table:
    return table.go(Options(_remembered(table, name), behind=table.screen))


class WhichGame(Menu, frozen=True):
    """The one that was played last comes first."""

    def title(self, table: Table) -> str:
        return table.say("Which game?")

    def _items(self, table: Table, label: Callable[[Setup], str]) -> list[Item]:
        known = (_remembered(table, key) for key in reversed([*table.notes(Setup.game)]) if key)
        return [
            *(Item(label(each), partial(_open, name=each.name)) for each in known),
            Item(table.say("No name"), partial(_open, name="")),
            name_item(table.say("Another game…"), LONGEST_NAME, _open),
        ]

    def items(self, table: Table) -> list[Item]:
        return self._items(table, partial(beginning.title_of, table))

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        return [*self._items(table, lambda each: each.name), Item(table.say("Back"), self.back)]


def offers(table: Table) -> list[Offer]:
    return [Offer(table.say("Any game"), lambda table: table.go(WhichGame(behind=table.screen)))]


def rematch(table: Table) -> Table:
    state = table.state(State)
    return _begin(table, state.seating, state.setup)
