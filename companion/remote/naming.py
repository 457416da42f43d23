"""Names and seats, as a phone or the host changes them."""

from companion.errors import Mistake, Phrase
from companion.table import requests
from companion.table.core import Table
from companion.table.corrections import corrected_by_phone, is_anothers, renamed_in_game, with_name
from companion.table.grants import (
    SEATS_ARE_FIXED,
    check_request,
    granted,
    name_for_a_phone,
    names_in_play,
    playing_seats,
    usual_claim,
)
from companion.table.match import SEAT_NUMBERS, name_key, require
from companion.table.messages import Cue
from companion.table.names import checked_name, look_alike
from companion.table.players import player_of, under_way
from companion.table.seats import (
    Sitter,
    is_known,
    phone_named,
    roster,
    sat_down,
    seat_named,
    seat_names,
    seat_of_phone,
    seated,
    sitter_at,
    swapped,
)
from companion.table.web import Request


def require_free(table: Table) -> None:
    require(not table.screen.busy, Phrase("Not now: try again after this round."))


def _as_the_box_spells_it(table: Table, typed: str) -> str:
    """A phone's keyboard may curl the apostrophe of somebody who has played here before."""
    seated_now = seat_names(table).values()
    away = (name for name in roster(table) if name not in seated_now)
    return next((name for name in away if look_alike(name, typed)), typed)


def _is_free(table: Table, seat: int) -> bool:
    match = under_way(table)
    return sitter_at(table, seat) == Sitter() and not (match and seat in match.state.seating)


def _seat_for(table: Table, name: str) -> int:
    """Return this person's own seat, or a free one, or else that of somebody who is not here."""
    match, here = under_way(table), table.web.phones if table.web else ()
    taken = {
        *(match.state.seating if match else ()),
        *(each.seat for each in requests.waiting(table)),
    }
    seats = [s for s in SEAT_NUMBERS if s not in taken and sitter_at(table, s).phone not in here]
    seats.sort(key=lambda seat: not _is_free(table, seat))
    if seat := seat_named(table, name) or next(iter(seats), None):
        return seat
    raise Mistake(Phrase("All eight seats are taken."))


def _is_invited(table: Table, secret: str) -> bool:
    return bool(secret) and secret == table.invitation.secret


def asked_for_a_seat(
    table: Table, key: str, seat: int | None, typed: str | None, secret: str = ""
) -> Table:
    """A new phone says who it is, and one that has a person asks to move them.

    The invitation's secret stands for the press, unless the seat or the name is somebody's.
    """
    if seat is None:
        own = table.memory.people[key].name if key in table.memory.people else typed or ""
        seat = _seat_for(table, own)
        if name_key(own) == name_key(sitter_at(table, seat).name):
            typed = sitter_at(table, seat).name
    if key in table.memory.people:
        if seat == seat_of_phone(table, key):
            return table
        name = ""
    elif typed is None:
        name = usual_claim(table, seat)
    elif typed and typed != sitter_at(table, seat).name:
        name = name_for_a_phone(table, _as_the_box_spells_it(table, typed), key)
    else:
        name = typed
    request = Request(key, seat, name)
    if _is_invited(table, secret) and _is_free(table, seat) and not _is_somebody(table, name):
        table = granted(requests.without_requests_of(table, key, "phone"), request)
        return table if table.screen.busy else table.sound(Cue.RIGHT)
    check_request(table, request)
    return requests.with_request(table, request)


def _is_somebody(table: Table, name: str) -> bool:
    """Whether a phone of this name could see secrets, in this game or one that is continued."""
    players = table.current.snapshot.match.state.players if table.current.snapshot else ()
    known = is_known(table, name) or phone_named(table, name)
    return bool(name and (known or name_key(name) in map(name_key, players)))


def named_by_phone(table: Table, key: str, typed: str) -> Table:
    """A name that the box knows as somebody else's takes a press, as their secrets come with it."""
    seat = seat_of_phone(table, key)
    if seat is None:
        raise Mistake(Phrase("Take a seat first."))
    name = name_for_a_phone(table, _as_the_box_spells_it(table, typed), key)
    if player_of(table, key) and under_way(table):
        require_free(table)
    if is_anothers(table, name, table.memory.people[key].name):
        return requests.with_request(table, Request(key, seat, name))
    return corrected_by_phone(table, key, name)


def given_to(table: Table, seat: int, typed: str) -> Table:
    """The host gives a seat to somebody else. If they had one, the two trade."""
    require(seat not in playing_seats(table), SEATS_ARE_FIXED)
    if not typed.strip():
        return seated(table, seat, "")
    name = checked_name(typed, roster(table), taken=names_in_play(table))
    return sat_down(table, seat, Sitter(name))


def corrected_by_host(table: Table, seat: int, typed: str) -> Table:
    """The same person stays, under another name."""
    sitter, player = sitter_at(table, seat), playing_seats(table).get(seat)
    known = [name for name in roster(table) if name not in (sitter.name, player)]
    if player:
        require_free(table)
        others = [name for name in table.game.state.players if name != player]
        name = checked_name(typed, known, taken=[*others, *names_in_play(table, but=player)])
        return table if name == player else renamed_in_game(table, player, name)
    others = [each.name for key, each in table.memory.people.items() if key != sitter.phone]
    others += [name for each, name in seat_names(table).items() if each != seat]
    name = checked_name(typed, known, taken=[*filter(None, others), *names_in_play(table)])
    return with_name(table, sitter.phone, name) if sitter.phone else seated(table, seat, name)


def swapped_by_host(table: Table, one: int, other: int) -> Table:
    require(not {one, other} & playing_seats(table).keys(), SEATS_ARE_FIXED)
    return swapped(table, one, other)
