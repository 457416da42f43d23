"""Connections that say nothing, or too little."""

import socket
import sys
from contextlib import ExitStack

import pytest

from companion.web import limits
from companion.web.guard import COOKIE
from tests.web import served as serving
from tests.web.served import Page, until

WHOLE = b"HEAD /tv HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.fixture
def serve_with(serve, monkeypatch):
    """Starts a server with other limits."""

    def start(**values):
        code = f"from companion.web import limits; vars(limits).update({values}); "
        code += "from companion.__main__ import start; start()"
        monkeypatch.setattr(serving, "COMPANION", (sys.executable, "-c", code))
        return serve()

    return start


def call(served):
    return socket.create_connection(("127.0.0.1", served.server.port), timeout=0.01)


def is_closed(connection, dribble=b""):
    try:
        connection.sendall(dribble)
        return not connection.recv(65536)
    except TimeoutError:
        return False
    except ConnectionError:
        return True


@pytest.mark.parametrize(
    ("opening", "dribble"),
    [
        (b"", b""),
        (b"GET /", b"a"),
        (WHOLE + b"GET /", b"a"),
        (b"POST /api/import HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999\r\n\r\n", b"a"),
    ],
    ids=["silence", "headers", "a second request", "a refused body"],
)
def test_a_connection_without_a_request_is_closed_and_a_page_stays(serve_with, opening, dribble):
    served = serve_with(REQUEST_SECONDS=0.5)
    page = Page(served.server, "tv")
    with call(served) as connection:
        connection.sendall(opening)
        until(lambda: is_closed(connection, dribble))
    assert page.send(do="reset") == "This page cannot do that."


def test_silent_connections_make_room_at_once(serve_with):
    served = serve_with(REQUEST_SECONDS=600)
    page, address = Page(served.server, "tv"), ("127.0.0.1", served.server.port)
    with ExitStack() as silent:
        for _ in range(limits.CONNECTIONS):
            silent.enter_context(socket.create_connection(address))
        assert served.server.fetch("/tv")[0] == 200
    assert page.send(do="reset") == "This page cannot do that."


def test_an_upload_may_outlast_the_deadline_but_not_stall(serve_with):
    served = serve_with(REQUEST_SECONDS=0.5, UPLOAD_PAUSE_SECONDS=1)
    half = {"Content-Length": "2", "Cookie": f"{COOKIE}={served.let_in(0).token}"}
    answer = served.server.fetch("/api/import", "POST", b"x", **half)
    assert answer == (408, b"The connection was lost. Try again.")
