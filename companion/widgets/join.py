"""Who plays."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from companion.table.core import Action, Screen, Table, short
from companion.table.game import Seating
from companion.table.match import SEAT_NUMBERS
from companion.table.messages import Cue
from companion.table.page import ROWS, Page, Row, centred
from companion.table.scene import Scene
from companion.table.seats import seat_names
from companion.widgets import lights
from hardware.inputs import Button
from hardware.parts import Colour


class Join(Screen, frozen=True):
    name: ClassVar[str] = "join"

    counts: range
    then: Callable[[Table, Seating], Table]
    open_names: Action
    seats: tuple[int, ...] = ()  # in the order of joining

    def seating(self, table: Table) -> Seating:
        return {seat: name for seat, name in seat_names(table).items() if seat in self.seats}

    def press(self, table: Table, button: Button) -> Table:
        if button.seat is None:
            return self.open_names(table) if button is Button.GOLD else table
        return table.toggle(button, partial(self._join_or_leave, seat=button.seat))

    def _join_or_leave(self, table: Table, seat: int) -> Table:
        if seat in self.seats:
            return table.change(seats=tuple(s for s in self.seats if s != seat)).signal(Cue.UNDO)
        if len(self.seats) == self.counts[-1]:
            return table
        return table.change(seats=(*self.seats, seat)).signal(Cue.BEEP)

    def turn(self, table: Table, clicks: int) -> Table:
        free = tuple(seat for seat in SEAT_NUMBERS if seat not in self.seats)
        count = min(max(self.counts[0], len(self.seats) + clicks), self.counts[-1])
        return table.change(seats=(self.seats + free)[:count])

    def ok(self, table: Table) -> Table:
        return self.then(table, self.seating(table)) if len(self.seats) in self.counts else table

    def page(self, scene: Scene) -> Page:
        say, seating = scene.say, self.seating(scene.table)
        rows = [Row(short(name), say("seat {seat}", seat=seat)) for seat, name in seating.items()]
        how = say("Press your button to join"), say("Or dial how many")
        missing = self.counts[0] - len(seating)
        if not seating:
            return Page(say("Who plays?"), centred("", *how), say("Back: home"))
        if missing > 0:
            hint = scene.hint(say("{n} more needed", n=missing), *how)
        else:
            hint = scene.hint(
                say("OK: begin"), say("Your button: join or leave"), how[1], say("Gold: names")
            )
        if len(rows) > ROWS:  # the second page is the last four, so that it is never nearly empty
            rows = rows[:ROWS] + rows[-ROWS:]
        shown = scene.alternating(rows, list(seating).index(self.seats[-1]))
        return Page(say("Who plays?"), shown, hint, corner=str(len(seating)))

    def ring(self, scene: Scene) -> list[Colour]:
        seats = [lights.RAINBOW[s - 1] if s in self.seats else lights.DARK for s in SEAT_NUMBERS]
        return lights.sectors(scene.leds, seats)
