"""Turn the edges of the dial's A and B into clicks. It reads no clock or pin."""

from math import inf

from hardware.wiring import DialSpec

CYCLE = ((False, False), (True, False), (True, True), (False, True))
"""Whether A and B are closed, through one clockwise cycle."""

QUICKEST = 0.0002  # no hand makes a click in less; a spike on both wires at once does


class DialDecoder:
    """Counts quarter steps between resting places, so that bounce cancels itself out."""

    def __init__(self, spec: DialSpec, a_closed: bool = False, b_closed: bool = False) -> None:
        self._rests = (0,) if spec.cycle == "full" else (0, 2)
        self._closed = a_closed, b_closed
        self._steps = 0
        self._left_rest = -inf

    def edge(self, line: int, closed: bool, at: float) -> int:
        """The click, 1 or -1, that this edge on line 0 (A) or 1 (B) completes; else 0."""
        before = CYCLE.index(self._closed)
        if before in self._rests:
            self._left_rest = at
        self._closed = (self._closed[0], closed) if line else (closed, self._closed[1])
        place = CYCLE.index(self._closed)
        self._steps += (place - before + 1) % 4 - 1
        if place not in self._rests:
            return 0
        steps, self._steps = self._steps, 0
        return (steps >= 2) - (steps <= -2) if at - self._left_rest >= QUICKEST else 0
