"""Ask a running device what it is doing, over a local socket.

The socket's name derives from the state folder, so holding it also keeps a second program off
the same games. It is not a file: the folder may be read-only, and a killed program leaves nothing.
"""

import logging
import socket
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

import msgspec

from companion.errors import Mistake

ABSTRACT_NAMES = sys.platform == "linux"  # elsewhere, a port on the loopback interface
STATUS, LINK = b"?", b"+"  # what a client says first
OpenLink = Callable[[socket.socket], None]


def endpoint(folder: Path) -> tuple[socket.socket, Any, bytes]:
    """A new socket, its address, and the greeting that tells us from a stranger on that port."""
    path = bytes(folder.resolve())
    name = f"balloon-companion-{zlib.crc32(path):08x}{zlib.adler32(path):08x}".encode()
    if ABSTRACT_NAMES:
        return socket.socket(socket.AF_UNIX), b"\0" + name, name
    return socket.socket(), ("127.0.0.1", 20_000 + zlib.crc32(path) % 12_000), name


def ask_status(folder: Path) -> dict[str, Any] | None:
    """Return the status of the device that runs on this folder, or None if there is none."""
    client, address, greeting = endpoint(folder)
    with client, suppress(OSError, msgspec.MsgspecError):
        client.settimeout(5)
        client.connect(address)
        client.sendall(STATUS)
        with client.makefile("rb") as stream:
            if stream.read(len(greeting)) == greeting:
                return msgspec.json.decode(stream.read(1 << 20), type=dict[str, Any])
    return None


def _encoded(status: Callable[[], object]) -> bytes:
    """A bug in a game's summary must not silence the socket for good."""
    try:
        return msgspec.json.encode(status())
    except Exception:
        logging.getLogger(__name__).exception("a bug in the status")
        return msgspec.json.encode(
            {"screen": "error", "seconds_left": None, "locked": [], "faults": [], "game": None}
        )


class StatusServer:
    """It tells anyone the status, and hands a client that wants more to `link`."""

    def __init__(self, folder: Path) -> None:
        self._socket, address, self._greeting = endpoint(folder)
        try:
            if not ABSTRACT_NAMES and sys.platform != "win32":  # there it would allow two owners
                self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            self._socket.bind(address)
            self._socket.listen()
        except OSError as error:
            self._socket.close()
            raise Mistake(
                f"another Balloon Companion is already running on {folder}; "
                "stop it, or use another --state-dir"
            ) from error

    def serve(self, status: Callable[[], object], link: OpenLink = socket.socket.close) -> None:
        Thread(target=self._answer, args=(status, link), name="status", daemon=True).start()

    def _answer(self, status: Callable[[], object], link: OpenLink) -> None:
        with suppress(OSError):  # closed
            while True:
                client, _ = self._socket.accept()
                with client, suppress(OSError):
                    client.settimeout(1)
                    client.sendall(self._greeting)
                    if client.recv(1) == LINK:
                        Thread(target=link, args=(client.dup(),), name="link", daemon=True).start()
                    else:
                        client.sendall(_encoded(status))

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)  # ends the wait in accept
        self._socket.close()
