"""Phones that are buttons, and the air between them and the box, on virtual time."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from math import inf

from companion.daemon.phone_buttons import PhoneButtons
from companion.remote import wire
from companion.table.core import Table


class Wifi:
    """Give the queue `buttons` for its referee, and call `run_until` before each poll."""

    def __init__(self, table: Callable[[], Table], wake: Callable[[], None]) -> None:
        self.buttons = PhoneButtons(table, self._broadcast, wake)
        self.handsets: dict[str, Handset] = {}
        self.now = 0.0
        self._events: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()

    @property
    def next_at(self) -> float:
        return self._events[0][0] if self._events else inf

    def handset(self, key: str) -> "Handset":
        return self.handsets.get(key) or Handset(self, key)

    def at(self, moment: float, happen: Callable[[], None]) -> None:
        heappush(self._events, (moment, next(self._order), happen))

    def run_until(self, now: float) -> None:
        while self.next_at <= now:
            self.now, _, happen = heappop(self._events)
            happen()
        self.now = now

    def _broadcast(self, beat: wire.Beat) -> None:
        for handset in self.handsets.values():
            handset.take_beat(beat.number)


class Handset:
    """What a phone's page does with beats and touches. Messages keep their order each way."""

    def __init__(self, wifi: Wifi, key: str) -> None:
        self._wifi, self._key, self._line = wifi, key, len(wifi.handsets)
        wifi.handsets[key] = self
        self.delay = 0.0
        """How long each message takes, each way."""
        self.ahead = 5000.0
        """How far its clock is ahead of the box's."""
        self.asleep = False
        self._heard_until = self._sent_until = -inf

    def way_down(self) -> float:
        return self.delay

    def way_up(self) -> float:
        return self.delay

    def stamp(self, moment: float) -> float:
        return 1000 * (moment + self.ahead)

    def take_beat(self, number: int) -> None:
        def echo() -> None:
            if not self.asleep:
                self.send(wire.Echo(self.stamp(self._wifi.now), 0, number))

        self._heard_until = max(self._heard_until, self._wifi.now + self.way_down())
        self._wifi.at(self._heard_until, echo)

    def touch(self, moment: float, down: bool, locking: bool = False) -> float:
        return self.send(wire.Touch(self.stamp(moment), 0, down, locking))

    def send(self, says: wire.Echo | wire.Touch | None) -> float:
        """Return when it will arrive."""
        wifi, message = self._wifi, wire.FromPhone(self._line, self._key, says)
        self._sent_until = max(self._sent_until, wifi.now + self.way_up())
        wifi.at(self._sent_until, lambda: wifi.buttons.hear(message, wifi.now))
        return self._sent_until
