"""The race on the ring. It never reads a card."""

from functools import lru_cache

from companion.games.race.board import BALLOONS, Space
from companion.games.race.flight import Positions
from companion.games.race.ring_track import track_leds
from companion.games.race.rules import State
from companion.table.scene import Scene
from companion.widgets import lights
from hardware.parts import Colour

_COLOURS = dict(zip(BALLOONS, lights.RAINBOW, strict=True)) | {"pink": (255, 110, 170)}
_FAINT: Colour = (52, 52, 52)  # so that whatever is bright or coloured is a balloon
_CROWD_TURNS, PREVIEW_BLINKS = 0.7, 0.45


@lru_cache(maxsize=4)
def colours_of(balloons: tuple[str, ...]) -> list[Colour]:
    """A balloon named for no colour that LEDs can show, such as black, gets one that is spare."""
    spare = (colour for name, colour in _COLOURS.items() if name not in balloons)
    return [_COLOURS.get(name) or next(spare) for name in balloons]


def track_colours(scene: Scene, positions: Positions, moving: int | None = None) -> list[Colour]:
    state = scene.table.state(State)
    track, colours = state.setup.track, colours_of(state.setup.balloons)
    places = track_leds(scene.leds, len(track), len(colours))
    if places is None:  # the OLED shows the track, and the ring how far one balloon has come
        shown = positions.index(max(positions)) if moving is None else moving
        share = (positions[shown] + 1) / (state.goal + 1)
        return lights.arc(scene.leds, share, colours[shown])
    frame = [lights.DARK] * scene.leds
    for position, leds in enumerate(places):
        crowd = [balloon for balloon, at in enumerate(positions) if at == position]
        if not 0 < position < state.goal:
            lit = _bay(scene, len(leds), crowd, colours, moving)
        elif crowd:
            lit = [colours[moving if moving in crowd else crowd[0]]] * len(leds)
        else:
            lit = [_space_light(scene, track[position - 1])] * len(leds)
        frame[leds.start : leds.stop] = lit
    return frame


def _space_light(scene: Scene, space: Space) -> Colour:
    """Special spaces have no colour. Lightning flickers, since it is the one to fear."""
    if space == "forward" or (space == "lightning" and scene.beat(0.25, 0) % 4 == 3):
        return lights.DARK
    return _FAINT


def _bay(
    scene: Scene, size: int, crowd: list[int], colours: list[Colour], moving: int | None
) -> list[Colour]:
    """Each balloon has its own LED on start and goal, or they take turns where those are few."""
    if size >= len(colours):
        return [colours[led] if led in crowd else _FAINT for led in range(size)]
    if len(crowd) > size:
        turned = scene.beat(_CROWD_TURNS, 0) % len(crowd)
        crowd = sorted(crowd[turned:] + crowd[:turned], key=lambda balloon: balloon != moving)
    return ([colours[balloon] for balloon in crowd] + [_FAINT] * size)[:size]
