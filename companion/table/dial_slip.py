"""The knob slips a click as it is pushed. OK must still act on the line that was shown."""

from msgspec.structs import replace

from companion.table.checks import returned_table
from companion.table.core import Table
from companion.table.parts import Click

SLIP = 0.05  # either side of OK
LONE = 0.1  # a click that follows another this soon is part of a turn


def turned(table: Table, clicks: int, asleep: bool) -> Table:
    """The click shows at once, so that the dial never lags; `pushed` may take it back."""
    if table.now - table.input.pushed <= SLIP:
        return table
    lone = table.input.click is None or table.now - table.input.click.at > LONE
    before = table.with_input(click=None) if lone else None
    table = table.with_input(touched=table.now)
    if not asleep:
        table = returned_table(
            table.screen.turn(table, clicks), f"{type(table.screen).__name__}.turn"
        )
    return table.with_input(click=Click(table.now, before, table.screen))


def pushed(table: Table) -> Table:
    """The table that OK is to act on. A click changes only the screen, never the game."""
    click, table = table.input.click, table.with_input(click=None, pushed=table.now)
    if not (click and click.before and table.now - click.at <= SLIP):
        return table
    if table.screen is not click.after:
        return table
    was = click.before
    table = replace(table, screen=was.screen, since=was.since)
    return table.with_input(touched=was.input.touched, guard=was.input.guard)
