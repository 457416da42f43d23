"""What the table knows of the browser side, while `companion web` is attached."""

from msgspec import Struct

HOST = 0
"""In the place of a seat's number: the host's page."""


class Request(Struct, frozen=True):
    key: str  # the hash of a browser's token
    seat: int
    name: str = ""  # who the phone says it is, if that is news


class Web(Struct, frozen=True):
    address: str  # empty while there is no network
    code: tuple[str, ...] = ()  # the address as a QR code: rows of "#" and " "
    phones: frozenset[str] = frozenset()  # the keys of those that have been heard from lately
    requests: tuple[Request, ...] = ()  # oldest first
    notes: dict[str, str] = {}  # by a phone's key: how the correction of its earlier games stands
    asking_since: float | None = None  # when the first of them came up on the OLED
