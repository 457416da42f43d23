"""Who is calling, and whether a foreign site has put them up to it."""

import re
import secrets
import socket
from hashlib import sha256
from ipaddress import IPv4Address, IPv6Address, ip_address

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

COOKIE = "balloon-companion"
HEADERS = [
    ("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'; base-uri 'none'"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Cache-Control", "no-cache"),
]
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?))\.?(?::\d+)?")
_YEAR = 365 * 86_400


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(text)
    except ValueError:
        return None


def _objection(headers: Headers) -> str | None:
    """A foreign name could have been pointed at this machine, to read its answers."""
    host, own = headers.get("host", "").lower(), socket.gethostname().lower()
    names = "localhost", own, own.partition(".")[0] + ".local"
    parts = _HOST.fullmatch(host)
    if not parts or not (parts[2] in names or _address(parts[1] or parts[2])):
        return f"Use the box's address, or the name {names[-1]}."
    if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
        return "Another site cannot use the box."
    return None


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        objection = _objection(Headers(scope=scope))
        if objection is None:
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(objection, 403)(scope, receive, send)


def key_of(caller: HTTPConnection) -> str | None:
    """The box hears and stores only this hash, so its database and backups hold no token."""
    token = caller.cookies.get(COOKIE, "")
    return sha256(token.encode()).hexdigest() if _TOKEN.fullmatch(token) else None


def with_token(response: Response, caller: HTTPConnection) -> Response:
    """A token is worth nothing until a press on the box grants something to it."""
    token = caller.cookies[COOKIE] if key_of(caller) else secrets.token_urlsafe(32)
    response.set_cookie(COOKIE, token, max_age=_YEAR, httponly=True, samesite="lax")
    return response


def address_of(caller: HTTPConnection) -> str:
    return caller.client.host if caller.client else ""


def is_this_computer(caller: HTTPConnection) -> bool:
    address = _address(address_of(caller))
    own = caller.scope["server"][0]  # the address that it called
    return address is not None and (address.is_loopback or str(address) == own)
