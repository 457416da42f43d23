"""The plain hourglass."""

from math import ceil

from companion.table.core import short
from companion.table.hourglass import Hourglass, Timing
from companion.table.seats import seat_names
from companion.views import lights
from companion.views.maker import button_name
from companion.views.page import Page, Row, centred
from companion.views.scene import Scene, lamps, page, ring
from hardware.parts import Colour


def _clock(seconds: int) -> str:
    return str(seconds) if seconds < 100 else f"{seconds // 60}:{seconds % 60:02}"


@page.register
def _hourglass(hourglass: Hourglass, scene: Scene) -> Page:
    rows = centred(scene.say("Hourglass"), scene.say("Dial the time"))
    return Page(rows=rows, hint=scene.say("OK: flip"), big=_clock(hourglass.seconds))


@ring.register
def _hourglass_ring(_: Hourglass, scene: Scene) -> list[Colour]:
    return lights.waiting(scene.leds)


@page.register
def _timing(timing: Timing, scene: Scene) -> Page:
    say, rows = scene.say, [Row("1."), Row("2.")]
    for at, (button, seconds) in enumerate(timing.presses):
        name = seat_names(scene.table).get(button.seat or 0) or button_name(scene, button)
        when = f"+{seconds - timing.presses[0][1]:.3f} s" if at else f"{seconds:.1f} s"
        rows[at] = Row(f"{at + 1}. {short(name)}", when, bold=not at)
    if timing.glass:
        left, hint = lights.whole_seconds(scene, timing.glass), say("OK: pause")
        if scene.before(timing.flip_stands_from):
            hint = say("Back: undo the flip")
    elif timing.left:
        left, hint = ceil(timing.left), say("OK: go on   Back: stop")
    else:
        left, hint = 0, say("OK: flip   Back: set time")
    return Page(rows=tuple(rows), hint=hint, big=_clock(left))


@ring.register
def _timing_ring(timing: Timing, scene: Scene) -> list[Colour]:
    if timing.glass:
        return lights.draining(scene, timing.glass, timing.full)
    if timing.left:
        return lights.paused(scene.leds, timing.left / timing.full)
    return lights.run_out(scene.leds)


@lamps.register
def _timing_lamps(timing: Timing, scene: Scene) -> tuple[bool, bool]:
    running = timing.glass is not None
    return running and not timing.presses, running and len(timing.presses) < 2
