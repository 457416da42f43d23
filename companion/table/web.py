"""What the table knows of the browser side, while `companion web` is attached."""

from msgspec import Struct

HOST = 0
"""In the place of a seat's number: the host's page."""


class Request(Struct, frozen=True):
    key: str  # the hash of a browser's token
    seat: int


class Web(Struct, frozen=True):
    address: str  # empty while there is no network
    code: tuple[str, ...] = ()  # the address as a QR code: rows of "#" and " "
    phones: frozenset[int] = frozenset()  # the seats whose phones have been heard from lately
    requests: tuple[Request, ...] = ()  # oldest first
    asking_since: float | None = None  # when the first of them came up on the OLED
