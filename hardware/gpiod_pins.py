"""A gpiozero pin factory on the kernel's line events, which sleeps until an edge comes."""

import os
import select
import time
from operator import itemgetter
from threading import Event, RLock, Thread
from typing import Any

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero.pins.local import LocalPiFactory, LocalPiPin

from hardware.chip import CONSUMER

# The kernel's largest buffer. A full one drops its oldest edge, which is the first contact; so
# each line has its own, and only a line that chatters can fill it.
_BUFFER = 1024
_BIASES = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED}
_EDGES = {"both": Edge.BOTH, "rising": Edge.RISING, "falling": Edge.FALLING}


class GpiodFactory(LocalPiFactory):  # type: ignore[misc]
    """Calls back in the order of the kernel's timestamps, across all lines."""

    def __init__(self, chip: str) -> None:
        super().__init__()
        self.pin_class = GpiodPin
        self.chip = gpiod.Chip(chip)
        self._lock = RLock()
        self._watched: dict[int, GpiodPin] = {}
        self._unsent: list[tuple[float, int, GpiodPin]] = []
        self._epoll, self._bell = select.epoll(), os.eventfd(0, os.EFD_CLOEXEC)
        self._epoll.register(self._bell, select.EPOLLIN)
        self._open = True
        self.thread = Thread(target=self._serve, name="edges", daemon=True)
        self.thread.start()

    def watch(self, pin: "GpiodPin") -> None:
        with self._lock:
            self._watched[pin.request.fd] = pin
            self._epoll.register(pin.request.fd, select.EPOLLIN)

    def forget(self, pin: "GpiodPin") -> None:
        with self._lock:
            if self._watched.pop(pin.request.fd, None):
                self._epoll.unregister(pin.request.fd)

    def _serve(self) -> None:
        while self._open:
            if any(fd == self._bell for fd, _ in self._epoll.poll()):
                os.eventfd_read(self._bell)
            self.catch_up()

    def catch_up(self) -> None:
        """Call back for every edge up to now, on the caller's thread."""
        with self._lock:
            now = self.ticks()
            for fd, _ in self._epoll.poll(0):
                if pin := self._watched.get(fd):
                    self._unsent += (
                        (edge.timestamp_ns / 1e9, edge.event_type is edge.Type.RISING_EDGE, pin)
                        for edge in pin.request.read_edge_events(_BUFFER)
                    )
            edges = sorted(self._unsent, key=itemgetter(0))
            # A later edge waits a turn: another line may have an earlier one that is still unread.
            self._unsent = [edge for edge in edges if edge[0] > now]
            if self._unsent:
                os.eventfd_write(self._bell, 1)
            for at, level, pin in edges[: len(edges) - len(self._unsent)]:
                pin.changed(at, level)

    def close(self) -> None:
        if self._open:
            self._open = False
            os.eventfd_write(self._bell, 1)
            self.thread.join()
            super().close()
            self._epoll.close()
            os.close(self._bell)
            self.chip.close()


class GpiodPin(LocalPiPin):  # type: ignore[misc]
    """gpiod has no PWM, so a thread of the pin's own times the pulses while there are any."""

    def __init__(self, factory: GpiodFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._function, self._pull, self._edges = "input", info.pull or "floating", "both"
        self._detecting = False
        self._frequency: float | None = None
        self._duty = 0.0
        self._pulser: tuple[Thread, Event] | None = None
        self.request = factory.chip.request_lines(
            {self._number: self._settings()}, CONSUMER, _BUFFER
        )

    def _settings(self) -> gpiod.LineSettings:
        if self._function == "output":
            return gpiod.LineSettings(direction=Direction.OUTPUT)
        edges = _EDGES[self._edges] if self._detecting else Edge.NONE
        return gpiod.LineSettings(Direction.INPUT, edges, _BIASES[self._pull])

    def _configure(self) -> None:
        self.request.reconfigure_lines({self._number: self._settings()})

    def _get_function(self) -> str:
        return self._function

    def _set_function(self, value: str) -> None:
        if value != self._function:
            self._function = value
            self._configure()

    def _get_pull(self) -> str:
        return str(self._pull)

    def _set_pull(self, value: str) -> None:
        self._pull = value
        self._configure()

    def _get_edges(self) -> str:
        return self._edges

    def _set_edges(self, value: str) -> None:
        self._edges = value
        if self._detecting:
            self._configure()

    def _enable_event_detect(self) -> None:
        self._detecting = True
        self._configure()
        self.factory.watch(self)

    def _disable_event_detect(self) -> None:
        self.factory.forget(self)
        self._detecting = False
        self._configure()

    def changed(self, at: float, level: int) -> None:
        if callback := self.when_changed:
            callback(at, level)

    def _get_state(self) -> float:
        return self._duty if self._frequency else self.request.get_value(self._number).value

    def _set_state(self, value: float) -> None:
        if self._frequency:
            self._pulse(self._frequency, value)
        else:
            self._drive(bool(value))

    def _drive(self, high: bool) -> None:
        self.request.set_value(self._number, Value.ACTIVE if high else Value.INACTIVE)

    def _get_frequency(self) -> float | None:
        return self._frequency

    def _set_frequency(self, value: float | None) -> None:
        self._pulse(value, self._duty if value else 0.0)

    def _pulse(self, frequency: float | None, duty: float) -> None:
        self._frequency, self._duty = frequency, duty
        if frequency and duty:
            if self._pulser is None:
                done = Event()
                self._pulser = Thread(target=self._time_pulses, args=(done,), daemon=True), done
                self._pulser[0].start()
        elif self._pulser is not None:
            (thread, done), self._pulser = self._pulser, None
            done.set()
            thread.join()

    def _time_pulses(self, done: Event) -> None:
        """Always sleeps between two edges, so that it never holds up the buttons."""
        high, due = False, time.monotonic()
        while not done.is_set() and (frequency := self._frequency):
            self._drive(high := not high)
            now, length = time.monotonic(), (self._duty if high else 1 - self._duty) / frequency
            due = max(due + length, now)
            time.sleep(due - now + 1e-6)
        self._drive(False)

    def close(self) -> None:
        if self.request:
            self._pulse(None, 0.0)
            self.factory.forget(self)
            self.request.release()
