"""Say who was ahead, when two lock-ins came close together."""

from itertools import pairwise

from companion.games.balloon.rules import State
from companion.games.balloon.screens.markers import MARKER_SIGNS, marker_name
from companion.table.page import Row
from companion.table.scene import Scene
from companion.widgets.display_names import display_name

_PHOTO_FINISH = 0.25


def photo_finishes(state: State, scene: Scene, brief: bool = False) -> list[Row]:
    """One row for each marker that was close. A brief one fits half a row."""
    rows = []
    for marker, (first, second) in zip(state.markers, pairwise(state.locks), strict=False):
        if first.seconds is None or second.seconds is None:
            continue
        gap = second.seconds - first.seconds
        if 0 <= gap <= _PHOTO_FINISH:
            name = display_name(scene.table, first.player or marker_name(scene.table, marker))
            ms = f"{gap * 1000:.{int(gap < 0.01)}f}"
            line = scene.say("{name} {ms} ms ahead", name=name, ms=ms)
            line = line if gap else scene.say("Dead heat: luck decided")
            rows.append(Row(f"{MARKER_SIGNS[marker]} {ms} ms" if brief else line, centred=True))
    return rows
