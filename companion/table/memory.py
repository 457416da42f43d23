"""What the box remembers from one evening to the next, besides the games."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict


class Memory(Struct, frozen=True):
    """Each field is stored under its name: only add to them."""

    changes: dict[str, Any] = {}  # settings made with the dial, such as "ring.brightness"
    roster: tuple[str, ...] = ()  # names spelled with the dial
    seats: dict[int, str] = {}  # who sat there last; "" for a seat that is to have no name
    group: tuple[int, ...] = ()  # the seats that played last
    used_cards: dict[str, tuple[tuple[str, ...], ...]] = {}  # of each deck that a game deals from
    phones: dict[int, str] = {}  # for each seat that has one, the hash of its token
    hosts: tuple[str, ...] = ()  # likewise for the browsers that may use the host's page


def changed_fields(before: Memory, after: Memory) -> dict[str, object]:
    if after is before:
        return {}
    return {key: now for key, now in asdict(after).items() if now != getattr(before, key)}
