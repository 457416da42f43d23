"""How far balloons are from home, counted in rolls."""

from collections import defaultdict
from functools import lru_cache
from heapq import heappop, heappush

from companion.games.race.board import FACES, Track, landing
from companion.games.race.flight import Positions, space_at

SUN = 0.8  # rolls that a sun is worth
SHARE_OF_FREEING = 0.5  # of the rolls that free a deflated balloon; the others make the rest


@lru_cache(maxsize=8)
def rolls_home(track: Track) -> tuple[float, ...]:
    """For each position, the mean rolls a lone balloon needs if bad ones are spent elsewhere.

    So a position depends only on better ones, and they can be settled from the goal outwards.
    """
    goal = len(track) + 1
    sources = defaultdict(list)
    for position in range(goal):
        for die in FACES:
            landed = landing(track, position, die)
            sources[0 if space_at(track, landed) == "lightning" else landed].append(position)
    rolls: dict[int, float] = {}
    good_rolls: dict[int, list[float]] = defaultdict(list)
    nearest = [(0.0, goal)]
    while nearest:
        needed, position = heappop(nearest)
        if position in rolls:
            continue
        rolls[position] = needed
        for source in sources[position]:
            good = good_rolls[source]
            good.append(needed)
            heappush(nearest, ((len(FACES) + sum(good)) / len(good), source))
    return tuple(rolls[position] for position in range(goal + 1))


def distances(track: Track, positions: Positions) -> list[float]:
    """The rolls each balloon needs. A deflated one must also wait for those behind it."""
    rolls = rolls_home(track)
    needed = [rolls[at] for at in positions]
    for balloon, at in enumerate(positions):
        if space_at(track, at) == "deflated":
            behind = (max(0, rolls[other] - rolls[at]) + 1 for other in positions if other < at)
            needed[balloon] += SHARE_OF_FREEING * sum(behind)
    return needed
