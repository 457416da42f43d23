"""The whole device on virtual time, where an hour of play takes a moment."""

from pathlib import Path
from typing import Any, Self

from companion.daemon.loop import Daemon
from companion.daemon.start import Launch, first_step
from companion.daemon.workers import InlineWorker, WorkerFactory
from companion.simulator.pace import Pace
from companion.storage.game_store import GameStore
from companion.table.status import status_of
from hardware.contact import REBOUND
from hardware.debounce import HOLD, LATE
from hardware.inputs import Button
from hardware.mock import MockBox


class VirtualDevice:
    def __init__(
        self, folder: Path, launch: Launch, seed: int, make_worker: WorkerFactory = InlineWorker
    ) -> None:
        self.now = 1000.0
        self._pace = Pace()
        self.store = GameStore(folder)
        first = first_step(self.store, launch, self.now, seed)
        self.box = MockBox(launch.settings, lambda: self.now)
        self.daemon = Daemon(self.box, self.store, first, make_worker)
        self.wait(0)

    def turn(self) -> float:
        """Turn the loop until nothing wakes it, and return when it is next due."""
        wake_at = self.daemon.turn()
        while self.box.bell.rung:
            wake_at = self.daemon.turn()
        return wake_at

    def wait(self, seconds: float) -> Self:
        end = self.now + seconds
        while (wake_at := self.turn()) < end:
            self.now = max(wake_at, self.now + 1e-6)
        self.now = end
        self.turn()
        return self

    def _not_before(self, moment: float) -> None:
        if moment > self.now:
            self.wait(moment - self.now)

    def tap(self, button: Button, hold: float = 0.06, then: float = 0.04) -> Self:
        """Make a press of its own. After a hold, wait until the release has counted."""
        self._not_before(self._pace.may_close(button))
        self._pace.note(button, True, self.now)
        self.box.contact(button, True)
        self.wait(hold)
        self._pace.note(button, False, self.now)
        self.box.contact(button, False)
        return self.wait(max(then, REBOUND + LATE + 0.001) if hold >= HOLD else then)

    def dial(self, clicks: int) -> Self:
        for _ in range(abs(clicks)):
            self._not_before(self._pace.may_click)
            self._pace.note_click(self.now)
            self.box.click(1 if clicks > 0 else -1)
            self.wait(0.03)
        return self

    @property
    def status(self) -> dict[str, Any]:
        return status_of(self.daemon.table, self.now)

    @property
    def text(self) -> str:
        """What the OLED says."""
        return self.daemon.frame.page.text
