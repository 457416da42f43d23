"""Where a race track lies on a ring of LEDs."""

from functools import lru_cache

from companion.games.race.board import Space, Track
from companion.table.game import RingLabel


@lru_cache(maxsize=8)
def track_leds(leds: int, spaces: int, balloons: int) -> tuple[range, ...] | None:
    """The LEDs of each position, from the start to the goal; None if the ring is too small.

    They run clockwise from twelve o'clock. Start and goal get an LED for each balloon if there is
    room. What is left over stays dark, first between goal and start and then beside each.
    """
    bay = min(balloons, (leds - spaces) // 2)
    if bay < 1:
        return None
    each, spare = divmod(leds - 2 * bay, spaces)
    gap = min(1, spare // 3)
    start = (spare - 2 * gap) // 2
    first = start + bay + gap
    goal = first + each * spaces + gap
    track = (range(first + each * space, first + each * (space + 1)) for space in range(spaces))
    return (range(start, start + bay), *track, range(goal, goal + bay))


_SIGNS: dict[Space, str] = {
    "forward": "",
    "back": "↩",
    "sun": "☀",
    "lightning": "⚡",
    "deflated": "▽",
}


def track_labels(leds: int, track: Track, balloons: int, start: str, goal: str) -> list[RingLabel]:
    """Return what the printed sheet has beside each position."""
    positions = track_leds(leds, len(track), balloons)
    if positions is None:
        return []
    spaces = zip(positions[1:-1], track, strict=True)
    return [
        RingLabel(positions[0], start),
        *(RingLabel(at, _SIGNS[space], str(n)) for n, (at, space) in enumerate(spaces, 1)),
        RingLabel(positions[-1], goal),
    ]
