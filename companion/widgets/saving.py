"""The one wait for the disk: a change to the standings is saved before it is shown."""

from typing import ClassVar

from msgspec.structs import replace

from companion.table.core import MASH_GUARD, Screen, Table
from companion.table.match import Match
from companion.table.messages import Answer, Cue, Part, Saved, Snapshot
from companion.table.page import Page
from companion.table.scene import Scene


class Saving(Screen, frozen=True):
    """Shows the screen behind it, and the old match, until the new one is on the disk."""

    name: ClassVar[str] = "saving"
    waits_for_disk: ClassVar[bool] = True

    match: Match
    then: Screen
    cue: Cue | None
    undoing: bool = False

    def ahead(self, table: Table) -> Table:
        """The table as it will be."""
        return table.with_match(self.match).go(self.then, guard=MASH_GUARD)

    def snapshot(self, table: Table) -> Snapshot | None:
        return self.then.snapshot(self.ahead(table))

    def answer(self, table: Table, answer: Answer) -> Table:
        saved = isinstance(answer, Saved) and answer.ticket == table.current.ticket
        return self.show(table) if saved or Part.STORAGE in table.equipment.faults else table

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
        if further.screen.checkpoint(further) is None:  # it would leave the game before it is saved
            return table
        return replace(table, screen=replace(self, match=further.game, then=further.screen))

    def racing_seats(self, table: Table) -> tuple[int, ...]:
        return ()

    def tv_page(self, scene: Scene) -> Page | None:
        shown = self.behind.tv_page(scene) if self.behind else None
        return shown and self._with_the_hint(shown, scene)

    def page(self, scene: Scene) -> Page:
        assert self.behind is not None
        return self._with_the_hint(self.behind.page(scene), scene)

    def _with_the_hint(self, shown: Page, scene: Scene) -> Page:
        # A quick disk is done before anyone could read it.
        slow = not scene.before(scene.table.input.touched + 0.15)
        return replace(shown, hint=scene.say("Saving…")) if slow else shown


def _wait(table: Table, saving: Saving) -> Table:
    if Part.STORAGE in table.equipment.faults:  # nothing to wait for; play goes on under a warning
        return saving.show(table)
    return replace(table, screen=saving)


def once_saved(table: Table, match: Match, then: Screen, silently: bool = False) -> Table:
    """Put this match on the table and bring up `then`, once the match is on the disk."""
    cue = None if silently else Cue.WIN if match.state.counts else Cue.BEEP
    return _wait(table, Saving(match, then, cue, behind=table.screen))


def undone_once_saved(table: Table, undone: Table) -> Table:
    """Show a step back that changes the standings, once it is on the disk."""
    return _wait(table, Saving(undone.game, undone.screen, Cue.UNDO, True, behind=table.screen))
