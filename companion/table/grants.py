"""What a phone's request for a seat means, when it can be granted, and what that does."""

from msgspec.structs import replace

from companion.errors import Mistake, Phrase
from companion.table.core import Table
from companion.table.corrections import corrected_by_phone
from companion.table.match import require
from companion.table.memory import Person
from companion.table.names import checked_name, is_unnamed
from companion.table.players import (
    people_seated,
    player_for,
    player_of,
    under_way,
    with_part,
    with_parts,
)
from companion.table.seats import (
    Sitter,
    phone_named,
    roster,
    sat_down,
    seat_named,
    seat_names,
    seat_of_phone,
    sitter_at,
    with_person,
    without_phone,
)
from companion.table.web import Request

MOST_PHONES = 32  # beyond that, the earliest that has no seat is signed out
SEATS_ARE_FIXED = Phrase("Seats stay as they are until the game ends.")


def playing_seats(table: Table) -> dict[int, str]:
    """Return the seats that a game under way has given to people, with their names in it."""
    match = under_way(table)
    return people_seated(match.state) if match else {}


def names_in_play(table: Table, but: str | None = None) -> list[str]:
    """Return all that the game under way has on its seats, as it calls them and as the box does."""
    match, names = under_way(table), seat_names(table)
    seating = match.state.seating if match else {}
    players = {seat: name for seat, name in seating.items() if name != but}
    return [*players.values(), *(names[seat] for seat in players.keys() & playing_seats(table))]


def name_for_a_phone(table: Table, typed: str, key: str) -> str:
    """Check a name that this phone has typed. It cannot be that of anybody else who is here."""
    own, player = table.memory.people.get(key, Person()).name, player_of(table, key)
    present = table.web.phones - {key} if table.web else ()
    here = [each.name for k, each in table.memory.people.items() if k in present and each.name]
    if player and under_way(table):  # not even the name of one who has left
        here += [name for name in table.game.state.players if name != player]
    known = [name for name in roster(table) if name != own]
    return checked_name(typed, known, taken=[*names_in_play(table, but=player), *here])


def usual_claim(table: Table, seat: int) -> str:
    """Return who a new phone says it is by asking for this seat: whoever sits there, if anybody."""
    if player := playing_seats(table).get(seat):
        return player
    sitter = sitter_at(table, seat)
    has_left = under_way(table) and player_for(table, sitter)
    return "" if has_left else sitter.name


def _spare_an_open_phone(table: Table, request: Request) -> None:
    """Where phones are the buttons, nobody can say "that is me" with their own. Any OK would do."""
    player = playing_seats(table).get(request.seat)
    old = table.phone_of(player) if player else phone_named(table, request.name)
    if table.settings.table.phone_buttons and table.web and old in table.web.connected:
        raise Mistake(
            Phrase(
                "{name} is here with another phone. Choose another name, or close the page there.",
                name=player or request.name,
            )
        )


def check_request(table: Table, request: Request) -> None:
    """Raise a Mistake unless a press could grant this now."""
    key, seat, name, playing = request.key, request.seat, request.name, playing_seats(table)
    not_yours = Phrase("That is another player's seat. If it is yours, sign out first.")
    if key not in table.memory.people:
        _spare_an_open_phone(table, request)
        if seat in playing:
            require(name == playing[seat], SEATS_ARE_FIXED)
        elif name and name != sitter_at(table, seat).name:
            name_for_a_phone(table, name, key)
    elif name:
        name_for_a_phone(table, name, key)
    elif seat != (own := seat_of_phone(table, key)):
        require(seat not in playing, not_yours)
        require(own not in playing, SEATS_ARE_FIXED)


def _with_a_new_phone(table: Table, request: Request) -> Table:
    """The phone takes the place of any other that its person had."""
    key, name = request.key, "" if is_unnamed(request.name) else request.name
    player = playing_seats(table).get(request.seat)
    old = table.phone_of(player) if player else phone_named(table, name)
    if not player and (seat := seat_named(table, name)):
        name = seat_names(table)[seat]
    table = with_person(
        without_phone(table, old), key, table.memory.people.get(old or "", Person(name))
    )
    if len(table.memory.people) > MOST_PHONES:
        spare = (k for k in table.memory.people if seat_of_phone(table, k) is None)
        table = without_phone(table, next(spare))
    return with_part(table, key, player) if player else table


def granted(table: Table, request: Request) -> Table:
    """Raises a Mistake if the table has changed so that the request no longer holds."""
    check_request(table, request)
    key, seat = request.key, request.seat
    if key not in table.memory.people:
        table = _with_a_new_phone(table, request)
    elif request.name:
        table = corrected_by_phone(table, key, request.name)
        return with_parts(table) if table.match_in_play else table
    table = sat_down(table, seat, Sitter(table.memory.people[key].name, key))
    if table.match_in_play:
        table = with_parts(table)
    if under_way(table):
        return table
    table = table.remember(group=tuple(sorted({*table.memory.group, seat})))
    return replace(table, screen=table.screen.reseated({}, seat))
