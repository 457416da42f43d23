"""The one way in for presses: from all their sources, in the order of time. It reads no clock."""

from collections import defaultdict, deque
from collections.abc import Iterable
from math import inf
from random import Random

from msgspec.structs import replace

from hardware.inputs import Gesture, Press, Release, Report, Source, Typed

LONGEST_WAIT = 1.0  # a source that has fallen this far behind holds nobody up until it is back


class PressQueue:
    """Hands on what every source has passed. Add to `sources` or remove from it at any turn."""

    def __init__(self, sources: Iterable[Source], dice: Random) -> None:
        self.sources = list(sources)
        self._dice = dice
        self._waiting: list[Gesture] = []
        self._latest = -inf

    def poll(self, now: float) -> Report:
        """Return the report of all sources as one, with its gestures in order."""
        reports = [source.poll(now) for source in self.sources]
        for report in reports:
            self._waiting += report.gestures
        until = _earliest((report.until for report in reports), now)
        gestures = self._release(until) if self._waiting else []
        wake_at = min((report.wake_at for report in reports), default=inf)
        if self._waiting:
            first = min(gesture.at for gesture in self._waiting)
            wake_at = min(wake_at, first if first > now else until + LONGEST_WAIT)
        return Report(
            gestures,
            until=until,
            sure_until=min(until, _earliest((report.sure_until for report in reports), now)),
            controls=frozenset().union(*(report.controls for report in reports)),
            wake_at=wake_at,
            deciding=any(report.deciding for report in reports),
        )

    def _release(self, until: float) -> list[Gesture]:
        """Buttons with the very same timestamp draw lots, which favours no seat and no source.

        A gesture that comes after a later one has left takes that one's time.
        """
        lots = defaultdict[object, float](self._dice.random)

        def place(gesture: Gesture) -> tuple[float, float]:
            if isinstance(gesture, Press | Release):
                return gesture.at, lots[gesture.at, gesture.button]
            return gesture.at, 0.0

        due = sorted((each for each in self._waiting if each.at <= until), key=place)
        self._waiting = [each for each in self._waiting if each.at > until]
        released = [replace(each, at=max(each.at, self._latest)) for each in due]
        if released:
            self._latest = released[-1].at
        return released


def _earliest(moments: Iterable[float], now: float) -> float:
    return min([now, *(moment for moment in moments if now < moment + LONGEST_WAIT)])


class Keyboard:
    """The source of what is typed on a PC. Any thread may append to `typed`."""

    def __init__(self) -> None:
        self.typed: deque[Typed] = deque()

    def poll(self, now: float) -> Report:
        keys = [self.typed.popleft() for _ in range(len(self.typed))]
        return Report(keys, until=now, sure_until=now)
