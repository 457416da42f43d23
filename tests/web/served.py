"""`companion web` on the loopback interface, and plain clients for it.

`.ci/wheel` copies this file out of the checkout, so it imports nothing from `tests`.
"""

import http.client
import json
import os
import re
import secrets
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress

from websockets.sync.client import connect

from companion.daemon.link import Link
from companion.daemon.status import StatusServer
from companion.web.guard import COOKIE

COMPANION = (sys.executable, "-m", "companion")


def until(condition, meanwhile=lambda: None, patience=30):
    """Waits for a thing to happen, and makes no claim on how long it takes."""
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen"
        meanwhile()
        time.sleep(0.01)
    return result


class Server:
    """A process that serves the pages: `companion web`, or `companion play --web`."""

    def __init__(self, folder, *command, port=0):
        self._command = [*COMPANION, *command, "--state-dir", folder, "--host", "127.0.0.1"]
        self.port = port
        self.start()

    def start(self):
        command = [*self._command, "--port", str(self.port)]
        screens = "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"
        env = {name: value for name, value in os.environ.items() if name not in screens}
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env)
        self.port = int(re.search(r":(\d+)/", self.process.stdout.readline())[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def has_a_box(self):
        """None while the server itself does not answer."""
        with suppress(OSError):
            return self.fetch("/api/table")[0] == 200

    def fetch(self, path, method="GET", body=None, token=None, **headers):
        """Returns the status and the body."""
        headers |= {"Cookie": f"{COOKIE}={token}"} if token else {}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, response.read()


class Page:
    """A page's socket, without the page."""

    def __init__(self, server, page, token=None, **options):
        self.token, self.told, self.replies, self._sent = (
            token or secrets.token_urlsafe(32),
            {},
            {},
            0,
        )
        cookie = {"Cookie": f"{COOKIE}={self.token}"}
        address = f"ws://127.0.0.1:{server.port}/socket/{page}"
        self._closing = ExitStack()
        self.socket = self._closing.enter_context(
            connect(address, additional_headers=cookie, proxy=None, close_timeout=0.1, **options)
        )

    def close(self):
        self._closing.close()

    def hear(self):
        """Take in what has come so far, and return the latest view."""
        while True:
            try:
                message = json.loads(self.socket.recv(0))
            except TimeoutError:
                return self.told
            self.told = message if "table" in message else self.told
            self.replies |= {each["number"]: each["error"] for each in message.get("replies", ())}

    def send(self, meanwhile=lambda: None, **command):
        """Returns why it was refused, or None."""
        self._sent += 1
        self.socket.send(json.dumps({"number": self._sent, "command": command}))
        until(lambda: self.hear() is not None and self._sent in self.replies, meanwhile)
        return self.replies[self._sent]


class Served:
    """A game night on virtual time, with a real server attached to it."""

    def __init__(self, night):
        self.night = night
        self._status = StatusServer(night.folder)
        self._status.serve(lambda: night.status, self._link)
        self.server = Server(night.folder, "web")
        self.until(self.server.has_a_box)

    def _link(self, peer):
        Link(peer, self.night.daemon, self.night.folder, lambda: self.night.now, None).serve()

    def until(self, condition):
        return until(condition, self.night.turn)

    def let_in(self, seat):
        """Returns the page of a phone at this seat, or with 0 the host's."""
        page = Page(self.server, "phone" if seat else "host")
        assert page.send(self.night.turn, do="ask", seat=seat) is None
        self.night.wait(1).press(seat or "ok").wait(1)
        self.until(lambda: (page.hear()["you"] or {}).get("seat") == seat)
        return page

    def close(self):
        self.server.close()
        self._status.close()
