"""The buttons and the dial on gpiozero pins, as a source of presses."""

from collections import deque
from collections.abc import Callable
from math import inf

from gpiozero import Factory
from msgspec.structs import replace

from hardware.debounce import GRACE, Debouncer
from hardware.dial import DialDecoder
from hardware.errors import Fault, close_each
from hardware.inputs import Button, Gesture, Press, Report, Turn
from hardware.line import RETRY_AFTER, Line
from hardware.wiring import Wiring

_REPORT_FOR = 10.0
_READ_AFTER = 0.25  # how often the levels are read, in case an edge was lost without a sign
_DEAF_AFTER = 6  # changes of level in a row without one edge on any pin


class Controls:
    """Pin callbacks only queue their edge; the owner's thread does the rest in `poll`.

    `catch_up` has the back end call back at once for every edge that is still on its way.
    """

    def __init__(
        self,
        wiring: Wiring,
        factory: Factory,
        clock: Callable[[], float],
        wake: Callable[[], None],
        listening: Callable[[], bool],
        catch_up: Callable[[], None] = lambda: None,
    ) -> None:
        self._clock, self._listening, self._catch_up = clock, listening, catch_up
        self._edges: deque[tuple[Line, bool, float]] = deque()
        self._wake, self._controls = wake, wiring.pins.controls
        self._loses_edges = wiring.pins.backend != "gpiod"
        self._quiet_until = -inf  # until then, no edge means no news
        self._check_at = inf
        started = clock()
        self._lines = [Line(wire, factory, self._queue) for wire in wiring.pins.inputs]
        self._buttons = {line.wire.button: line for line in self._lines if line.wire.button}
        self._dial_lines = [line for line in self._lines if not line.wire.button]
        self._dial_spec = wiring.dial
        self._dial = self._dial_as_it_stands()
        self._debouncer = Debouncer(self._levels(), started)

    def _queue(self, line: Line, closed: bool, at: float) -> None:
        self._edges.append((line, closed, at))
        self._wake()

    def _levels(self) -> dict[Button, bool]:
        return {button: line.closed for button, line in self._buttons.items() if not line.muted}

    def _dial_as_it_stands(self) -> DialDecoder:
        return DialDecoder(self._dial_spec, *(line.closed for line in self._dial_lines))

    def poll(self, now: float) -> Report:
        if now < self._quiet_until:
            self._catch_up()
            if not self._edges:
                return Report((), now, now - GRACE, self._controls, self._check_at)
        levels, turns = self._levels(), []
        self._catch_up()
        while self._edges:
            line, closed, at = self._edges.popleft()
            if line.wire.button:
                self._debouncer.edge(line.wire.button, closed, at)
            elif not any(each.chattering for each in self._dial_lines) and (
                clicks := self._dial.edge(self._dial_lines.index(line), closed, at)
            ):
                turns.append(Turn(at, clicks))
        report = self._debouncer.settle(levels, now)
        self._tend_chatter(now)
        self._check_at = self._next_check(now)
        quiet = report.wake_at == inf and not self._loses_edges
        self._quiet_until = min(now + _READ_AFTER, self._check_at) if quiet else -inf
        return replace(
            report,
            gestures=[*turns, *map(self._with_its_pin, report.gestures)],
            controls=self._controls,
            wake_at=min(report.wake_at, self._check_at),
        )

    def _with_its_pin(self, gesture: Gesture) -> Gesture:
        if not isinstance(gesture, Press):
            return gesture
        return replace(gesture, origin=f"BCM {self._buttons[gesture.button].wire.pin}")

    def _next_check(self, now: float) -> float:
        """Return when to read the levels, to try a muted line again, or to end a fault's report."""
        moments = [
            line.muted_at + (RETRY_AFTER if line.muted else _REPORT_FOR) for line in self._lines
        ]
        if lost := self._debouncer.lost:
            moments.append(lost[0] + _REPORT_FOR)
        if self._loses_edges:
            moments.append(now + _READ_AFTER)
        return min((each for each in moments if each > now), default=inf)

    def _tend_chatter(self, now: float) -> None:
        for line in self._lines:
            button = line.wire.button
            if line.chattering and not line.muted:
                line.mute(now)
                if button:
                    self._debouncer.remove(button, now)
                    self._wake()  # for the presses that were waiting for it
            elif line.muted and now >= line.muted_at + RETRY_AFTER:
                line.listen(now)
                if not button:
                    self._dial = self._dial_as_it_stands()
                elif not line.muted:
                    self._debouncer.add(button, line.closed, self._clock())

    @property
    def alive(self) -> bool:
        """Whether edges still reach us."""
        return self._listening() and self._debouncer.lost_in_a_row < _DEAF_AFTER

    def fault(self, now: float) -> Fault | None:
        """The inputs that are stuck down, or have lately chattered or lost an edge."""
        causes = {}
        if (lost := self._debouncer.lost) and now < lost[0] + _REPORT_FOR:
            causes[self._buttons[lost[1]].wire] = "has lost an edge"
        causes |= {self._buttons[each].wire: "is stuck" for each in self._debouncer.stuck(now)}
        causes |= {
            line.wire: "chatters" for line in self._lines if now < line.muted_at + _REPORT_FOR
        }
        return Fault.on_wires(causes)

    def close(self) -> None:
        close_each(line.close for line in self._lines)
