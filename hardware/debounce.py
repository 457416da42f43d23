"""Turn all the buttons' edges into dated gestures, and say how far they are complete."""

from collections.abc import Iterator, Mapping
from math import inf

from hardware.contact import CLOSED_FOR, ROUNDING, Contact
from hardware.inputs import Button, Press, Release, Report

LATE = 0.020  # how long an edge may take to reach us
LOST = 0.100  # a level that no edge has explained for this long has lost its edge
GRACE = 0.006  # lets a contact that is bouncing open show itself before a moment is called past
HOLD = 0.3  # a longer press may be a hold, which must not seem to outlast its release
STUCK = 20.0
_WATCH = 0.020  # how often a held button is read, in case its release is lost


class Debouncer:
    """Feed it every `edge`, then call `settle` with the live levels. It reads no clock."""

    def __init__(self, levels: Mapping[Button, bool], now: float) -> None:
        self._contacts: dict[Button, Contact] = {}
        self._stirring: dict[Button, Contact] = {}  # the others are open, with nothing to decide
        # The first and the latest time that a live level differed from its edges.
        self._doubts: dict[Button, tuple[float, float]] = {}
        self._believed: list[Press | Release] = []
        self.lost: tuple[float, Button] | None = None  # the latest edge that never came
        self.lost_in_a_row = 0
        for button, closed in levels.items():
            self.add(button, closed, now)

    def add(self, button: Button, closed: bool, now: float) -> None:
        self._contacts[button] = Contact(button, closed, now)

    def remove(self, button: Button, now: float) -> None:
        """Forget a button whose edges no longer come. If it was down, it is let go."""
        self._doubts.pop(button, None)
        self._stirring.pop(button, None)
        if self._contacts.pop(button).down_since is not None:
            self._believed.append(Release(now, button))

    def edge(self, button: Button, closed: bool, at: float) -> None:
        self.lost_in_a_row = 0
        contact = self._contacts.get(button)
        if contact is None or at < contact.changed:
            return  # so late that its level has been taken from the pin instead
        self._stirring[button] = contact
        since, until = self._doubts.pop(button, (inf, -inf))
        # One reading proves nothing: it may have caught the very spike that this edge reports.
        if closed == contact.closed and since < min(until, at):
            self._add_synthetic_edge(contact, since)
        self._believed += contact.change(closed, at)

    def settle(self, levels: Mapping[Button, bool], now: float) -> Report:
        """Report what is certain by now. `levels` were read at `now` or just after."""
        self._stirring |= {each: self._contacts[each] for each, closed in levels.items() if closed}
        for button, contact in list(self._stirring.items()):
            since, _ = self._doubts.pop(button, (now, now))
            if levels[button] == contact.closed:
                self._believed += contact.conclude(now if contact.closed else now - LATE)
                if contact.first is None and contact.down_since is None:
                    del self._stirring[button]
            elif now - since < LOST - ROUNDING:
                self._doubts[button] = since, now
            else:
                self._add_synthetic_edge(contact, since)
                self._believed += contact.conclude(now)
                self.lost_in_a_row += 1
        gestures, self._believed = self._believed, []
        until = min([now, *(first - ROUNDING for first in self._undecided())])
        return Report(
            gestures,
            until=until,
            sure_until=min(until, self._sure_until(now)),
            wake_at=self._wake_at(now),
            deciding=self._deciding(),
        )

    def _sure_until(self, now: float) -> float:
        known = [now - GRACE]
        for button, contact in self._stirring.items():
            if contact.down_since is None:
                if button in self._doubts:
                    known.append(self._doubts[button][0] - LATE)
            elif not contact.firm and contact.opened - contact.down_since >= HOLD:
                known.append(contact.opened)
        return min(known)

    def _wake_at(self, now: float) -> float:
        wake = now + CLOSED_FOR if self._doubts else inf
        for button, contact in self._stirring.items():
            if contact.firm and not self._is_stuck(contact, now):
                wake = min(wake, now + _WATCH)
            elif button not in self._doubts:
                wake = min(wake, contact.next_conclusion + (0 if contact.closed else LATE))
        return wake

    def _deciding(self) -> bool:
        return any(each.bouncing and each.down_since is None for each in self._stirring.values())

    def stuck(self, now: float) -> list[Button]:
        return [each.button for each in self._stirring.values() if self._is_stuck(each, now)]

    def _is_stuck(self, contact: Contact, now: float) -> bool:
        return contact.down_since is not None and now - contact.down_since >= STUCK

    def _undecided(self) -> Iterator[float]:
        """Yield the first contact of each closure that may yet turn out to be a press."""
        for button, contact in self._stirring.items():
            first = contact.first
            if first is None and button in self._doubts:
                first, _ = self._doubts[button]
            if first is not None and contact.is_new(first):
                yield first

    def _add_synthetic_edge(self, contact: Contact, at: float) -> None:
        # A closure that no reading ever saw is taken for a spike, not for a press.
        unseen = contact.closed and not contact.firm
        moment = contact.changed if unseen else max(at, contact.changed)
        self._believed += contact.change(not contact.closed, moment)
        self.lost = at, contact.button
