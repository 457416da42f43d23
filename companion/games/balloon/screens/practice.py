"""A practice round, in which the box explains a drawing of its own. Nothing of it is stored."""

from math import cos, pi, sin
from typing import ClassVar

from msgspec.structs import replace

from companion.games.balloon.rules import markers_for
from companion.games.balloon.screens import ready, rings
from companion.games.balloon.screens.markers import MARKER_SIGNS
from companion.table.core import MASH_GUARD, Screen, Table
from companion.table.game import Item
from companion.table.match import SEAT_NUMBERS
from companion.table.messages import Cue
from companion.table.page import Page, Row, Stroke
from companion.table.scene import Scene
from companion.typesetting.picture import BESIDE_A_DRAWING, wrapped
from companion.widgets import lights
from companion.widgets.menus import ok_and_back
from companion.widgets.seat_arcs import paint_seats
from hardware.inputs import SEATS, Button
from hardware.parts import Colour

_HULL = tuple((18 - 16 * cos(pi * n / 12), 23 + 13 * sin(pi * n / 12)) for n in range(13))
_STROKES: tuple[Stroke, ...] = (
    ((2, 23), (34, 23)),
    _HULL,
    ((18, 23), (18, 0)),
    ((18, 0), (32, 19), (18, 19)),
    ((18, 5), (8, 19), (18, 19)),
)
_MARKERS = markers_for(3)


def _before(table: Table) -> list[str]:
    return [
        table.say("I explain, and you all draw. Do you know it? Write it down, and press a button.")
    ]


def _strokes(table: Table) -> list[str]:
    say = table.say
    return [
        say("Draw a line from left to right."),
        say("Hang a half circle under it."),
        say("From the middle of the line, go straight up."),
        say("To the right of that, draw a triangle."),
        say("To the left, draw a smaller one."),
    ]


def _after(table: Table) -> list[str]:
    say = table.say
    return [
        say("Pens down! Read out your words."),
        say("It is a boat. Right: 1 point, with gold 3, with silver 2."),
        say("I named only simple shapes and directions, never things. Now it is your turn!"),
    ]


class Practice(Screen, frozen=True):
    name: ClassVar[str] = "practice"
    guard: ClassVar[float] = MASH_GUARD

    step: int = 0
    pressed: tuple[Button, ...] = ()  # those that took the markers

    @property
    def _drawing(self) -> bool:
        return 0 < self.step <= len(_STROKES)

    def _steps(self, table: Table) -> list[str]:
        return [*_before(table), *_strokes(table), *_after(table)]

    def ok(self, table: Table) -> Table:
        if self.step + 1 == len(self._steps(table)):
            return ready.join(super().back(table), "competitive")
        table = table.go(replace(self, step=self.step + 1), only=(Button.OK,))
        cue = {0: Cue.FLIP, len(_STROKES): Cue.TIME_UP}.get(self.step)
        return table.signal(cue) if cue else table

    def back(self, table: Table) -> Table:
        if not self.step:
            return super().back(table)
        return table.change(step=self.step - 1, pressed=self.pressed if self.step > 1 else ())

    def _may_press(self, button: Button) -> bool:
        return self._drawing and button not in self.pressed and len(self.pressed) < len(_MARKERS)

    def racing_seats(self, table: Table) -> list[int]:
        return [button.value for button in SEATS if self._may_press(button)]

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        return ok_and_back(table, table.say("Next"))

    def press(self, table: Table, button: Button) -> Table:
        if not self._may_press(button):
            return table
        cue = Cue.SILVER if self.pressed else Cue.GOLD
        return table.change(pressed=(*self.pressed, button)).signal(cue)

    def page(self, scene: Scene) -> Page:
        say, steps = scene.say, self._steps(scene.table)
        last = self.step + 1 == len(steps)
        drawing = () if last else _STROKES[: self.step]
        lines = (
            wrapped(steps[self.step], BESIDE_A_DRAWING) if drawing else wrapped(steps[self.step])
        )
        holders = zip(_MARKERS, self.pressed, strict=False)
        corner = " ".join(f"{MARKER_SIGNS[marker]}{each.seat or ''}" for marker, each in holders)
        hint = scene.hint(
            ok=say("OK: play") if last else say("OK: next"), back=say("Back: step back")
        )
        scene.scroll = self.step, len(steps)
        return Page(say("Practice round"), tuple(map(Row, lines)), hint, corner, drawing=drawing)

    def ring(self, scene: Scene) -> list[Colour]:
        left = 1 - max(0, self.step - 1) / len(_STROKES)
        holders = zip(_MARKERS, self.pressed, strict=False)
        marks = {each.seat: rings.MARKER_COLOURS[marker] for marker, each in holders if each.seat}
        return paint_seats(lights.arc(scene.leds, left, lights.SAND), SEAT_NUMBERS, marks)

    def lamps(self, scene: Scene) -> tuple[bool, bool]:
        return self._drawing and not self.pressed, self._drawing and len(self.pressed) < 2
