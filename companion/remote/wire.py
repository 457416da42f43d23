"""The messages between a browser, `companion web` and the box. On the link, each is a JSON line."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Raw, Struct

Seat = Annotated[int, Meta(ge=1, le=8)]
LONGEST_LINE = 1 << 20


class _Message(Struct, frozen=True, tag_field="do", tag=str.lower):
    pass


class Ask(_Message, frozen=True):
    seat: Annotated[int, Meta(ge=0, le=8)]  # or HOST
    name: str | None = None  # who is asking, or "" for no name; by default whoever sits there


class Leave(_Message, frozen=True):
    """Give up the seat or the host's page, or the request for it."""

    host: bool = False


class Name(_Message, frozen=True):
    """Give this phone's person a name, or correct the one that they have."""

    name: str


class Earlier(_Message, frozen=True):
    """The answer to whether that name is to be corrected in the earlier games too."""

    correct: bool


class Act(_Message, frozen=True):
    name: str  # one of those that the screen offers
    stamp: str  # of the view that the player saw


class Correct(_Message, frozen=True):
    """The person at this seat stays, under another name."""

    seat: Seat
    name: str


class Reseat(_Message, frozen=True):
    """Somebody else takes this seat."""

    seat: Seat
    name: str


class Swap(_Message, frozen=True):
    seats: tuple[Seat, Seat]


class Unseat(_Message, frozen=True):
    """Sign this seat's phone out."""

    seat: Seat


class Set(_Message, frozen=True):
    key: str
    value: bool | int | float | str


class Reset(_Message, frozen=True):
    pass


class Amend(_Message, frozen=True):
    move: dict[str, Any]
    stamp: str


class Uploaded(_Message, frozen=True):
    """The server has stored or removed an upload."""

    folder: str
    name: str


HostCommand = Correct | Reseat | Swap | Unseat | Set | Reset | Amend
Command = Ask | Leave | Name | Earlier | Act | HostCommand


class Hand(_Message, frozen=True):
    """On the simulated box. `what` is a button's name, the dial's direction, or a key."""

    does: Literal["down", "up", "turn", "type"]
    what: Annotated[str, Meta(min_length=1, max_length=10)]


class Address(_Message, frozen=True):
    address: str
    code: tuple[str, ...]


class Present(_Message, frozen=True):
    phones: frozenset[str]  # by key


class Order(_Message, frozen=True):
    number: int
    key: str
    command: Command | Uploaded


class Watch(_Message, frozen=True):
    """Whether anybody has the simulated box open."""

    watched: bool


ToBox = Address | Present | Order | Watch | Hand


class Welcome(_Message, frozen=True):
    simulated: bool


class Refusal(_Message, frozen=True):
    cause: str


class Own(Struct, frozen=True):
    """What one browser is told beyond the public view."""

    granted: int | None  # its seat, or HOST
    view: Raw


class Views(_Message, frozen=True):
    public: Raw
    phones: dict[str, Own]  # by key
    hosts: dict[str, Own]


class Reply(_Message, frozen=True):
    number: int
    error: str | None


class Face(_Message, frozen=True):
    looks: Raw


FromBox = Welcome | Refusal | Views | Reply | Face
