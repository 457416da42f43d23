"""Run the daemon on mock pins, behind a window or a terminal."""

import os
import sys
from collections.abc import Callable
from threading import Thread
from typing import Protocol

from companion.daemon.loop import Daemon
from hardware.mock import MockBox


class Front(Protocol):
    @property
    def open(self) -> bool: ...

    def tend(self) -> None: ...

    def close(self) -> None: ...


OpenFront = Callable[[MockBox, Daemon], Front]


def find_front(terminal: bool) -> OpenFront | None:
    """A window if there is a display, else the terminal if there is one."""
    if not terminal:
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
        from companion.simulator.window import Window, has_display

        if has_display(even_unseen="SDL_VIDEODRIVER" in os.environ):
            return Window
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        # blessed asks the terminal what it can do, and would wait 10 s for one that is mute.
        os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.3")
        from companion.simulator.terminal import TerminalView

        return TerminalView
    return None


def simulate(open_front: OpenFront, box: MockBox, daemon: Daemon) -> None:
    """The front keeps the main thread, which macOS insists on."""
    loop = Thread(target=daemon.run, name="loop")
    front = open_front(box, daemon)
    loop.start()
    try:
        while front.open and box.powered and loop.is_alive():
            front.tend()
    finally:
        daemon.stop()
        loop.join()
        front.close()
