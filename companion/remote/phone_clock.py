"""Date a phone's touch on the box's clock. All times are in seconds."""

from collections import deque
from math import inf

VOUCH_LAG = 0.02  # a touch may take this long to reach the page, so a phone vouches only up to then
_SAMPLES = 32
_ENOUGH = 8
_LONGEST_QUICK_TRIP = 0.004  # on a home network, some trip in each direction is this quick
_SLACK = 0.005  # for clocks that step and drift


class PhoneClock:
    """The phone stamps each of the box's beats as it answers it.

    Each trip takes time, so the phone's clock is ahead of ours by at least its stamp less our time
    of receipt, and by at most its stamp less our time of sending.
    """

    def __init__(self) -> None:
        self._bounds: deque[tuple[float, float]] = deque(maxlen=_SAMPLES)
        self.seen = -inf
        """When the latest beat that it has answered was sent."""

    @property
    def is_settled(self) -> bool:
        return len(self._bounds) >= _ENOUGH

    def forget(self) -> None:
        """Begin afresh, as the phone's clock may have stood still."""
        self._bounds.clear()

    def _range(self, least: float, most: float) -> tuple[float, float]:
        return (
            max([least, *(each for each, _ in self._bounds)]),
            min([most, *(each for _, each in self._bounds)]),
        )

    def note(self, sent: float, stamp: float, arrived: float) -> None:
        bounds = stamp - arrived, stamp - sent
        least, most = self._range(*bounds)
        if least > most + _SLACK:  # no steady clock could have given all these stamps
            self.forget()
        self._bounds.append(bounds)
        self.seen = max(self.seen, sent)

    def date(self, stamp: float, arrived: float) -> float:
        """Return when the touch was made, or its arrival if the stamp cannot be true."""
        least, most = self._range(stamp - arrived, inf)
        if not self._bounds or least > most + _SLACK:
            return arrived
        made = stamp - least - min(max((most - least) / 2, 0), _LONGEST_QUICK_TRIP)
        # To raise an early claim to the bound would let a clock that has slept win its duels.
        return made if made >= self.seen - VOUCH_LAG - _SLACK else arrived
