"""Phones as a source of presses, and the wait for those that could still have been first.

The box sends numbered beats, and each phone answers them with its own time. That tells the box how
to date the phone's touches. As messages keep their order, an answer also vouches that no earlier
touch is still on its way.
"""

import logging
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from math import inf

from companion.daemon.press_queue import LONGEST_WAIT
from companion.remote import wire
from companion.remote.phone_clock import VOUCH_LAG, PhoneClock
from companion.table.core import Table
from companion.table.seats import seat_of_phone
from hardware.inputs import Button, Gesture, Press, Release, Report, Via

BEAT, QUICK_BEAT = 0.4, 0.1
AWAY_AFTER = 3.0  # of silence, as from a locked screen
_BEATS_KEPT = 100
_MIDDLE = Button.GOLD, Button.SILVER


class _Phone:
    """One open page."""

    def __init__(self, key: str) -> None:
        self.key, self.clock, self.epoch = key, PhoneClock(), 0
        self.heard = -inf
        self.vouched = -inf  # no press that is dated before this is still to come
        self.down: Button | None = None

    def is_here(self, now: float) -> bool:
        return now < self.heard + AWAY_AFTER


class PhoneButtons:
    """`hear` is safe from any thread. The rest belongs to the loop."""

    def __init__(
        self,
        table: Callable[[], Table],
        send: Callable[[wire.Beat], None],
        wake: Callable[[], None],
    ) -> None:
        self._table, self._send, self._wake = table, send, wake
        self._inbox: deque[tuple[float, wire.FromPhone]] = deque()
        self._phones: dict[int, _Phone] = {}
        self._beats: deque[float] = deque([-inf], maxlen=_BEATS_KEPT)  # when each was sent
        self._number = 0  # of the latest
        self._buttons: dict[str, Button] = {}
        self._buttons_for: tuple[object, ...] = (None, None, None)
        self._is_awaited = False
        self.wake_at = inf

    def hear(self, message: wire.FromPhone, now: float) -> None:
        self._inbox.append((now, message))
        if self._is_awaited or not isinstance(message.says, wire.Echo):
            self._wake()

    def poll(self, now: float) -> Report:
        table = self._table()
        self._find_buttons(table)
        gestures: list[Gesture] = []
        while self._inbox:
            gestures += self._take(table, *self._inbox.popleft())
        for phone in self._phones.values():
            if now >= phone.vouched + LONGEST_WAIT:  # or a tap would turn into a hold
                gestures += _let_go(phone, phone.vouched)
        holding = [phone.vouched for phone in self._phones.values() if phone.down]
        self._is_awaited, self.wake_at = bool(holding), inf
        if self._buttons:
            new = any(p.is_here(now) and not p.clock.is_settled for p in self._phones.values())
            pause = QUICK_BEAT if holding or new else BEAT
            self._beat_by(self._beats[-1] + pause, now)
            self.wake_at = self._beats[-1] + pause
        return Report(gestures, now, min([now, *holding]), frozenset(self._buttons.values()))

    def hold_from(self, waiting: Sequence[Gesture], now: float) -> float:
        """Return the first moment that must wait for a phone, and ask the phones about it."""
        for moment, rivals in self._contests(waiting, now) if self._buttons else ():
            silent = [
                phone
                for phone in self._phones.values()
                if phone.is_here(now)
                and phone.vouched < moment
                and self._buttons.get(phone.key) in rivals
            ]
            if silent and now < moment + LONGEST_WAIT:
                self._is_awaited = True
                self.wake_at = min(self.wake_at, moment + LONGEST_WAIT)
                self._beat_by(moment + self._lag + 1e-6, now)
                return moment
            for phone in silent:
                phone.heard = -inf
        return inf

    def _contests(
        self, waiting: Sequence[Gesture], now: float
    ) -> Iterator[tuple[float, Collection[Button]]]:
        """Yield each moment that an earlier press would undo, with the buttons that could."""
        table = self._table()
        sand = table.screen.sand(table.now) if table.screen.sand_runs else None
        ends = inf if sand is None else table.now + sand
        if not waiting and now < ends:
            return
        try:
            rivals = set(map(Button, table.screen.racing_seats(table)))
        except Exception:  # a plug-in's bug must not end the loop
            logging.getLogger(__name__).exception("a bug in racing_seats; no phone is waited for")
            return
        for press in waiting:
            if isinstance(press, Press) and press.button in (*rivals, *_MIDDLE) and press.at < ends:
                rivals.discard(press.button)
                yield press.at, rivals
        if ends <= now:
            yield ends, rivals

    @property
    def _credit(self) -> float:
        """A touch screen stamps a finger so much later than a wire does."""
        return self._table().settings.table.touch_delay_ms / 1000

    @property
    def _lag(self) -> float:
        return VOUCH_LAG + self._credit

    def _beat_by(self, moment: float, now: float) -> None:
        """See to it that a beat leaves at this moment or later."""
        if now < moment:
            self.wake_at = min(self.wake_at, moment)
        elif self._beats[-1] < moment or moment == -inf:
            self._number += 1
            self._beats.append(now)
            self._send(wire.Beat(self._number))

    def _find_buttons(self, table: Table) -> None:
        sources = table.memory, table.config, table.web and table.web.phones
        if any(new is not old for new, old in zip(sources, self._buttons_for, strict=True)):
            keys = table.web.phones if table.web and table.settings.table.phone_buttons else ()
            seats = {key: seat_of_phone(table, key) for key in keys}
            self._buttons = {key: Button(seat) for key, seat in seats.items() if seat}
            self._buttons_for = sources

    def _take(self, table: Table, arrived: float, message: wire.FromPhone) -> Iterator[Gesture]:
        phone, says = self._phones.setdefault(message.line, _Phone(message.key)), message.says
        if says is None:
            yield from _let_go(self._phones.pop(message.line), phone.vouched)
            return
        if says.epoch != phone.epoch:
            phone.clock.forget()
        phone.epoch, phone.heard, stamp = says.epoch, arrived, says.at / 1000
        if isinstance(says, wire.Echo):
            if 0 <= (age := self._number - says.beat) < len(self._beats) and says.beat:
                phone.clock.note(self._beats[-1 - age], stamp, arrived)
                phone.vouched = max(phone.vouched, phone.clock.seen - self._lag)
            return
        at = phone.clock.date(stamp, arrived) - self._credit
        if phone.down:  # a finger cannot lift before it has come down
            at = max(at, phone.vouched)
        phone.vouched = max(phone.vouched, at)
        yield from _let_go(phone, at)
        button = self._buttons.get(phone.key)
        # A lock-in that comes after its round must not count as a tick.
        if says.down and button and (table.screen.sand_runs or not says.locking):
            phone.down = button
            yield Press(at, button, origin="phone", via=Via.PHONE)

    def let_go(self) -> list[Gesture]:
        """Release what is held, as the server has gone."""
        phones = list(self._phones.values())  # the loop may be in its last poll
        return [each for phone in phones for each in _let_go(phone, phone.vouched)]


def _let_go(phone: _Phone, at: float) -> Iterator[Release]:
    button, phone.down = phone.down, None
    if button:
        yield Release(at, button)
