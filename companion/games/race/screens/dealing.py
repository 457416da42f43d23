"""Before the first roll: who begins, and each person's secret card."""

from __future__ import annotations

from math import inf
from typing import ClassVar

from companion.games.race.screens import options, turns
from companion.games.race.screens.base import Checkpoint, OverTheTrack, card_page, state_of
from companion.table.core import MASH_GUARD, Table, short
from companion.table.page import Page, Row
from companion.table.scene import Scene
from companion.widgets.secrets import LONGEST_LOOK


class _BeforeTheRace(OverTheTrack, frozen=True):
    def turn(self, table: Table, clicks: int) -> Table:
        return options.open_options(table)

    def back(self, table: Table) -> Table:
        return options.join_again(table)


class RollOff(_BeforeTheRace, frozen=True):
    name: ClassVar[str] = "roll_off"

    def checkpoint(self, table: Table) -> Checkpoint:
        return Checkpoint()

    def ok(self, table: Table) -> Table:
        return table.go(Deal(0)) if state_of(table).setup.people else turns.next_turn(table)

    def page(self, scene: Scene) -> Page:
        say, setup = scene.say, state_of(scene.table).setup
        rows = [
            Row(short(p), ", ".join(map(str, setup.roll_off.get(p, ())))) for p in setup.players
        ]
        hint = scene.hint(say("OK: deal the cards"), say("Dial: board, computers…"))
        return Page(
            say("{name} begins", name=short(setup.players[0])), scene.alternating(rows), hint
        )


class Deal(_BeforeTheRace, frozen=True):
    name: ClassVar[str] = "deal"
    guard: ClassVar[float] = MASH_GUARD  # or a double press would skip a card, or show it to all

    dealt: int
    shown: bool = False

    def checkpoint(self, table: Table) -> Checkpoint:
        return Checkpoint(self.dealt)

    def player(self, table: Table) -> str:
        return state_of(table).setup.people[self.dealt]

    def ok(self, table: Table) -> Table:
        if not self.shown:
            return table.go(Deal(self.dealt, shown=True))
        if self.dealt + 1 < len(state_of(table).setup.people):
            return table.go(Deal(self.dealt + 1))
        return turns.next_turn(table)

    def due(self, table: Table) -> float:
        return table.since + LONGEST_LOOK if self.shown else inf

    def tick(self, table: Table) -> Table:
        return self.back(table)

    def turn(self, table: Table, clicks: int) -> Table:
        return table if self.shown else super().turn(table, clicks)

    def back(self, table: Table) -> Table:
        """Never on to the card before, which is somebody else's. It can be looked at later."""
        if self.shown:
            return table.go(Deal(self.dealt))
        return table if self.dealt else super().back(table)

    def page(self, scene: Scene) -> Page:
        say = scene.say
        hints = say("OK: show my card"), say("Dial: board, computers…")
        hint = say("OK: hide it") if self.shown else scene.hint(*hints[: 1 if self.dealt else 2])
        return card_page(scene, self.player(scene.table), self.shown, hint)
