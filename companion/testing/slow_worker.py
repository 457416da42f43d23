"""A worker that a test can hold up, as a slow card or a slow processor would."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from companion.daemon.workers import run_job

T = TypeVar("T")


class SlowWorker:
    def __init__(self) -> None:
        self.slow = False
        """While this is set, jobs wait for `finish`."""
        self.wake: Callable[[], None] = lambda: None
        self._waiting: list[tuple[Future[Any], Callable[[], object]]] = []

    def submit(self, work: Callable[[], T]) -> Future[T]:
        job: Future[T] = Future()
        self._waiting.append((job, work))
        if not self.slow:
            self.finish()
        return job

    def finish(self) -> None:
        while self._waiting:
            run_job(*self._waiting.pop(0))
            self.wake()
