"""The table as `companion status --json` gives it."""

from typing import Any

from companion.table.core import Table


def status_of(table: Table, now: float) -> dict[str, Any]:
    screen = table.screen
    shown = screen.behind if screen.waits_for_disk and screen.behind else screen
    match = table.match if table.snapshot and table.snapshot.on_table else None
    sand = screen.sand(now)
    return {
        "screen": shown.name,
        "seconds_left": None if sand is None else round(sand, 3),
        "locked": list(match.state.locked) if match else [],
        "faults": sorted(part.value for part in table.faults),
        "game": table.view_for(None) if match else None,
    }
