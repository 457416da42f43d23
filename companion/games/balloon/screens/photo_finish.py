"""Say who was ahead, when two lock-ins came close together."""

from itertools import pairwise
from typing import Literal

from msgspec import Struct

from companion.games.balloon.rules import Lock, Marker, State
from companion.games.balloon.screens.markers import MARKER_SIGNS, marker_name
from companion.table.page import Row
from companion.table.scene import Scene
from companion.widgets.display_names import display_name

_PHOTO_FINISH = 0.25
_TOUCH_SCREENS_DIFFER_BY = 0.03


class PhotoFinish(Struct, frozen=True):
    gap: float  # the seconds from a marker's lock-in to the next
    verdict: Literal["ahead", "dead heat", "unsure", "late"]
    behind: str | None  # who made the next


def _photo_finish(first: Lock, second: Lock) -> PhotoFinish | None:
    if first.seconds is None or second.seconds is None:
        return None
    gap = second.seconds - first.seconds
    if second.late:
        return PhotoFinish(gap, "late", second.player)
    if not 0 <= gap <= _PHOTO_FINISH:
        return None
    if (first.phone or second.phone) and gap < _TOUCH_SCREENS_DIFFER_BY:
        return PhotoFinish(gap, "unsure", second.player)
    return PhotoFinish(gap, "ahead" if gap else "dead heat", second.player)


def close_markers(state: State) -> dict[Marker, PhotoFinish]:
    pairs = zip(state.markers, pairwise(state.locks), strict=False)
    return {marker: finish for marker, locks in pairs if (finish := _photo_finish(*locks))}


def photo_finishes(state: State, scene: Scene, brief: bool = False) -> list[Row]:
    """One row for each marker that was close. A brief one fits half a row."""
    table, say, rows = scene.table, scene.say, []
    for marker, finish in close_markers(state).items():
        name = display_name(table, state.holders[marker] or marker_name(table, marker))
        ms = f"{finish.gap * 1000:.{int(finish.gap < 0.01)}f}"
        behind = display_name(table, finish.behind or "")
        line, briefly = {
            "ahead": (say("{name} {ms} ms ahead", name=name, ms=ms), f"{ms} ms"),
            "dead heat": (say("Dead heat: luck decided"), f"{ms} ms"),
            "unsure": (say("{ms} ms: too close to be sure", ms=ms), say("unsure")),
            "late": (say("{name}: Wi-Fi late", name=behind), say("Wi-Fi")),
        }[finish.verdict]
        rows.append(Row(f"{MARKER_SIGNS[marker]} {briefly}" if brief else line, centred=True))
    return rows
