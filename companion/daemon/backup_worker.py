"""Has the database checked, copied and repaired, on a worker that no score waits for."""

import logging
from concurrent.futures import Future
from math import inf

from companion.daemon.workers import Worker
from companion.storage.game_store import GameStore
from companion.table.messages import Snapshot

RETRY_AFTER = 30.0
REPORT_REPAIR_FOR = 20.0


class BackupWorker:
    def __init__(self, store: GameStore, worker: Worker) -> None:
        self._store, self._worker = store, worker
        self._job: Future[Snapshot | None] | None = None
        self._retry_at = inf
        self._complaint = ""
        self._repairs, self._repaired_at = 0, -inf

    def repaired(self, now: float) -> bool:
        """Whether a repair ended lately. It stays true for a while, so that the players see it."""
        return now < self._repaired_at + REPORT_REPAIR_FOR

    @property
    def repairing(self) -> bool:
        return self._store.repairing

    def losses(self, now: float) -> str:
        """Say what such a repair could not bring back."""
        return self._store.losses if self.repaired(now) else ""

    def wake_at(self, now: float) -> float:
        reported = self._repaired_at + REPORT_REPAIR_FOR if self.repaired(now) else inf
        return min(self._retry_at, reported)

    def tend(self, now: float) -> None:
        if self._job is None and (self._store.care_due or now >= self._retry_at):
            self._job, self._retry_at = self._worker.submit(self._look_after), inf

    def _look_after(self) -> Snapshot | None:
        self._store.look_after()
        return self._store.latest() if self._store.repairs > self._repairs else None

    def collect(self, now: float) -> Snapshot | None:
        """Take in a finished job, and return the latest game if it was a repair."""
        job = self._job
        if job is None or not job.done():
            return None
        self._job, complaint = None, str(job.exception() or "")
        if complaint not in ("", self._complaint):
            logging.getLogger(__name__).warning("cannot copy or repair the games: %s", complaint)
        self._complaint = complaint
        if job.exception() is not None:
            self._retry_at = now + RETRY_AFTER
            return None
        if self._store.repairs == self._repairs:
            return None
        self._repairs, self._repaired_at = self._store.repairs, now
        return job.result()
