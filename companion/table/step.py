"""The table's one entry: an input goes in, and the new table and its effects come out."""

from typing import ClassVar

from msgspec import to_builtins
from msgspec.structs import replace

from companion.table import slips, upkeep
from companion.table.core import SURPRISE_GUARD, Screen, Table
from companion.table.game import resume
from companion.table.home import go_home
from companion.table.memory import Memory, changed_fields
from companion.table.messages import (
    Edited,
    Effect,
    Faults,
    Found,
    Input,
    Save,
    Saved,
    Snapshot,
    Stop,
    Tick,
)
from companion.table.resting import glow
from companion.table.saving import Saving
from hardware.inputs import Button, Press, Release, Turn
from hardware.parts import Glow

Step = tuple[Table, tuple[Effect, ...]]


class Mishap(Screen, frozen=True):
    """Comes up after a bug in another screen."""

    name: ClassVar[str] = "error"

    def ok(self, table: Table) -> Table:
        return resume(table) if table.snapshot and table.snapshot.on_table else go_home(table)

    def back(self, table: Table) -> Table:
        return go_home(table)


def after_a_bug(table: Table, now: float) -> Table:
    return replace(table, now=now, touched=now, effects=()).go(Mishap(), guard=SURPRISE_GUARD)


def due(table: Table) -> float:
    """When a `Tick` would next change something."""
    return min((table.screen.due(table), *table.holds.values()))


def step(table: Table, given: Input) -> Step:
    memory = table.memory
    # What was due before this input happens first, and at its own time.
    while (moment := due(table)) <= given.at:
        table = _tick(replace(table, now=moment))
    return finish_step(_handle(replace(table, now=given.at), given), memory)


def _tick(table: Table) -> Table:
    for button, complete in table.holds.items():
        if complete <= table.now:
            table = _let_go(table, button)
            return table if _is_guarded(table, button) else table.screen.hold(table, button)
    return table.screen.tick(table)


def _let_go(table: Table, button: Button) -> Table:
    return replace(table, holds={b: at for b, at in table.holds.items() if b is not button})


def _is_guarded(table: Table, button: Button) -> bool:
    return table.now < table.guard.until and table.guard.covers(button)


def _press(table: Table, press: Press) -> Table:
    if press.button is Button.OK:
        table = slips.pushed(table)
    ignored = glow(table, table.now) is Glow.OFF or _is_guarded(table, press.button)
    table = replace(table, touched=table.now)
    return table if ignored else table.screen.handle(table, press)


def _handle(table: Table, given: Input) -> Table:
    screen = table.screen
    match given:
        case Press():
            return _press(table, given)
        case Turn():
            return slips.turned(table, given.clicks, asleep=glow(table, table.now) is Glow.OFF)
        case Release():
            return screen.release(_let_go(table, given.button), given.button)
        case Tick():
            return table
        case Stop():
            table = screen.stop(table)
            # A finished game has been seen, so the next start need not come back to it.
            return go_home(table) if table.match and table.match.state.over else table
        case Faults():
            return screen.answer(replace(table, faults=given.parts), given)
        case Edited():
            return upkeep.with_edits(replace(table, click=None), given.edits)
        case Found():
            return upkeep.with_found_game(replace(table, click=None), given.snapshot)
        case Saved():
            return screen.answer(table, given)
        case _:  # the screen from before a click has missed this answer, so it cannot come back
            return screen.answer(replace(table, click=None), given)


def _snapshot(table: Table) -> Snapshot | None:
    if isinstance(table.screen, Mishap):
        return table.snapshot
    if isinstance(table.screen, Saving):
        table = table.screen.ahead(table)
    checkpoint = table.screen.checkpoint(table)
    if checkpoint is not None:
        return Snapshot(table.game, to_builtins(checkpoint), on_table=True)
    return table.snapshot and replace(table.snapshot, on_table=False)


def finish_step(table: Table, memory_before: Memory) -> Step:
    """Save whatever the step changed, so that no screen can forget to."""
    snapshot, changed = _snapshot(table), changed_fields(memory_before, table.memory)
    unsaved = snapshot if snapshot != table.snapshot else None
    if changed or unsaved:
        save = Save(table.ticket + 1, unsaved, changed)
        table = replace(table, snapshot=snapshot, ticket=save.ticket).ask(save)
    return replace(table, effects=()), table.effects
