"""The names that the box answers to, and the policy that it gives its pages."""

import asyncio
import socket

import pytest
from starlette.responses import Response

from companion.web.guard import Guard

POLICY = "default-src 'self'; frame-ancestors 'none'; base-uri 'none'"


@pytest.fixture(autouse=True)
def named_pi(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Pi")


def answer_to(host):
    """Returns the status and the policy."""
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "headers": [(b"host", host.encode("latin-1"))]}
    asyncio.run(Guard(Response())(scope, None, send))
    return sent[0]["status"], dict(sent[0]["headers"]).get(b"content-security-policy", b"").decode()


@pytest.mark.parametrize(
    "host",
    [
        "pi",
        "pi.local",
        "pi.lan",
        "PI.LAN:8080",
        "pi.lan.",
        "pi.home",
        "pi.home.arpa",
        "pi.localdomain",
        "pi.internal",
        "pi.fritz.box",
        "pi.speedport.ip",
        "pi-2.local",
        "pi-13.fritz.box",
    ],
)
def test_a_name_from_a_home_router_is_served(host):
    assert answer_to(host)[0] == 200


@pytest.mark.parametrize(
    "host",
    [
        "pi.evil.com",
        "pi.box",
        "evil.lan",
        "pi.lan.evil.com",
        "pi.evil.lan",
        "evil.pi.lan",
        "pie.lan",
        "api.lan",
        "pi-x.lan",
        "pi.arpa",
        "pi.evilfritz.box",
        "pi-2.com",
        "fritz.box",
        ".lan",
        "[abc]",
    ],
)
def test_a_foreign_name_is_refused(host):
    assert answer_to(host)[0] == 403


@pytest.mark.parametrize(
    ("host", "source"),
    [("192.168.1.5:8080",) * 2, ("PI.lan", "pi.lan"), ("[fe80::1]:8080", "*:8080")],
)
def test_the_policy_names_the_websocket(host, source):
    assert answer_to(host) == (200, f"{POLICY}; connect-src 'self' ws://{source}")


@pytest.mark.parametrize("tail", ["; script-src *", " *", ":80 evil.com", ",x", "\n", ":8\xb2"])
def test_a_host_header_adds_nothing_to_the_policy(tail):
    assert answer_to(f"pi.lan{tail}") == (403, "")
