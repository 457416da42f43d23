"""How soon one simulated contact may follow another."""

from math import inf

from companion.table.dial_slip import SLIP
from hardware.inputs import Button

_CLOSED = 0.025  # anything much shorter is noise to the debouncer
_OPEN = 0.150  # anything shorter may be a rebound
_CLICK = 0.002  # much quicker is chatter
_CLEAR_OF_OK = SLIP + 0.005


class Pace:
    """Spaces contacts out, so that none is taken for noise, a rebound or a slip of the dial."""

    def __init__(self) -> None:
        self._moved: dict[tuple[Button, bool], float] = {}
        self._clicked = -inf

    def note(self, button: Button, closed: bool, now: float) -> None:
        self._moved[button, closed] = now

    def note_click(self, now: float) -> None:
        self._clicked = now

    def may_close(self, button: Button) -> float:
        after_a_click = self._clicked + _CLEAR_OF_OK if button is Button.OK else -inf
        return max(self._moved.get((button, False), -inf) + _OPEN, after_a_click)

    def may_open(self, button: Button) -> float:
        return self._moved.get((button, True), -inf) + _CLOSED

    @property
    def may_click(self) -> float:
        return max(self._clicked + _CLICK, self._moved.get((Button.OK, True), -inf) + _CLEAR_OF_OK)
