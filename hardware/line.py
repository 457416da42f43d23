"""One input pin, whose edges are switched off for as long as it chatters."""

import logging
from collections import deque
from collections.abc import Callable
from math import inf

from gpiozero import Factory, InputDevice

from hardware.wiring import Wire

_WINDOW = 0.1
_MOST_EDGES, _MOST_DIAL_EDGES = 100, 300  # in that window; a spun dial bounces at every step
RETRY_AFTER = 1.0
_log = logging.getLogger(__name__)


class Line:
    """`heard` is called on the back end's thread, with each edge's level and time."""

    def __init__(
        self, wire: Wire, factory: Factory, heard: Callable[["Line", bool, float], None]
    ) -> None:
        self.wire, self._heard = wire, heard
        most = _MOST_EDGES if wire.button else _MOST_DIAL_EDGES
        self._recent = deque([-inf] * most, most)
        self.chattering = False
        """Set by the back end's thread. No edge is passed on until `listen`."""
        self.muted_at = -inf
        self.muted = False
        self._device = InputDevice(wire.pin, pull_up=True, pin_factory=factory)
        self._device.pin.edges = "both"
        self._device.pin.when_changed = self._changed

    def _changed(self, at: float, level: int) -> None:
        if not self.chattering:
            self.chattering = at - self._recent[0] < _WINDOW
            self._recent.append(at)
            self._heard(self, not level, at)

    @property
    def closed(self) -> bool:
        return not self._device.pin.state

    def mute(self, now: float) -> None:
        self.muted, self.muted_at = True, now
        self._switch(None)

    def listen(self, now: float) -> None:
        """Try it again. If the back end refuses, it stays muted for another while."""
        self.chattering = False
        if self._switch(self._changed):
            self.muted = False
        else:
            self.mute(now)

    def _switch(self, callback: Callable[[float, int], None] | None) -> bool:
        try:
            self._device.pin.when_changed = callback
        except Exception as error:  # each back end has its own; lgpio's comes when it is flooded
            _log.warning("%s: cannot switch its edges: %s", self.wire, error)
            return False
        return True

    def close(self) -> None:
        self._device.close()
