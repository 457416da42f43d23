"""The open pages: each is sent its own whole view whenever that changes, and may send commands."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from itertools import count

import msgspec
from msgspec import Raw, Struct
from starlette.websockets import WebSocket, WebSocketDisconnect

from companion.remote import wire
from companion.table.web import TV
from companion.web import limits
from companion.web.box_link import BoxLink
from companion.web.guard import address_of, is_this_computer, key_of

PAGES = ("tv", "phone", "host", "box")
BEAT = 0.4  # a page that hears nothing for three or more of these takes its connection for dead
AWAY_AFTER = 1800.0  # a phone that is locked for a round or two still counts as at the table
_STALLED_AFTER = 10.0
_REFUSED = 1008
_CANNOT = "This page cannot do that."
_lines = count()


class _Sent(Struct, frozen=True):
    command: wire.Command | wire.Hand | wire.Key | wire.Echo | wire.Touch
    number: int | None = None  # if it wants a reply


class _Visitor:
    def __init__(self, socket: WebSocket, page: str) -> None:
        self.socket, self.page = socket, page
        self.key, self.address = key_of(socket), address_of(socket)
        self.is_local, self.line = is_this_computer(socket), next(_lines)
        self.news = asyncio.Event()
        self.beat: int | None = None  # the box's latest, until it is passed on
        self.orders: set[asyncio.Task[None]] = set()
        self.replies: deque[dict[str, object]] = deque(maxlen=limits.MESSAGES_A_SECOND)

    def reply(self, number: int | None, error: str | None) -> None:
        if number is not None:
            self.replies.append({"number": number, "error": error})
            self.news.set()


class Hub:
    def __init__(self, link: BoxLink) -> None:
        self._link, link.on_news, link.on_beat = link, self.spread, self._pass_on_a_beat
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
            connected = views.phones.keys() & {v.key for v in self._visitors if v.page == "phone"}
            self._heard = {key: at for key, at in self._heard.items() if key in views.phones}
            self._heard |= dict.fromkeys(connected, now)
            lately = (key for key, at in self._heard.items() if now - at < AWAY_AFTER)
            self._link.keep_told(wire.Present(frozenset(lately), frozenset(connected)))

    def _pass_on_a_beat(self, number: int) -> None:
        for visitor in filter(self._is_a_button, self._visitors):
            visitor.beat = number
            visitor.news.set()

    def _is_a_button(self, visitor: _Visitor) -> bool:
        return visitor.page == "phone" and bool((own := self._own(visitor)) and own.granted)

    def _own(self, visitor: _Visitor) -> wire.Own | None:
        if (views := self._link.views) is None:
            return None
        if visitor.page == "tv" and visitor.is_local:
            return views.local_tv
        owns = {"phone": views.phones, "host": views.hosts, "tv": views.tvs}.get(visitor.page, {})
        return owns.get(visitor.key or "")

    def _view(self, visitor: _Visitor) -> dict[str, object]:
        views, own = self._link.views, self._own(visitor)
        view: dict[str, object] = {"table": views and views.public, "you": own and own.view}
        if visitor.page == "box" and self._link.simulated:
            view["face"] = Raw(self._link.face)
        return view

    def _objection(self, visitor: _Visitor) -> str | None:
        if visitor.page not in PAGES or (visitor.page == "box" and not visitor.is_local):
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
            if visitor.page == "phone" and visitor.key:
                self._link.send(wire.FromPhone(visitor.line, visitor.key, None))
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
            if visitor.beat is not None:
                message["beat"], visitor.beat = visitor.beat, None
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
            if isinstance(sent.command, wire.Command):  # a touch must not wait for its reply
                order = asyncio.create_task(self._order(visitor, sent.command, sent.number))
                visitor.orders.add(order)
                order.add_done_callback(visitor.orders.discard)
            else:
                visitor.reply(sent.number, self._relay(visitor, sent.command))
        return None

    def _relay(
        self, visitor: _Visitor, said: wire.Hand | wire.Key | wire.Echo | wire.Touch
    ) -> str | None:
        """Hand the box what it does not answer, if this page may say it."""
        match said:
            case wire.Hand() if visitor.page == "box":
                self._link.send(said)
            case wire.Key() if visitor.page == "tv" and (own := self._own(visitor)) and own.granted:
                self._link.send(wire.FromTv(None if visitor.is_local else visitor.key, said))
            case wire.Echo() | wire.Touch() if self._is_a_button(visitor):
                self._link.send(wire.FromPhone(visitor.line, visitor.key or "", said))
            case _:
                return _CANNOT
        return None

    async def _order(self, visitor: _Visitor, command: wire.Command, number: int | None) -> None:
        visitor.reply(number, await self._pass_on(visitor, command))

    async def _pass_on(self, visitor: _Visitor, command: wire.Command) -> str | None:
        """The box checks each command itself. This only spares it those that cannot succeed."""
        asks_for_the_keys = isinstance(command, wire.Ask) and command.seat == TV
        if visitor.page not in (("tv",) if asks_for_the_keys else ("phone", "host")):
            return _CANNOT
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
