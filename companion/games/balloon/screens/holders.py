"""After the sand: who pressed a middle button?"""

from __future__ import annotations

from typing import ClassVar

from msgspec.structs import replace

from companion.games.balloon.rules import Holder, Marker, Phase, TimeUp
from companion.games.balloon.screens import judging, lock_ins, rings, running, words
from companion.games.balloon.screens.markers import holder_label, holder_line, who_took
from companion.games.balloon.screens.sheet import RoundMenu, Sheet, state_of
from companion.table.core import MASH_GUARD, Screen, Table
from companion.table.game import Item
from companion.table.page import Page
from companion.table.scene import Scene
from companion.widgets import lights
from companion.widgets.seat_arcs import blink, seat_ring
from hardware.inputs import Button
from hardware.parts import Colour


def next_question(table: Table, sheet: Sheet) -> Screen:
    """Return the screen that asks who took a marker, or once that is settled the one after."""
    state = state_of(table)
    asked = {move.marker for move in table.game.moves[-2:] if isinstance(move, Holder)}
    for marker, name in state.holders.items():
        if lock_ins.in_doubt(state, sheet, marker) if name else marker not in asked:
            likely = name or next(iter(state.not_locked), None)
            return _question(table, sheet, marker, likely)
    return words.Reveal(sheet) if sheet.word else judging.Answers(sheet)


def _question(table: Table, sheet: Sheet, marker: Marker, pointing_at: str | None) -> WhoHolds:
    return WhoHolds(sheet, marker, cursor=holder_line(state_of(table).guessers, pointing_at))


def step_back(table: Table, sheet: Sheet) -> Table:
    """Go back to the screen that made the latest move."""
    if sheet.unsettled:
        table, sheet = lock_ins.unsettled(table, sheet)
        return table.go(next_question(table, sheet))
    match table.game.moves[-1]:
        case Holder(marker, player):
            table = table.undo()
            return table.go(_question(table, sheet, marker, player))
        case TimeUp():
            return table.go(judging.LastChance(sheet))
        case _:
            return running.pause_ended_round(table, sheet)


class WhoHolds(RoundMenu, frozen=True):
    """Offers every guesser, as one who has locked in may have pressed in the middle too."""

    name: ClassVar[str] = "holder"
    guard: ClassVar[float] = MASH_GUARD

    marker: Marker

    @property
    def busy(self) -> bool:
        return True

    def title(self, table: Table) -> str:
        pair = lock_ins.in_doubt(state_of(table), self.sheet, self.marker)
        if pair and pair.presses[0].player:  # the seat came first, so gold itself is not in doubt
            return table.say("Who pressed gold too?")
        return who_took(table, self.marker)

    def items(self, table: Table) -> list[Item]:
        return [self._item(table, name) for name in (*state_of(table).guessers, None)]

    def _item(self, table: Table, name: str | None) -> Item:
        label = holder_label(table, name)
        locked = name and name in state_of(table).locked
        return Item(label, lambda t: self._settle(t, name), table.say("is in") if locked else "")

    def _settle(self, table: Table, name: str | None) -> Table:
        table, sheet = lock_ins.settled(table, self.sheet, self.marker, name)
        if state_of(table).phase is Phase.RUNNING:
            return table.go(running.Paused(sheet), guard=MASH_GUARD)
        following = next_question(table, sheet)
        return table.go(following, only=(Button.OK,) if isinstance(following, WhoHolds) else None)

    def press(self, table: Table, button: Button) -> Table:
        """A seat button only points, since it may be a late try at locking in."""
        return self.point_at_player(table, state_of(table).guessers, button)

    def back(self, table: Table) -> Table:
        return step_back(table, self.sheet)

    def page(self, scene: Scene) -> Page:
        shown = super().page(scene)
        if scene.table.has_seat_buttons:
            return replace(shown, hint=scene.say("Your button, then OK"))
        return shown

    def ring(self, scene: Scene) -> list[Colour]:
        """All guessers glow in the marker's colour, and the one whom OK would name blinks."""
        guessers, colour = state_of(scene.table).guessers, rings.MARKER_COLOURS[self.marker]
        looks = dict.fromkeys(guessers, lights.dimmed(colour, 0.2))
        if self.cursor < len(guessers) and blink(scene, scene.table.input.touched):
            looks[guessers[self.cursor]] = colour
        return seat_ring(scene, looks)
