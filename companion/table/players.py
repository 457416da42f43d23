"""Which person is which player of a match. A phone's secrets go by this, and never by its seat."""

from collections.abc import Collection

from msgspec.structs import replace

from companion.table.core import Table
from companion.table.match import Match, State, name_key
from companion.table.memory import Person
from companion.table.names import is_unnamed
from companion.table.seats import Sitter, phone_named, sitter_at, with_person, with_sitters

_MOST_PARTS = 50  # in an earlier game, a person is found by their name alone


def people_in(state: State) -> list[str]:
    """Return everybody who has taken part, without the computers."""
    setup = state.setup
    return [name for name in state.players if name in setup.people or name not in setup.players]


def people_seated(state: State) -> dict[int, str]:
    people = people_in(state)
    return {seat: name for seat, name in state.seating.items() if name in people}


def under_way(table: Table) -> Match | None:
    """Return the match on the table unless it is over. While there is one, it fixes the seats."""
    match = table.match_in_play
    return match if match and not match.state.over else None


def player_of(table: Table, key: str | None) -> str | None:
    """Return what this phone's person is called in the match on the table, if they are in it."""
    match, person = table.match_in_play, table.memory.people.get(key or "")
    return person.parts.get(match.seed) if match and person else None


def player_for(table: Table, sitter: Sitter) -> str | None:
    """The same for anybody, with a phone or without."""
    if sitter.phone or not table.match_in_play:
        return player_of(table, sitter.phone)
    names = (name for name in people_in(table.game.state) if not table.phone_of(name))
    return next((name for name in names if name_key(name) == name_key(sitter.name)), None)


def with_part(table: Table, key: str, player: str | None) -> Table:
    """Note that this phone's person is this player of the match, or with None no longer any."""
    person, seed = table.memory.people[key], table.game.seed
    parts = [(each, name) for each, name in person.parts.items() if each != seed]
    if player is not None:
        parts.append((seed, player))
    return with_person(table, key, replace(person, parts=dict(parts[-_MOST_PARTS:])))


def with_parts(table: Table, new: Collection[str] = ()) -> Table:
    """Find the phone of each player who has none in this match yet.

    A name finds its person. "Player 3" is whoever sits at that seat, but only at the moment of
    joining, as one of the `new`: on another evening it was somebody else.
    """
    match, players = table.game, people_in(table.game.state)
    for key, person in table.memory.people.items():
        if person.parts.get(match.seed) not in (None, *players):  # their joining was undone
            table = with_part(table, key, None)
    for player in players:
        phone, seat = phone_named(table, player), match.state.seat_of(player)
        if is_unnamed(player) and player in new and seat:
            sitter = sitter_at(table, seat)
            phone = None if sitter.name else sitter.phone
        if (
            phone
            and match.seed not in table.memory.people[phone].parts
            and not table.phone_of(player)
        ):
            table = with_part(table, phone, player)
    return table


def seated_for_the_game(table: Table, new: Collection[str] = ()) -> Table:
    """Put the players of the match on the seats that it gives them. Their phones go along."""
    table, state, sitters = with_parts(table, new), table.game.state, {}
    for seat, player in people_seated(state).items():
        name, key = "" if is_unnamed(player) else player, table.phone_of(player)
        if key:
            own = table.memory.people[key].name
            rivals = (name_key(each) for each in state.players if each != player)
            name = own if own and name_key(own) not in rivals else name
            if name and phone_named(table, name) not in (None, key):
                name = ""
            table = with_person(table, key, replace(table.memory.people[key], name=name))
        elif phone_named(table, name):  # who has that name now is somebody else in this game
            name = ""
        sitters[seat] = Sitter(name, key)
    return with_sitters(table, sitters).remember(group=tuple(sorted(sitters)))


def after_a_move(table: Table, before: Match | None) -> Table:
    """Follow a match in which somebody has come or gone, or whose end has been taken back."""
    if before is None or before.seed != table.game.seed:
        return table
    was, now = before.state, table.game.state
    reopened = was.over and not now.over
    came_or_went = not was.over and was.seating != now.seating
    if reopened or came_or_went:
        return seated_for_the_game(table, set(now.players) - set(was.players))
    return table


def with_grants_by_person(table: Table) -> Table:
    """Give each phone that an earlier release had granted a seat to the person who sits there."""
    last = table.current.snapshot
    for seat, key in table.memory.phones.items():
        name, parts = sitter_at(table, seat).name, {}
        player = last and people_seated(last.match.state).get(seat)
        if last and player and not name and is_unnamed(player):
            parts = {last.match.seed: player}
        table = with_person(table, key, Person(name, parts=parts))
        table = with_sitters(table, {seat: Sitter(name, key)})
    return table.remember(phones={})
