"""A virtual device that is pressed by name, for demos and tests."""

import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Self

from companion.daemon.start import Launch
from companion.simulator.virtual import VirtualDevice
from companion.table.core import Table
from companion.table.match import SEAT_NUMBERS, Match
from companion.table.opening import Wish
from companion.table.script import Demo
from hardware.inputs import Button

_BUTTONS = {button.name.lower(): button for button in Button if not button.seat}
_LONGEST_MENU = 250


class ScriptedDevice(VirtualDevice):
    @property
    def table(self) -> Table:
        return self.daemon.table

    @property
    def screen(self) -> str:
        """The name of the screen that is up."""
        return str(self.status["screen"])

    def button(self, name: Button | str | int) -> Button:
        """Find a button by its player's name, its seat's number, or a name such as "ok"."""
        if isinstance(name, Button):
            return name
        match = self.table.current.match
        seats = {player: seat for seat, player in match.state.seating.items()} if match else {}
        if isinstance(name, int) and name in SEAT_NUMBERS:
            return Button(name)
        if name in seats:
            return Button(seats[name])
        if str(name).lower() in _BUTTONS:
            return _BUTTONS[str(name).lower()]
        known = ", ".join(map(repr, (*seats, *_BUTTONS)))
        raise ValueError(f"there is no button {name!r}; use a seat from 1 to 8, or one of {known}")

    def _await_guard(self) -> None:
        self.wait(max(0, self.table.input.guard.until - self.now) + 0.01)

    def press(self, *buttons: Button | str | int) -> Self:
        """Press each in turn, as soon as the screen takes presses."""
        for name in buttons:
            self._await_guard()
            self.tap(self.button(name))
        return self

    def point_at(self, label: str) -> Self:
        """Dial to a menu's line, by a part of what it says or by the English for all of it."""
        label = self.table.words.translated(label)
        for _ in range(_LONGEST_MENU):
            cells = (cell for row in self.daemon.frame.page.rows for cell in row.columns)
            if any(cell.cursor and label in cell.text for cell in cells):
                return self
            self.dial(1)
        raise AssertionError(f"no {label!r} in this menu:\n{self.text}")

    def choose(self, *labels: str) -> Self:
        """Dial to each line in turn, and press OK on it."""
        for label in labels:
            self.point_at(label).press(Button.OK)
        return self

    def describe(self, happening: str) -> str:
        """Return this sentence, and under it what the OLED says."""
        return "\n".join([happening, *(f"    | {line}" for line in self.text.splitlines()), ""])


def play_demo(game: str, demo: Demo, tell: Callable[[str], None]) -> Match:
    """Play the demo in a state folder of its own, so that no saved game is touched."""
    wish = Wish(game, demo.players, demo.choices)
    with tempfile.TemporaryDirectory() as folder:
        device = ScriptedDevice(Path(folder), Launch(wish=wish), seed=1)
        with closing(device.daemon):
            for text in demo.script(device):
                tell(text)
            tell(device.describe("The game is over."))
            return device.table.game
