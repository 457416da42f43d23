"""Turn one button's raw edges into its presses and releases. It reads no clock or pin."""

from collections import deque
from collections.abc import Iterator
from math import inf

from hardware.inputs import Button, Press, Release

CLOSED_FOR = 0.002  # a contact is believed after this long continuously closed
SPIKE = 45e-6  # a shorter closure is noise on the wire,
LEAD_IN = 0.0005  # unless a longer one follows within this time
OPEN_FOR = 0.010  # a closure that is not believed is forgotten after this long open
LONGEST_BOUNCE = 0.040  # so that steady noise cannot date a press far back
REBOUND = 0.100  # plungers come down again within 85 ms, and fingers after 150 ms
ROUNDING = 1e-7


class Contact:
    """Tell it every `change`, and let it `conclude` when time has passed without one."""

    def __init__(self, button: Button, closed: bool, now: float) -> None:
        self.button = button
        self.closed, self.changed = closed, now
        """The level that the latest edge gave, and its time."""
        self.firm = closed
        """Whether the present closure has been believed."""
        self.down_since = -inf if closed else None  # closed from the start is stuck, not pressed
        self.opened = -inf
        """When the latest closure that was believed ended."""
        # When the closures began that may yet turn out to be a press's first contact.
        self._touches: deque[float] = deque()
        self._spikes: deque[float] = deque()
        self._touch_ended = -inf

    @property
    def first(self) -> float | None:
        """The first contact, if a closure is believed next."""
        if earlier := self._touches or self._spikes:
            return earlier[0]
        return self.changed if self.closed and not self.firm else None

    @property
    def bouncing(self) -> bool:
        return bool(self._touches) or (self.closed and not self.firm)

    def is_new(self, first: float) -> bool:
        """Whether a first contact at this moment begins a press, and is not a rebound."""
        return not self.firm and first - self.opened >= REBOUND

    @property
    def next_conclusion(self) -> float:
        """Until when the level must stay as it is for `conclude` to have something to do."""
        if self.closed:
            return inf if self.firm else self.changed + CLOSED_FOR
        if self._touches:
            return min(self._touch_ended + OPEN_FOR, self._touches[0] + LONGEST_BOUNCE)
        if self._spikes:
            return self._spikes[0] + LEAD_IN
        return inf if self.down_since is None else self.opened + REBOUND

    def change(self, closed: bool, at: float) -> list[Press | Release]:
        """Take an edge. A level can come twice, as the kernel reads it after the interrupt."""
        gestures = [] if closed and self.closed else list(self.conclude(at))
        if self.firm:
            self.opened = at
        elif self.closed and at - self.changed >= SPIKE:
            self._touches += [*self._spikes, self.changed]
            self._spikes.clear()
            self._touch_ended = at
        elif self.closed or not closed:
            self._spikes.append(self.changed if self.closed else at)
        self.closed, self.changed, self.firm = closed, at, False
        _drop(self._touches, at - LONGEST_BOUNCE)
        return gestures

    def conclude(self, until: float) -> Iterator[Press | Release]:
        """What follows from a level that did not change before `until`."""
        until += ROUNDING
        if not self.closed:
            _drop(self._spikes, until - LEAD_IN)
            forgotten = until - self._touch_ended >= OPEN_FOR
            _drop(self._touches, inf if forgotten else until - LONGEST_BOUNCE)
        first = self.first
        if self.down_since is not None and self.is_new(until if first is None else first):
            self.down_since = None
            yield Release(self.opened, self.button)
        if self.closed and first is not None and until - self.changed >= CLOSED_FOR:
            self.firm = True
            self._touches.clear()
            self._spikes.clear()
            if self.down_since is None:
                self.down_since = first
                yield Press(first, self.button, self.changed - first)


def _drop(moments: deque[float], before: float) -> None:
    while moments and moments[0] < before:
        moments.popleft()
