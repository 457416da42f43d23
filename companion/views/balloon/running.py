"""While the sand runs, and while it is paused."""

from math import ceil

from msgspec.structs import replace

from companion.games.balloon import Marker, Phase, State
from companion.table.balloon.holders import marker_name
from companion.table.balloon.running import Paused, Running
from companion.table.balloon.sheet import state_of
from companion.table.core import short
from companion.table.messages import Cue
from companion.views import lights
from companion.views.common import menu_page
from companion.views.page import (
    GOLD,
    RIGHT,
    SILVER,
    Page,
    Row,
    centred,
)
from companion.views.picture import wrapped
from companion.views.scene import Scene, lamps, page, ring
from hardware.parts import Colour

_SIGNS: dict[Marker, str] = {"gold": GOLD, "silver": SILVER}
_NEWS_SECONDS = 2.0


def _round_of(state: State) -> str:
    return f"{state.round}/{state.setup.rounds}"


def _marker_row(marker: Marker, state: State, scene: Scene) -> Row:
    taken = marker in state.holders
    holder = state.holders.get(marker) or (scene.say("taken") if taken else scene.say("free"))
    return Row(f"{_SIGNS[marker]} {marker_name(scene.table, marker)}", short(holder), bold=taken)


@page.register
def _running(running: Running, scene: Scene) -> Page:
    state, say, cue = state_of(scene.table), scene.say, scene.table.cue
    rows = [_marker_row(marker, state, scene) for marker in state.setup.markers]
    if len(rows) < 2:
        rows.insert(0, Row(say("{name} explains", name=short(state.explainer)), centred=True))
    if state.setup.coop:
        rows.append(Row(say("Team points"), str(state.team_points)))
    hints = [say("OK: pause   Back: undo") if state.locks else say("OK: pause")]
    if not state.free_markers:
        hints.insert(0, say("Hold gold: end round"))
    if not state.locks and scene.before(running.flip_stands_from):
        hints = [say("Back: undo the flip")]
    if scene.before(running.looking_until):
        rows = list(centred(*wrapped(running.sheet.word)[:2]))
    latest = state.locked[-1] if len(state.locks) > len(state.setup.markers) else None
    if latest and cue and cue[0] is Cue.LOCK and scene.before(cue[1] + _NEWS_SECONDS):
        hints = [say("{name} is in", name=short(latest))]
    return Page(
        _round_of(state),
        tuple(rows),
        scene.hint(*hints),
        corner=f"{len(state.locks)}{RIGHT}" if state.locks else "",
        big=str(lights.whole_seconds(scene, running.glass)),
    )


@ring.register
def _running_ring(running: Running, scene: Scene) -> list[Colour]:
    return lights.draining(scene, running.glass, running.sheet.full)


@lamps.register
def _running_lamps(_: Running, scene: Scene) -> tuple[bool, bool]:
    free = state_of(scene.table).free_markers
    return "gold" in free, "silver" in free


@page.register
def _paused(paused: Paused, scene: Scene) -> Page:
    shown = menu_page(paused, scene)
    heading = scene.say("Paused at {n} s", n=ceil(paused.sheet.left - 1e-5))
    if paused.sheet.left and state_of(scene.table).phase is Phase.ANSWERS:
        shown = replace(shown, hint=scene.say("All are in. Take one back?"))
    elif paused.undoes_the_flip(scene.table):
        shown = replace(shown, hint=scene.say("Back: undo the flip"))
    return replace(shown, heading=heading)


@ring.register
def _paused_ring(paused: Paused, scene: Scene) -> list[Colour]:
    return lights.paused(scene.leds, paused.sheet.left / paused.sheet.full)
