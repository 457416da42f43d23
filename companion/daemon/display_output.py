"""Gets pages to the OLED, which takes 23 ms a picture, without anyone waiting for it."""

from concurrent.futures import Future
from math import inf

from companion.daemon.chores import next_chore_time
from companion.daemon.workers import Worker
from companion.table.page import Page
from companion.typesetting.picture import draw
from hardware.errors import HardwareError
from hardware.parts import Display, Glow

FIRST_REFRESH = 1.05  # just over the sand's second, whose new digit then serves as the refresh


class DisplayOutput:
    def __init__(self, display: Display, worker: Worker) -> None:
        self._display, self._worker = display, worker
        self._job: Future[None] | None = None
        self._sent: tuple[Page, Glow] | None = None
        self._refresh_at = -inf
        self.fault: str | None = None

    @property
    def wake_at(self) -> float:
        return inf if self._job else self._refresh_at

    def collect(self) -> None:
        """Raises what went wrong in drawing, unless it was the panel."""
        job = self._job
        if job is not None and job.done():
            self._job = None
            try:
                job.result()
                self.fault = None
            except HardwareError as error:
                self.fault = str(error)

    def tend(self, page: Page, glow: Glow, now: float) -> None:
        """Pages that come while one is being sent are skipped, but for the newest."""
        new = (page, glow) != self._sent
        if self._job is None and (new or now >= self._refresh_at):
            self._job, self._sent = self._send(page, glow), (page, glow)
            self._refresh_at = now + FIRST_REFRESH if new else next_chore_time(now)

    def _send(self, page: Page, glow: Glow) -> Future[None]:
        return self._worker.submit(lambda: self._display.show(draw(page), glow))

    def finish(self) -> Future[None]:
        self._send(Page(), Glow.OFF)
        return self._worker.submit(self._display.close)
