"""Tell systemd that presses count, and then that they still do."""

import logging
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from math import inf

_log = logging.getLogger(__name__)


def notify(message: str) -> None:
    """Send a message to systemd, if it started us."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)


class Watchdog:
    """Feeds systemd's watchdog from the loop, so a hang starves it, and so do pins gone deaf."""

    def __init__(self, hearing: Callable[[], bool]) -> None:
        self._hearing = hearing
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        self._interval = int(microseconds) / 4e6 if microseconds.isdecimal() else inf
        self._fed: float | None = None

    def __call__(self, now: float) -> float:
        """Feed it on a turn that the loop takes anyway, and return the latest time for that."""
        if self._fed is None:
            notify("READY=1")
            self._fed = now
        elif now >= self._fed + self._interval:
            self._fed = now
            if self._hearing():
                notify("WATCHDOG=1")
            else:
                _log.error("edges no longer arrive from the pins; leaving the watchdog unfed")
        return self._fed + 2 * self._interval  # half of its time, as systemd advises
