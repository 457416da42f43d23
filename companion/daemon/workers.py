"""Slow work, off the loop's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import Any, Protocol, TypeVar

T = TypeVar("T")


def run_job(job: Future[T], work: Callable[[], T]) -> None:
    try:
        job.set_result(work())
    except Exception as error:  # handed to the loop, which knows what each one means
        job.set_exception(error)


class Worker(Protocol):
    def submit(self, work: Callable[[], T]) -> Future[T]:
        """Jobs run one at a time, in order."""


class ThreadWorker:
    """Runs jobs on a daemon thread. An executor would wait for a hanging disk at the exit."""

    def __init__(self, name: str, wake: Callable[[], None]) -> None:
        self._jobs: SimpleQueue[tuple[Future[Any], Callable[[], object]]] = SimpleQueue()
        self._wake = wake
        Thread(target=self._serve, name=name, daemon=True).start()

    def submit(self, work: Callable[[], T]) -> Future[T]:
        job: Future[T] = Future()
        self._jobs.put((job, work))
        return job

    def _serve(self) -> None:
        while True:
            run_job(*self._jobs.get())
            self._wake()


class InlineWorker:
    """Runs each job at once. It is for virtual time, where nothing is slow."""

    def __init__(self, _name: str, wake: Callable[[], None]) -> None:
        self._wake = wake

    def submit(self, work: Callable[[], T]) -> Future[T]:
        job: Future[T] = Future()
        run_job(job, work)
        self._wake()
        return job


WorkerFactory = Callable[[str, Callable[[], None]], Worker]
"""Makes a worker from its name and a way to wake the loop."""
