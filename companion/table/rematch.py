"""Who plays a rematch, if people have changed seats while the result was up."""

from companion.table.core import Table
from companion.table.game import Choices, Game, Seating
from companion.table.match import SEAT_NUMBERS
from companion.table.names import is_unnamed
from companion.table.players import people_seated
from companion.table.seats import seat_names


def _is_unchanged(table: Table, played: Seating) -> bool:
    now = seat_names(table)
    return tuple(sorted(played)) == table.memory.group and all(
        now[seat] == name or (is_unnamed(now[seat]) and is_unnamed(name))
        for seat, name in played.items()
    )


def as_they_sit_now(
    table: Table, game: Game, seating: Seating, choices: Choices
) -> tuple[Seating, Choices]:
    """Bring up to date a seating and choices that a game has taken from its finished match."""
    played, names, counts = (
        people_seated(table.game.state),
        seat_names(table),
        game.setup.player_counts,
    )
    if _is_unchanged(table, played):
        return seating, choices
    computers = {seat: name for seat, name in seating.items() if name not in played.values()}
    left_out = set(played.values()) - set(seating.values())
    seats = [seat for seat in table.memory.group if names[seat] not in left_out]
    seats.sort(key=lambda seat: names[seat] not in seating.values())  # newcomers wait if it is full
    missing = counts[0] - len(computers) - len(seats)
    seats += [seat for seat in played if seat not in seats][: max(0, missing)]
    new = {seat: names[seat] for seat in seats[: counts[-1] - len(computers)]}
    for seat, name in computers.items():
        new[next(each for each in (seat, *SEAT_NUMBERS) if each not in new)] = name
    first, beginner = next(iter(seating.items()))
    first = next((seat for seat, name in new.items() if name == beginner), first)
    clockwise = sorted(new, key=lambda seat: (seat - first) % len(SEAT_NUMBERS))
    by_name = {
        key: {name: value for name, value in choices[key].items() if name in new.values()}
        for key in game.setup.keyed_by_name
        if isinstance(choices.get(key), dict)
    }
    return {seat: new[seat] for seat in clockwise}, {**choices, **by_name}
