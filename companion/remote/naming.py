"""Names and seats, as a phone or the host changes them."""

from companion.errors import Mistake, Phrase
from companion.table import requests
from companion.table.core import Table
from companion.table.corrections import corrected_by_phone, is_anothers, renamed_in_game, with_name
from companion.table.grants import (
    SEATS_ARE_FIXED,
    check_request,
    name_for_a_phone,
    names_in_play,
    playing_seats,
    usual_claim,
)
from companion.table.match import require
from companion.table.names import checked_name, look_alike
from companion.table.players import player_of, under_way
from companion.table.seats import (
    Sitter,
    roster,
    sat_down,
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


def asked_for_a_seat(table: Table, key: str, seat: int, typed: str | None) -> Table:
    """A new phone says who it is, and one that has a person asks to move them."""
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
    check_request(table, Request(key, seat, name))
    return requests.with_request(table, Request(key, seat, name))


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
