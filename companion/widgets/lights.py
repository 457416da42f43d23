"""Patterns for a ring of any size."""

from companion.table.messages import Cue
from companion.table.scene import Scene
from hardware.parts import Colour

DARK: Colour = (0, 0, 0)
SAND: Colour = (0, 170, 255)  # blue, so that neither marker's flash can be taken for it
URGENT: Colour = (255, 0, 0)
GOLD: Colour = (255, 190, 0)
SILVER: Colour = (235, 235, 255)
GREEN: Colour = (0, 255, 60)
RAINBOW: tuple[Colour, ...] = (
    (255, 0, 0),
    (255, 120, 0),
    (255, 235, 0),
    (0, 255, 0),
    (0, 255, 255),
    (0, 0, 255),
    (190, 0, 255),
    (255, 255, 255),
)
_BLINK = 0.2  # a whole flash takes twice this: under the three a second that can cause seizures


def mixed(low: Colour, high: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(low, high, strict=True))
    return red, green, blue


def dimmed(colour: Colour, share: float) -> Colour:
    return mixed(DARK, colour, share)


def arc(leds: int, share: float, colour: Colour, rest: Colour = DARK) -> list[Colour]:
    """This share of the ring from twelve o'clock, with the last LED lit in part."""
    whole, part = divmod(max(0.0, min(share, 1.0)) * leds, 1)
    return ([colour] * int(whole) + [mixed(rest, colour, part)] + [rest] * leds)[:leds]


def sectors(leds: int, colours: list[Colour]) -> list[Colour]:
    return [colours[led * len(colours) // leds] for led in range(leds)]


def resting(leds: int) -> list[Colour]:
    return sectors(leds, [dimmed(colour, 0.35) for colour in RAINBOW])


def waiting(leds: int) -> list[Colour]:
    """An hourglass that is about to be flipped."""
    return [dimmed(SAND, 0.35)] * leds


def run_out(leds: int) -> list[Colour]:
    return [dimmed(URGENT, 0.7)] * leds


def paused(leds: int, share: float) -> list[Colour]:
    """Dashed, so that it is not only dimmer."""
    lights = arc(leds, share, dimmed(SAND, 0.6))
    return [DARK if led % 2 else colour for led, colour in enumerate(lights)]


def with_cue(scene: Scene, lights: list[Colour]) -> list[Colour]:
    """The latest cue, over whatever the screen shows. Each has a shape as well as a colour."""
    if scene.table.cue is None:
        return lights
    (cue, at), leds = scene.table.cue, scene.leds
    if cue is Cue.FLIP and (done := scene.progress(at, 0.5)) is not None:
        head = int(done * leds)
        return [*lights[:head], SILVER, *[DARK] * (leds - head - 1)]
    if cue is Cue.GOLD and scene.before(at + 0.7):
        return [GOLD] * leds
    if cue is Cue.SILVER and scene.before(at + 3 * _BLINK):
        return [DARK if scene.beat(_BLINK, at) % 2 else SILVER] * leds
    if cue is Cue.LOCK and scene.before(at + 0.3):
        return [colour if led % 3 else GREEN for led, colour in enumerate(lights)]
    if cue is Cue.TIME_UP and scene.before(at + 15 * _BLINK):
        return [DARK if scene.beat(_BLINK, at) % 2 else URGENT] * leds
    if cue is Cue.WIN and (done := scene.progress(at, 4.0)) is not None:
        wheel, turned = sectors(leds, list(RAINBOW)), int(done * 3 * leds) % leds
        return wheel[leds - turned :] + wheel[: leds - turned]
    return lights
