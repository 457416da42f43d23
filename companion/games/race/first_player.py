"""Who begins a race."""

from companion.games.race.chance import roll_off
from companion.table.game import Seating
from companion.table.playing import from_player


def first_player(
    seed: int, seating: Seating, by_roll: object
) -> tuple[Seating, dict[str, tuple[int, ...]]]:
    """The seating from the one who begins, and everybody's rolls if the box rolled for it."""
    if not by_roll:
        return seating, {}
    rolls = roll_off(seed, tuple(seating.values()))
    return from_player(seating, max(rolls, key=lambda name: rolls[name])), rolls
