"""Who plays."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from companion.games.base import SEAT_NUMBERS
from companion.table.core import Screen, Table
from companion.table.game import Seating
from companion.table.messages import Cue
from companion.table.names import Names
from companion.table.seats import seat_names
from hardware.inputs import Button


class Join(Screen, frozen=True):
    name: ClassVar[str] = "join"

    counts: range
    then: Callable[[Table, Seating], Table]
    seats: tuple[int, ...] = ()  # in the order of joining

    def seating(self, table: Table) -> Seating:
        return {seat: name for seat, name in seat_names(table).items() if seat in self.seats}

    def press(self, table: Table, button: Button) -> Table:
        if button.seat is None:
            return Names.opened(table, self) if button is Button.GOLD else table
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
