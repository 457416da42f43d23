"""Close connections that bring no request. uvicorn would wait for ever, and count them."""

import asyncio
from typing import ClassVar

from uvicorn.protocols.http.h11_impl import H11Protocol

from companion.web import limits


class TimedProtocol(H11Protocol):
    """HTTP with a deadline for each request's headers, which a trickle of bytes does not move."""

    _waiting: ClassVar[dict["TimedProtocol", asyncio.TimerHandle]] = {}  # the longest wait first

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        while self._waiting and len(self.connections) >= limits.CONNECTIONS:
            next(iter(self._waiting))._close_if_idle()
        self._start_waiting()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._start_waiting()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def _start_waiting(self) -> None:
        self._stop_waiting()
        self._waiting[self] = self.loop.call_later(limits.REQUEST_SECONDS, self._close_if_idle)

    def _stop_waiting(self) -> None:
        if timer := self._waiting.pop(self, None):
            timer.cancel()

    def _close_if_idle(self) -> None:
        self._stop_waiting()
        is_answering = self.cycle is not None and not self.cycle.response_complete
        is_a_websocket = self.transport.get_protocol() is not self
        if not is_answering and not is_a_websocket:
            self.connections.discard(self)
            self.transport.close()
