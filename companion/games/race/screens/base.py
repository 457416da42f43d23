"""What the race's screens share: their checkpoint, and a look at one's own card."""

from __future__ import annotations

from math import inf
from typing import Annotated, ClassVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.games.race.rules import Die, State
from companion.games.race.screens.commentary import lettered, place_name
from companion.games.race.screens.track_lights import track_colours
from companion.table.core import SURPRISE_GUARD, Screen, Table
from companion.table.game import Item
from companion.table.page import Page, Row
from companion.table.scene import Scene
from companion.widgets.display_names import display_name
from companion.widgets.menus import ok_and_back
from companion.widgets.pages import looking, shield
from companion.widgets.seat_arcs import turn_ring
from companion.widgets.secrets import HOLD_TO_LOOK, LONGEST_LOOK
from hardware.inputs import Button
from hardware.parts import Colour

_TURN_FLASH, _FLASH_EVERY = 0.5, 6  # half a second in every three


class Checkpoint(Struct, frozen=True, omit_defaults=True):
    dealt: Annotated[int, Meta(ge=0)] = 0  # how many people have seen their card
    die: Die | None = None  # once it is rolled


def state_of(table: Table) -> State:
    return table.state(State)


def shield_page(scene: Scene, player: str, hint: str) -> Page:
    return shield(scene, scene.say("Secret card"), player, hint)


def looking_page(scene: Scene, player: str) -> Page:
    return looking(scene, scene.say("Secret card"), player)


def card_page(scene: Scene, player: str, held: Button | None) -> Page:
    """Show this player's secret card, until OK or until the button that is held is let go."""
    say, state = scene.say, state_of(scene.table)
    hint = say("Let go to hide it") if held else say("OK: hide it")
    card = scene.table.view_for(state.seat_of(player))["card"]
    balloons = [state.setup.balloons.index(name) for name in card]
    rows = [
        Row(lettered(scene, b), place_name(scene, state.positions[b]), bold=True) for b in balloons
    ]
    return Page(
        display_name(scene.table, player), (Row(say("Bring these to the goal:")), *rows), hint
    )


class OverTheTrack(Screen, frozen=True, kw_only=True):
    """A screen on which the ring shows where the balloons stand, and flashes one seat."""

    def player(self, table: Table) -> str:
        """Return the player whom this screen waits for."""
        return state_of(table).turn or ""

    def racing_seats(self, table: Table) -> tuple[int, ...]:
        return ()

    def ring(self, scene: Scene) -> list[Colour]:
        player = self.player(scene.table)
        if player and scene.beat(_TURN_FLASH, scene.table.since) % _FLASH_EVERY == 0:
            return turn_ring(scene, player)
        return track_colours(scene, state_of(scene.table).positions)


class Racing(OverTheTrack, frozen=True, kw_only=True):
    """A screen between the deal and the result."""

    def checkpoint(self, table: Table) -> Checkpoint:
        return Checkpoint(len(state_of(table).setup.people))

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        return ok_and_back(table, "", table.say("Undo")) if table.game.moves else []

    def at_rest(self) -> Racing:
        """Return this screen as it is to be found again after another was in front."""
        return self

    def press(self, table: Table, button: Button) -> Table:
        from companion.games.race.screens import race_menu  # it builds on this class

        player, state = table.player_at(button), state_of(table)
        if player is not None and player in state.away:
            return race_menu.offer_return(table, self, player)
        return table.await_hold(button, HOLD_TO_LOOK) if player in state.people else table

    def hold(self, table: Table, button: Button) -> Table:
        player = table.player_at(button)
        assert player is not None
        return table.go(Look(player, shown=True, held=button, behind=self.at_rest()))


class OwnTurn(Racing, frozen=True, kw_only=True):
    """The player's own button does it all: a tap steps on, and a hold is OK."""

    tapping: bool = False  # their button went down on this screen, and is not yet a hold

    def is_own(self, table: Table, button: Button) -> bool:
        return table.player_at(button) == state_of(table).turn

    def tapped(self, table: Table) -> Table:
        raise NotImplementedError

    def at_rest(self) -> Racing:
        return replace(self, tapping=False)

    def press(self, table: Table, button: Button) -> Table:
        if not self.is_own(table, button):
            return super().press(table, button)
        return table.change(tapping=True).await_hold(button, HOLD_TO_LOOK)

    def release(self, table: Table, button: Button) -> Table:
        if not (self.tapping and self.is_own(table, button)):
            return table
        return self.tapped(table.change(tapping=False))

    def hold(self, table: Table, button: Button) -> Table:
        if self.tapping and self.is_own(table, button):
            return self.ok(table)
        return super().hold(table, button)


class Look(Screen, frozen=True):
    """A second look at a card: while a seat button is held, or from the menu."""

    name: ClassVar[str] = "card"

    player: str
    shown: bool = False
    held: Button | None = None

    def ok(self, table: Table) -> Table:
        return self.back(table) if self.shown else table.go(replace(self, shown=True))

    def release(self, table: Table, button: Button) -> Table:
        return self.back(table) if button is self.held else table

    def due(self, table: Table) -> float:
        return table.since + LONGEST_LOOK if self.shown else inf

    def tick(self, table: Table) -> Table:
        """An OK that was about to hide the card must not roll or fly instead."""
        assert self.behind is not None
        return table.go(self.behind, SURPRISE_GUARD, only=(Button.OK,))

    def racing_seats(self, table: Table) -> tuple[int, ...]:
        return ()

    def tv_page(self, scene: Scene) -> Page:
        return looking_page(scene, self.player) if self.shown else self.page(scene)

    def page(self, scene: Scene) -> Page:
        if self.shown:
            return card_page(scene, self.player, self.held)
        return shield_page(scene, self.player, scene.say("OK: show my card"))
