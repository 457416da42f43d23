"""The box's end of the link to `companion web`.

It has threads of its own. The loop only takes their commands and wakes them, so neither a stalled
server nor a dead one can delay it.
"""

import logging
import socket
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Event, Lock, Thread
from typing import Protocol

import msgspec

from companion.daemon.loop import Daemon
from companion.daemon.trust import is_trusted
from companion.errors import Mistake
from companion.remote import commands, wire
from companion.remote.views import views_of
from companion.storage.uploads import read_uploads
from companion.table.core import Action, Table

_ORDER_GAP = 0.005  # so that no flood of commands can keep the loop from the buttons
_FACE_GAP = 0.015
_log = logging.getLogger(__name__)
_one_server = Lock()


class Simulated(Protocol):
    """A box on mock pins, as the page /box works it."""

    def hand(self, hand: wire.Hand) -> None: ...

    def let_go(self) -> None: ...

    def looks(self) -> object:
        """Make the contacts that are due, and return what there is to see."""


class Link:
    def __init__(
        self,
        peer: socket.socket,
        daemon: Daemon,
        folder: Path,
        clock: Callable[[], float],
        simulated: Simulated | None,
    ) -> None:
        self._peer, self._daemon, self._folder = peer, daemon, folder
        self._clock, self._simulated = clock, simulated
        self._replies: deque[wire.Reply] = deque()
        self._seen: Table | None = None
        self._news, self._watched, self._sending = Event(), Event(), Lock()
        self._open = True

    def serve(self) -> None:
        """Check the server's right to attach, and then attend to it until it goes away."""
        with self._peer, suppress(OSError), self._peer.makefile("rb") as lines:
            if not is_trusted(self._peer, lines.readline(100).strip(), self._folder):
                cure = "run it as the box's own user, or as a member of that user's group"
                self._send(wire.Refusal(f"the box does not trust this user; {cure}"))
            elif not _one_server.acquire(timeout=2):
                self._send(wire.Refusal("another `companion web` serves this box; stop it first"))
            else:
                try:
                    self._peer.settimeout(None)
                    self._attend(partial(lines.readline, wire.LONGEST_LINE))
                finally:
                    self._close()
                    _one_server.release()

    def _attend(self, read_line: Callable[[], bytes]) -> None:
        self._send(wire.Welcome(self._simulated is not None))
        self._daemon.after_turn = self._notice
        Thread(target=self._tell, name="views", daemon=True).start()
        if self._simulated:
            Thread(target=self._show, args=(self._simulated,), name="face", daemon=True).start()
        decoder = msgspec.json.Decoder(wire.ToBox)
        for line in iter(read_line, b""):
            try:
                self._take(decoder.decode(line))
            except msgspec.MsgspecError as error:
                self._send(wire.Refusal(f"the box is of another version ({error}); restart both"))
                return

    def _close(self) -> None:
        self._open, self._daemon.after_turn = False, None
        self._daemon.submit(commands.detached)
        self._news.set()
        self._watched.set()
        with suppress(OSError):
            self._peer.shutdown(socket.SHUT_RDWR)  # which ends a send that is stuck

    def _take(self, message: wire.ToBox) -> None:
        match message:
            case wire.Address():
                self._daemon.submit(partial(commands.attached, address=message))
            case wire.Present(seats):
                self._daemon.submit(partial(commands.with_phones, seats=seats))
            case wire.Order(number, key, command):
                self._daemon.submit(partial(self._answered, number, self._action(key, command)))
                time.sleep(_ORDER_GAP)
            case wire.Watch(watched):
                (self._watched.set if watched else self._watched.clear)()
            case wire.Hand() if self._simulated:
                self._simulated.hand(message)

    def _action(self, key: str, command: wire.Command | wire.Uploaded) -> Action:
        if isinstance(command, wire.Uploaded):  # the files are read here, and not by the loop
            uploads = read_uploads(self._folder)
            return partial(commands.with_upload, key=key, upload=command, uploads=uploads)
        return partial(commands.apply_command, key=key, command=command)

    def _answered(self, number: int, act: Action, table: Table) -> Table:
        """Runs on the loop's thread, inside `step`."""
        try:
            table, error = act(table), None
        except Mistake as mistake:
            error = str(mistake)
        self._replies.append(wire.Reply(number, error))
        return table

    def _notice(self) -> None:
        if self._daemon.table is not self._seen:
            self._seen = self._daemon.table
            self._news.set()

    def _send(self, message: wire.FromBox) -> None:
        with self._sending:
            self._peer.sendall(msgspec.json.encode(message) + b"\n")

    def _tell(self) -> None:
        """Only the newest table is told, so nothing piles up behind a slow reader."""
        told, failing = None, False
        with suppress(OSError):
            while self._news.wait() and self._open:
                self._news.clear()
                replies = [self._replies.popleft() for _ in range(len(self._replies))]
                try:
                    views, failing = views_of(self._daemon.table, self._clock()), False
                except Exception:
                    if not failing:
                        _log.exception("a bug in a game's view for the browser")
                    views, failing = None, True
                if views != told:
                    self._send(views or wire.Views(msgspec.Raw(b"null"), {}, {}))
                    told = views
                for reply in replies:
                    self._send(reply)

    def _show(self, simulated: Simulated) -> None:
        with suppress(OSError):
            while self._watched.wait() and self._open:
                shown = b""
                while self._watched.is_set() and self._open:
                    if (looks := msgspec.json.encode(simulated.looks())) != shown:
                        self._send(wire.Face(msgspec.Raw(shown := looks)))
                    time.sleep(_FACE_GAP)
                simulated.let_go()
