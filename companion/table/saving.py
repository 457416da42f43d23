"""The one wait for the disk: a change to the standings is saved before it is shown."""

from typing import ClassVar

from msgspec.structs import replace

from companion.games.base import Match
from companion.table.core import MASH_GUARD, Screen, Table
from companion.table.messages import Answer, Cue, Saved


class Saving(Screen, frozen=True):
    """Shows the screen behind it, and the old match, until the new one is on the disk."""

    name: ClassVar[str] = "saving"

    match: Match
    then: Screen
    cue: Cue | None
    undoing: bool = False

    def ahead(self, table: Table) -> Table:
        """The table as it will be."""
        return table.with_match(self.match).go(self.then, guard=MASH_GUARD)

    def answer(self, table: Table, answer: Answer) -> Table:
        saved = isinstance(answer, Saved) and answer.ticket == table.ticket
        return self.show(table) if saved or "storage" in table.faults else table

    def show(self, table: Table) -> Table:
        table = self.ahead(table)
        return table.signal(self.cue) if self.cue else table

    def back(self, table: Table) -> Table:
        """Takes a score back. After an undo it goes on backward, as it would with a quick disk."""
        if not self.undoing:
            return super().back(table)
        further = self.then.back(self.ahead(table))
        if isinstance(further.screen, Saving):
            further = further.screen.ahead(further)
        return replace(table, screen=replace(self, match=further.game, then=further.screen))


def _wait(table: Table, saving: Saving) -> Table:
    # With a failing disk there is nothing to wait for: play goes on under a warning.
    return saving.show(table) if "storage" in table.faults else replace(table, screen=saving)


def once_saved(table: Table, match: Match, then: Screen, silently: bool = False) -> Table:
    cue = None if silently else Cue.WIN if match.state.counts else Cue.BEEP
    return _wait(table, Saving(match, then, cue, behind=table.screen))


def undone_once_saved(table: Table, undone: Table) -> Table:
    """For a step back that changes the standings."""
    return _wait(table, Saving(undone.game, undone.screen, Cue.UNDO, True, behind=table.screen))
