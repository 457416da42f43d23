"""Gets snapshots to the disk, and keeps them while the disk fails."""

from concurrent.futures import Future
from math import inf

from companion.daemon.chores import next_chore_time
from companion.daemon.workers import Worker
from companion.storage.game_store import GameStore
from companion.table.messages import Edit, Save, Snapshot, StoredGame, StoreNews
from companion.table.stats import Player, players_of, states_that_count

RETRY_AFTER = 1.0
HANGS_AFTER = 5.0


_Recalled = tuple[tuple[StoredGame, ...], tuple[Player, ...], int, int]
"""The games, their players, and how many games were left out and lost."""


class Saver:
    """A snapshot holds its whole game, so only each game's newest needs to be written."""

    def __init__(self, store: GameStore, worker: Worker) -> None:
        self._store, self._worker = store, worker
        self._unsaved: dict[int, Snapshot] = {}
        self._unsaved_memory: dict[str, object] = {}
        self._ticket = 0
        self._sent: tuple[int, list[Snapshot], dict[str, object]] = 0, [], {}
        self._job: Future[None] | None = None
        self._job_began = -inf
        self._retry_at = inf
        self._look_at = -inf  # for edits, which every write does too
        self._changing: Future[None] | None = None
        self.fault: str | None = None

    def change(self, edit: Edit) -> Future[None]:
        self._changing = self._worker.submit(lambda: self._store.edit(edit))
        return self._changing

    @property
    def has_edits(self) -> bool:
        return bool(self._store.edits)

    def take_edits(self) -> tuple[StoreNews, ...]:
        """Hand over the new edits once all is saved, since the store applies them as it saves."""
        changing = self._changing and not self._changing.done()
        if self._job or self._behind or changing:
            return ()
        edits, self._store.edits = tuple(self._store.edits), []
        return edits

    def add(self, save: Save) -> None:
        if save.snapshot is not None:
            seed = save.snapshot.match.seed
            self._unsaved.pop(seed, None)  # so that the game on the table is written last
            self._unsaved[seed] = save.snapshot
        if save.memory:
            self._unsaved_memory = self._unsaved_memory | save.memory
        self._ticket = save.ticket

    def collect(self, now: float) -> int | None:
        """Return the ticket that has just reached the disk, if one has."""
        job = self._job
        if job is None:
            return None
        if not job.done():
            if self._behind and now >= self._job_began + HANGS_AFTER:
                self.fault = self.fault or f"{self._store.path} does not answer"
            return None
        self._job = None
        if job.exception() is not None:
            self.fault, self._retry_at = f"{self._store.path}: {job.exception()}", now + RETRY_AFTER
            return None
        self.fault, self._retry_at = None, inf
        ticket, snapshots, memory = self._sent
        if memory is self._unsaved_memory:
            self._unsaved_memory = {}
        for snapshot in snapshots:
            if self._unsaved.get(snapshot.match.seed) is snapshot:
                del self._unsaved[snapshot.match.seed]
        return ticket if snapshots or memory else None

    @property
    def _behind(self) -> bool:
        return bool(self._unsaved or self._unsaved_memory)

    @property
    def wake_at(self) -> float:
        if self._job:  # its end rings the bell
            return self._job_began + HANGS_AFTER if self._behind and not self.fault else inf
        if self.fault:
            return self._retry_at
        return -inf if self._behind else self._look_at

    def tend(self, now: float) -> None:
        if self._job is None and now >= self.wake_at:
            self._job, self._job_began = self._send(), now
            self._look_at = next_chore_time(now + 1)

    def _send(self) -> Future[None]:
        snapshots, memory = list(self._unsaved.values()), self._unsaved_memory
        self._sent = self._ticket, snapshots, memory
        return self._worker.submit(lambda: self._store.save(snapshots, memory))

    def recall(self, count: int) -> Future[_Recalled]:
        def read() -> _Recalled:
            games, left_out, lost = self._store.recall(count)
            players = players_of(states_that_count(game.match for game in games))
            return games, tuple(players), left_out, lost

        return self._worker.submit(read)

    def finish(self) -> tuple[Future[None] | None, Future[None]]:
        """Begin the last write, and then the closing of the file."""
        return self._send() if self._behind else None, self._worker.submit(self._store.close)
