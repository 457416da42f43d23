"""What the loop sleeps on, and what every source of news rings."""

from contextlib import suppress
from queue import Empty, SimpleQueue


class Bell:
    """Unlike an Event, it can be rung from a signal handler as well as from any thread."""

    def __init__(self) -> None:
        self._rings: SimpleQueue[None] = SimpleQueue()

    def ring(self) -> None:
        self._rings.put(None)

    @property
    def rung(self) -> bool:
        """Whether `wait` would return at once."""
        return not self._rings.empty()

    def clear(self) -> None:
        while self.rung:
            self._rings.get()

    def wait(self, seconds: float) -> None:
        with suppress(Empty):
            self._rings.get(timeout=max(0.0, seconds))
