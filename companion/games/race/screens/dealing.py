"""Before the first roll: who begins, and each person's secret card."""

from __future__ import annotations

from math import inf
from typing import ClassVar

from msgspec.structs import replace

from companion.games.race.screens import options, turns
from companion.games.race.screens.base import (
    Checkpoint,
    OverTheTrack,
    card_page,
    looking_page,
    shield_page,
    state_of,
)
from companion.table.core import MASH_GUARD, Table
from companion.table.game import Item
from companion.table.page import Page, Row, centred, in_columns
from companion.table.scene import Scene
from companion.widgets.display_names import display_name
from companion.widgets.menus import ok_and_back
from companion.widgets.secrets import GLIMPSE, HOLD_TO_LOOK, LONGEST_LOOK
from hardware.inputs import DIAL, Button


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
        return Deal(0).come_up(table) if state_of(table).setup.people else turns.next_turn(table)

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        return ok_and_back(table, table.say("Deal the cards"))

    def page(self, scene: Scene) -> Page:
        say, setup = scene.say, state_of(scene.table).setup
        rolls = {
            name: ",".join(map(str, setup.roll_off.get(name, ())[:3])) for name in setup.players
        }
        rows = in_columns(
            [Row(display_name(scene.table, name), each) for name, each in rolls.items()]
        )
        hint = scene.hint(ok=say("OK: deal"), dial=say("Dial: options"))
        return Page(
            say("{name} begins", name=display_name(scene.table, setup.players[0])), rows, hint
        )


class Deal(_BeforeTheRace, frozen=True):
    name: ClassVar[str] = "deal"

    dealt: int
    shown: bool = False
    held: Button | None = None

    def checkpoint(self, table: Table) -> Checkpoint:
        return Checkpoint(self.dealt)

    def come_up(self, table: Table) -> Table:
        """A double press of OK must neither skip a card nor show it to all."""
        return table.go(self, MASH_GUARD, only=(Button.OK,))

    def player(self, table: Table) -> str:
        return state_of(table).setup.people[self.dealt]

    def ok(self, table: Table) -> Table:
        return self._pass_on(table) if self.shown else Deal(self.dealt, shown=True).come_up(table)

    def _pass_on(self, table: Table) -> Table:
        if self.dealt + 1 < len(state_of(table).setup.people):
            return Deal(self.dealt + 1).come_up(table)
        return turns.next_turn(table)

    def due(self, table: Table) -> float:
        """A player who has a phone sees their card there, and is passed over."""
        if self.shown:
            return table.since + LONGEST_LOOK
        return table.now if table.has_a_phone(self.player(table)) else inf

    def tick(self, table: Table) -> Table:
        return self.back(table) if self.shown else self._pass_on(table)

    def turn(self, table: Table, clicks: int) -> Table:
        return table if self.shown else super().turn(table, clicks)

    def back(self, table: Table) -> Table:
        """Hide the card, but never go back to the one before, which is somebody else's."""
        if self.shown:
            return Deal(self.dealt).come_up(table)
        return table if self.dealt else super().back(table)

    def tv_page(self, scene: Scene) -> Page:
        return looking_page(scene, self.player(scene.table)) if self.shown else self.page(scene)

    def page(self, scene: Scene) -> Page:
        say, player = scene.say, self.player(scene.table)
        if self.shown:
            return card_page(scene, player, self.held)
        own = scene.table.has_a_button(player)
        hint = say("Hold your button, or OK") if own else say("OK: show my card")
        shown = shield_page(scene, player, hint)
        if self.dealt or not scene.table.has(DIAL):
            return shown
        return replace(
            shown, rows=(*shown.rows[1:], Row(), *centred(say("Dial: board, computers…")))
        )

    def _asks_to_look(self, table: Table, button: Button) -> bool:
        return not self.shown and table.player_at(button) == self.player(table)

    def press(self, table: Table, button: Button) -> Table:
        wanted = self._asks_to_look(table, button)
        return table.await_hold(button, HOLD_TO_LOOK) if wanted else table

    def hold(self, table: Table, button: Button) -> Table:
        wanted = self._asks_to_look(table, button)
        return Deal(self.dealt, shown=True, held=button).come_up(table) if wanted else table

    def release(self, table: Table, button: Button) -> Table:
        """A card that was only glimpsed is offered again."""
        if button is not self.held:
            return table
        return self.back(table) if table.now - table.since < GLIMPSE else self.ok(table)
