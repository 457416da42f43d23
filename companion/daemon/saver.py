"""Gets snapshots to the disk, and keeps them while the disk fails."""

from math import inf

from companion.daemon.workers import Job, Worker
from companion.games.stats import Player, players_of
from companion.storage.log import MoveLog
from companion.table.messages import Save, Snapshot, StoredGame

RETRY_AFTER = 1.0
HANGS_AFTER = 5.0
REPORT_DAMAGE_FOR = 20.0


class Saver:
    """A snapshot holds its whole game, so only each game's newest needs to be written."""

    def __init__(self, log: MoveLog, worker: Worker, now: float) -> None:
        self._log, self._worker = log, worker
        self._unsaved: dict[int, Snapshot] = {}
        self._unsaved_memory: dict[str, object] = {}
        self._ticket = 0
        self._sent: tuple[int, list[Snapshot], dict[str, object]] = 0, [], {}
        self._job: Job | None = worker.submit(log.check)
        self._job_began = now
        self._retry_at = inf
        self._repairs, self._repaired_at = 0, -inf
        self.fault: str | None = None

    def damage(self, now: float) -> str | None:
        """For a while after a damaged file was set aside, so that the table hears of it."""
        if self._log.repairs > self._repairs:
            self._repairs, self._repaired_at = self._log.repairs, now
        return "was damaged" if now - self._repaired_at < REPORT_DAMAGE_FOR else None

    def add(self, save: Save) -> None:
        if save.snapshot is not None:
            seed = save.snapshot.match.seed
            self._unsaved.pop(seed, None)  # so that the game on the table is written last
            self._unsaved[seed] = save.snapshot
        if save.memory:
            self._unsaved_memory = self._unsaved_memory | save.memory
        self._ticket = save.ticket

    def collect(self, now: float) -> int | None:
        """The ticket that has just reached the disk, if one has."""
        job = self._job
        if job is None:
            return None
        if not job.done.is_set():
            if now - self._job_began > HANGS_AFTER:
                self.fault = self.fault or f"{self._log.path} does not answer"
            return None
        self._job = None
        if job.error is not None:
            self.fault, self._retry_at = f"{self._log.path}: {job.error}", now + RETRY_AFTER
            return None
        self.fault, self._retry_at = None, inf
        ticket, snapshots, memory = self._sent
        if memory is self._unsaved_memory:
            self._unsaved_memory = {}
        for snapshot in snapshots:
            if self._unsaved.get(snapshot.match.seed) is snapshot:
                del self._unsaved[snapshot.match.seed]
        return ticket

    @property
    def _behind(self) -> bool:
        return bool(self._unsaved or self._unsaved_memory)

    def tend(self, now: float) -> None:
        if self._job is None and (now >= self._retry_at if self.fault else self._behind):
            self._job, self._job_began = self._send(), now

    def _send(self) -> Job:
        snapshots, memory = list(self._unsaved.values()), self._unsaved_memory
        self._sent = self._ticket, snapshots, memory
        return self._worker.submit(lambda: self._log.save(snapshots, memory))

    def recall(self, count: int) -> Job:
        """Its result is the games, and their players."""

        def read() -> tuple[tuple[StoredGame, ...], tuple[Player, ...]]:
            games = self._log.recall(count)
            return games, tuple(players_of(game.match for game in games))

        return self._worker.submit(read)

    def finish(self) -> tuple[Job | None, Job]:
        """Begin the last write, and then the closing of the file."""
        return self._send() if self._behind else None, self._worker.submit(self._log.close)
