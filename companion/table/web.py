"""What the table knows of the browser side, while `companion web` is attached."""

from typing import Literal

from msgspec import Struct

from companion.table.messages import Cue

HOST, TV = 0, -1
"""In the place of a seat's number: the host's page, and a television that takes keys."""

Code = tuple[str, ...]
"""A QR code, as rows of "#" and " "."""
PageKind = Literal["phone", "host", "tv"]


class Request(Struct, frozen=True):
    key: str  # the hash of a browser's token
    seat: int
    name: str = ""  # who the phone says it is, if that is news

    @property
    def page(self) -> PageKind:
        return "host" if self.seat == HOST else "tv" if self.seat == TV else "phone"


class Invitation(Struct, frozen=True):
    """Whoever can show its secret has seen the OLED or a trusted television."""

    secret: str = ""
    codes: dict[str, Code] = {}  # each of the pages' addresses with the secret, likeliest first


class Web(Struct, frozen=True):
    address: str  # empty while there is no network
    code: Code = ()  # of the address alone
    invitation: Invitation = Invitation()
    phones: frozenset[str] = frozenset()  # the keys of those that have been heard from lately
    connected: frozenset[str] = frozenset()  # those of them whose page is open at this moment
    requests: tuple[Request, ...] = ()  # oldest first
    notes: dict[str, str] = {}  # by a phone's key: how the correction of its earlier games stands
    asking_since: float | None = None  # when the first of them came up on the OLED
    sound: tuple[Cue, float] | None = None  # the buzzer's latest, and when
