"""Where the balloons are at each moment while a flight is shown."""

from companion.games.race.board import Track
from companion.games.race.flight import Flight, Positions, space_at
from companion.games.race.rules import State
from companion.table.scene import Scene

HOP = 0.16  # seconds for one space
STRIKE = 0.6


def hops(flight: Flight) -> tuple[int, int]:
    """How many spaces the mover flies, and then the bumped balloon."""
    bumped = 0 if flight.bumped is None else abs(flight.bumped_to - flight.landed)
    return abs(flight.landed - flight.before[flight.balloon]), bumped


def is_struck(track: Track, flight: Flight) -> bool:
    return "lightning" in (space_at(track, flight.landed), space_at(track, flight.bumped_to))


def in_the_air(scene: Scene, flight: Flight) -> Positions:
    """Where the balloons are at this moment of the flight."""
    since, track = scene.table.since, scene.table.state(State).setup.track
    flown, bumped = hops(flight)
    if not scene.before(since + HOP * (flown + bumped) + STRIKE * is_struck(track, flight)):
        return flight.after
    done, positions = max(0, scene.beat(HOP, since)), list(flight.before)
    positions[flight.balloon] = _towards(positions[flight.balloon], flight.landed, done)
    if flight.bumped is not None:
        positions[flight.bumped] = _towards(flight.landed, flight.bumped_to, max(0, done - flown))
    return tuple(positions)


def _towards(origin: int, target: int, steps: int) -> int:
    return min(target, origin + steps) if target > origin else max(target, origin - steps)
