"""What one roll does to the balloons. Balloons are numbered as the board lists them."""

from typing import Literal

from msgspec import Struct

from companion.games.race.board import Space, Track, landing

Bump = Literal["mover", "arrow"]
Positions = tuple[int, ...]


class Flight(Struct, frozen=True):
    balloon: int
    die: int
    before: Positions
    after: Positions
    landed: int  # where it came down, which lightning does not let it keep
    again: bool  # on a sun
    bumped: int | None = None
    bumped_to: int = 0  # likewise before lightning


def space_at(track: Track, position: int) -> Space | None:
    """Return the space at this position, or None for the start and the goal."""
    return track[position - 1] if 0 < position <= len(track) else None


def may_move(track: Track, positions: Positions) -> list[int]:
    """Return the balloons that may move. The last one always may, unless it is home."""
    last = min(positions)
    return [
        balloon
        for balloon, position in enumerate(positions)
        if position <= len(track) and (position == last or track[position - 1] != "deflated")
    ]


def fly(track: Track, bump: Bump, positions: Positions, balloon: int, die: int) -> Flight:
    origin = positions[balloon]
    landed = landing(track, origin, die)
    space, after = space_at(track, landed), list(positions)
    after[balloon] = 0 if space == "lightning" else landed
    if space is None or landed not in positions:
        return Flight(balloon, die, positions, tuple(after), landed, space == "sun")
    bumped = positions.index(landed)
    way = -1 if (space == "back" if bump == "arrow" else landed < origin) else 1
    to = landed + way
    while space_at(track, to) and to in after:
        to += way
    after[bumped] = 0 if space_at(track, to) == "lightning" else to
    return Flight(balloon, die, positions, tuple(after), landed, space == "sun", bumped, to)
