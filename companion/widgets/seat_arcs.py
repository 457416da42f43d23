"""Each player's own arc of the ring, for those who cannot read the OLED from where they sit."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache

from companion.table.match import SEAT_NUMBERS
from companion.table.scene import Scene
from companion.widgets import lights
from hardware.parts import Colour

Pattern = Callable[[int], Sequence[Colour | None]]
"""The colours of an arc that has so many LEDs. None leaves an LED as it is."""

_BLINK = 0.5


@lru_cache(maxsize=16)
def arcs(leds: int, seats: tuple[int, ...]) -> dict[int, list[int]]:
    """Share the ring out equally, clockwise by seat, and return the LEDs of each seat.

    The lowest seat's arc begins where its eighth of the ring does, which is twelve o'clock for
    seat 1. Where arcs are long enough, a dark LED parts them.
    """
    if not seats:
        return {}
    start, count = (min(seats) - 1) * leds // len(SEAT_NUMBERS), len(seats)
    gap = leds >= 3 * count > 3
    return {
        seat: [
            (start + led) % leds
            for led in range(at * leds // count, (at + 1) * leds // count - gap)
        ]
        for at, seat in enumerate(sorted(seats))
    }


def paint_seats(
    under: Sequence[Colour], seats: Collection[int], looks: Mapping[int, Colour | Pattern]
) -> list[Colour]:
    ring = list(under)
    for seat, leds in arcs(len(ring), tuple(seats)).items():
        if (look := looks.get(seat)) is not None:
            colours = look(len(leds)) if callable(look) else [look] * len(leds)
            for led, colour in zip(leds, colours, strict=True):
                ring[led] = colour or ring[led]
    return ring


def seat_ring(
    scene: Scene, looks: Mapping[str, Colour | Pattern], under: Sequence[Colour] | None = None
) -> list[Colour]:
    """Light the arcs of these players, on a dark ring or over another."""
    seating = scene.table.game.state.seating
    by_seat = {seat: looks[name] for seat, name in seating.items() if name in looks}
    return paint_seats(under or [lights.DARK] * scene.leds, seating, by_seat)


def seat_colour(seat: int) -> Colour:
    return lights.RAINBOW[seat - 1]


def blink(scene: Scene, since: float | None = None) -> bool:
    """Say whether something that blinks once a second is lit."""
    return scene.beat(_BLINK, scene.table.since if since is None else since) % 2 == 0


def bar(colour: Colour, share: float, rest: Colour) -> Pattern:
    return lambda leds: lights.arc(leds, share, colour, rest)


def dashed(colour: Colour) -> Pattern:
    return lambda leds: [lights.DARK if led % 2 else colour for led in range(leds)]


def middle(colour: Colour, share: float) -> Pattern:
    """This share of the arc, and one LED at least, with the rest left as it is."""

    def pattern(leds: int) -> list[Colour | None]:
        lit = max(1, round(share * leds))
        first = (leds - lit) // 2
        return [colour if first <= led < first + lit else None for led in range(leds)]

    return pattern


def turn_ring(scene: Scene, player: str) -> list[Colour]:
    """Light only the arc of the player whose turn it is, so that it passes for nothing else."""
    seat = scene.table.game.state.seat_of(player)
    return seat_ring(scene, {player: seat_colour(seat)} if seat else {})


def with_winners(scene: Scene, under: Sequence[Colour]) -> list[Colour]:
    winners = scene.table.game.state.winners
    looks = dict.fromkeys(winners, lights.GOLD) if winners and blink(scene) else {}
    return seat_ring(scene, looks, under)
