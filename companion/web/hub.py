"""The open pages: each is sent its own whole view whenever that changes, and may send commands."""

import asyncio
import time
from collections import deque
from contextlib import suppress

import msgspec
from msgspec import Raw, Struct
from starlette.websockets import WebSocket, WebSocketDisconnect

from companion.remote import wire
from companion.web import limits
from companion.web.box_link import BoxLink
from companion.web.guard import address_of, is_this_computer, key_of

PAGES = ("tv", "phone", "host", "box")
BEAT = 0.4  # a page that hears nothing for three of these takes its connection for dead
AWAY_AFTER = 1800.0  # a phone that is locked for a round or two still counts as at the table
_STALLED_AFTER = 10.0
_REFUSED = 1008


class _Sent(Struct, frozen=True):
    number: int
    command: wire.Command | wire.Hand


class _Visitor:
    def __init__(self, socket: WebSocket, page: str) -> None:
        self.socket, self.page = socket, page
        self.key, self.address = key_of(socket), address_of(socket)
        self.news = asyncio.Event()
        self.replies: deque[dict[str, object]] = deque(maxlen=limits.MESSAGES_A_SECOND)


class Hub:
    def __init__(self, link: BoxLink) -> None:
        self._link, link.on_news = link, self.spread
        self._visitors: set[_Visitor] = set()
        self._heard: dict[str, float] = {}  # when each phone that the box knows was last connected
        self._asks: dict[str, limits.Allowance] = {}

    def spread(self) -> None:
        """Wake the pages, and tell the box who is here. Call it on news and every few seconds."""
        for visitor in self._visitors:
            visitor.news.set()
        self._link.keep_told(wire.Watch(any(each.page == "box" for each in self._visitors)))
        if views := self._link.views:
            now = time.monotonic()
            self._heard |= {v.key: now for v in self._visitors if v.page == "phone" and v.key}
            self._heard = {key: at for key, at in self._heard.items() if key in views.phones}
            lately = (key for key, at in self._heard.items() if now - at < AWAY_AFTER)
            self._link.keep_told(wire.Present(frozenset(lately)))

    def _own(self, visitor: _Visitor) -> wire.Own | None:
        views = self._link.views
        owns = {"phone": views.phones, "host": views.hosts}.get(visitor.page, {}) if views else {}
        return owns.get(visitor.key or "")

    def _view(self, visitor: _Visitor) -> dict[str, object]:
        views, own = self._link.views, self._own(visitor)
        view: dict[str, object] = {"table": views and views.public, "you": own and own.view}
        if visitor.page == "box" and self._link.simulated:
            view["face"] = Raw(self._link.face)
        return view

    def _objection(self, visitor: _Visitor) -> str | None:
        if visitor.page not in PAGES or (
            visitor.page == "box" and not is_this_computer(visitor.socket)
        ):
            return "There is no such page."
        neighbours = sum(each.address == visitor.address for each in self._visitors)
        if len(self._visitors) >= limits.PAGES or neighbours >= limits.PAGES_FROM_ONE_ADDRESS:
            return "Too many pages are open. Close some."
        return None

    async def serve(self, socket: WebSocket) -> None:
        visitor = _Visitor(socket, socket.path_params["page"])
        await socket.accept()
        if objection := self._objection(visitor):
            await socket.close(_REFUSED, objection)
            return
        self._visitors.add(visitor)
        self.spread()
        tasks = asyncio.create_task(self._tell(visitor)), asyncio.create_task(self._hear(visitor))
        try:
            for done in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
                with suppress(WebSocketDisconnect, TimeoutError, RuntimeError):
                    done.result()
        finally:
            for task in tasks:
                task.cancel()
            self._visitors.remove(visitor)
            self.spread()

    async def _tell(self, visitor: _Visitor) -> None:
        """A slow page skips to the newest view, so nothing piles up behind it."""
        told, spoke = None, 0.0
        while True:
            visitor.news.clear()
            message: dict[str, object] = {}
            if (view := self._view(visitor)) != told:
                told = view
                message = view | {"age": round(time.monotonic() - self._link.told_at, 3)}
            if visitor.replies:
                message["replies"] = list(visitor.replies)
                visitor.replies.clear()
            if message or time.monotonic() >= spoke + BEAT:
                async with asyncio.timeout(_STALLED_AFTER):
                    await visitor.socket.send_text(msgspec.json.encode(message).decode())
                spoke = time.monotonic()
            with suppress(TimeoutError):
                async with asyncio.timeout(spoke + BEAT - time.monotonic()):
                    await visitor.news.wait()

    async def _hear(self, visitor: _Visitor) -> None:
        allowance = limits.Allowance(limits.MESSAGES_A_SECOND, 1)
        while (received := await visitor.socket.receive())["type"] == "websocket.receive":
            if not allowance.take():
                return await visitor.socket.close(_REFUSED, "Too many messages.")
            try:
                sent = msgspec.json.decode(received.get("text") or "", type=_Sent)
            except (msgspec.MsgspecError, RecursionError):
                return await visitor.socket.close(_REFUSED, "That is no command.")
            error = await self._pass_on(visitor, sent.command)
            visitor.replies.append({"number": sent.number, "error": error})
            visitor.news.set()
        return None

    async def _pass_on(self, visitor: _Visitor, command: wire.Command | wire.Hand) -> str | None:
        """The box checks each command itself. This only spares it those that cannot succeed."""
        if isinstance(command, wire.Hand) and visitor.page == "box":
            self._link.send(command)
            return None
        if isinstance(command, wire.Hand) or visitor.page not in ("phone", "host"):
            return "This page cannot do that."
        if visitor.key is None:
            return "Allow cookies for this page, and load it again."
        if not isinstance(command, wire.Ask):
            if self._link.views and self._own(visitor) is None:
                return "The box has not let you in."
        elif not self._may_ask(visitor.address):
            return "Too many requests. Wait a minute."
        return await self._link.order(visitor.key, command)

    def _may_ask(self, address: str) -> bool:
        self._asks = {each: left for each, left in self._asks.items() if not left.unused}
        return self._asks.setdefault(address, limits.Allowance(limits.ASKS_A_MINUTE, 60)).take()
