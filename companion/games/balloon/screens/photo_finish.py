"""Say who was ahead, when two lock-ins came close together."""

from itertools import pairwise

from companion.games.balloon.rules import Marker, State
from companion.games.balloon.screens.markers import MARKER_SIGNS, marker_name
from companion.table.page import Row
from companion.table.scene import Scene
from companion.widgets.display_names import display_name

_PHOTO_FINISH = 0.25


def close_gaps(state: State) -> dict[Marker, float]:
    """For each marker that was close, the seconds until the next lock-in."""
    gaps = {
        marker: second.seconds - first.seconds
        for marker, (first, second) in zip(state.markers, pairwise(state.locks), strict=False)
        if first.seconds is not None and second.seconds is not None
    }
    return {marker: gap for marker, gap in gaps.items() if 0 <= gap <= _PHOTO_FINISH}


def photo_finishes(state: State, scene: Scene, brief: bool = False) -> list[Row]:
    """One row for each marker that was close. A brief one fits half a row."""
    rows = []
    for marker, gap in close_gaps(state).items():
        name = display_name(scene.table, state.holders[marker] or marker_name(scene.table, marker))
        ms = f"{gap * 1000:.{int(gap < 0.01)}f}"
        line = scene.say("{name} {ms} ms ahead", name=name, ms=ms)
        line = line if gap else scene.say("Dead heat: luck decided")
        rows.append(Row(f"{MARKER_SIGNS[marker]} {ms} ms" if brief else line, centred=True))
    return rows
