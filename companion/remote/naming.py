"""Names and seats, as a phone or the host changes them."""

import unicodedata

from companion.remote.views import person_at
from companion.screens.mid_game_names import is_somebody_elses, renamed_in_game
from companion.table.core import Table
from companion.table.match import LONGEST_NAME, check_names, name_key, require
from companion.table.seats import renamed_at, seat_names, seated
from companion.table.stats import is_unnamed


def require_free(table: Table) -> None:
    require(not table.screen.busy, table.say("Not now: try again after this round."))


def _checked(table: Table, typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    require(name, table.say("Type a name."))
    require(not is_unnamed(name), table.say("That is what the box calls a seat. Type a name."))
    require(len(name) <= LONGEST_NAME, table.say("Use {n} letters at most.", n=LONGEST_NAME))
    require("," not in name, table.say("A name cannot hold a comma."))
    check_names([name])
    return name


def named(table: Table, seat: int, typed: str, by_host: bool) -> Table:
    """A name that another seat had last time moves here, unless its owner is at the table."""
    match, old = table.match_in_play, person_at(table, seat)
    if by_host and not typed.strip() and old is None:
        return seated(table, {seat: ""})
    name = _checked(table, typed)
    taken = table.say("Somebody else is called {name}.", name=name)
    if old is not None:
        require_free(table)
        require(not is_somebody_elses(table, name, old), taken)
        return table if name == old else renamed_in_game(table, name, old)
    here = list(match.state.seating.values()) if match else []
    if table.web and not by_host:
        here += [seat_names(table)[each] for each in table.web.phones - {seat}]
    require(name_key(name) not in map(name_key, here), taken)
    return renamed_at(table, seat, name)


def swapped(table: Table, one: int, other: int) -> Table:
    """Two people change places, and take their phones along."""
    require(table.match_in_play is None, table.say("Seats stay as they are until the game ends."))
    names, memory, new = seat_names(table), table.memory, {one: other, other: one}
    table = seated(table, {new[s]: "" if is_unnamed(names[s]) else names[s] for s in new})
    return table.remember(
        phones={new.get(seat, seat): key for seat, key in memory.phones.items()},
        group=tuple(sorted(new.get(seat, seat) for seat in memory.group)),
    )
