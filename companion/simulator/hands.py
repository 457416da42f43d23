"""Turn keys and clicks into contacts that close for as long as a finger's would."""

from collections import deque
from collections.abc import Callable
from math import inf

from companion.simulator.pace import Pace
from hardware.inputs import Button
from hardware.mock import MockBox

KEYS = {str(seat): Button(seat) for seat in range(1, 9)} | {"g": Button.GOLD, "s": Button.SILVER}
"""The same in the window and in the terminal, where Enter or Space is OK and Backspace is Back."""

_Step = tuple[Button, bool] | int | str | Button  # a contact, a click, or a key that is typed


class Hands:
    """Does everything in the order in which it was asked, however fast that comes."""

    def __init__(self, box: MockBox, typed: Callable[[str | Button], None]) -> None:
        self._box, self._typed = box, typed
        self._planned: deque[_Step] = deque()
        self._pace = Pace()
        self._latest = -inf
        self.held: set[Button] = set()

    def down(self, button: Button) -> None:
        if button not in self.held:
            self.held.add(button)
            self._plan((button, True))

    def up(self, button: Button) -> None:
        if button in self.held:
            self.held.remove(button)
            self._plan((button, False))

    def tap(self, button: Button) -> None:
        self.down(button)
        self.up(button)

    def turn(self, way: int) -> None:
        self._plan(way)

    def type(self, key: str | Button) -> None:
        """Type a letter of a name, or OK or Back among the letters. It bypasses the pins."""
        self._plan(key)

    @property
    def idle(self) -> bool:
        return not self._planned

    def _plan(self, step: _Step) -> None:
        self._planned.append(step)
        self.tend()

    def tend(self) -> None:
        """Take the steps that are due. No two share a timestamp, or luck would order them."""
        while self._planned and (now := self._box.clock()) > self._latest:
            step, pace = self._planned[0], self._pace
            if isinstance(step, str | Button):
                self._typed(step)
            elif isinstance(step, int):
                if now < pace.may_click:
                    return
                self._box.click(step)
                pace.note_click(self._box.clock())
            else:
                button, closed = step
                if now < (pace.may_close if closed else pace.may_open)(button):
                    return
                self._box.contact(button, closed)
                pace.note(button, closed, self._box.clock())
            self._planned.popleft()
            self._latest = self._box.clock()
