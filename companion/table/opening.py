"""Which screen comes up at the start."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from companion.table.core import Table
from companion.table.game import is_chosen
from companion.table.messages import Snapshot
from companion.table.parts import Guard
from companion.table.players import with_grants_by_person
from companion.table.playing import begin, resume
from companion.table.step import Step, finish_step


class Wish(Struct, frozen=True):
    """A game that the command line asks for. What it leaves out is the table's to choose."""

    game: str
    players: tuple[str, ...]
    choices: Mapping[str, Any] = {}

    def is_met_by(self, snapshot: Snapshot) -> bool:
        setup = snapshot.match.setup
        by_seat = tuple(name for _, name in sorted(setup.seating.items()))
        return by_seat == self.players and is_chosen(setup, self.game, self.choices)


def first_screen(table: Table, wish: Wish | None) -> Step:
    """Bring up the first screen: the game that was on the table, a wished-for one, or home.

    With a wish, the table's snapshot must be that of the latest game that meets it, if any.
    """
    last, before, table = table.current.snapshot, table, with_grants_by_person(table)
    if last and (last.on_table or (wish and not last.match.state.over)):
        table = resume(table)
    elif wish:
        table = begin(table, wish.game, dict(enumerate(wish.players, 1)), wish.choices)
    else:
        table = table.home(table)
    return finish_step(table.with_input(guard=Guard()), before)
