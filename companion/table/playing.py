"""Begin a game, or come back to one."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

from companion.table.checks import returned_table
from companion.table.core import Table
from companion.table.game import Choices, Seating
from companion.table.match import Match
from companion.table.seats import seated

CheckpointT = TypeVar("CheckpointT", bound=msgspec.Struct)


def from_player(seating: Seating, first: str) -> Seating:
    """Return the same seats, with another player to begin."""
    seats, at = list(seating.items()), list(seating.values()).index(first)
    return dict(seats[at:] + seats[:at])


def begin(table: Table, name: str, seating: Seating, choices: Choices | None = None) -> Table:
    """Deal a new match of the game with this name, and bring up its first screen."""
    game = table.games[name]
    match = Match.replay(table.seed, game.new_setup(table, seating, choices or {}))
    people = {seat: name for seat, name in seating.items() if name in match.setup.people}
    table = seated(table, people).remember(group=tuple(sorted(people)))
    return bring_up(table.reseeded(), match, {})


def resume(table: Table) -> Table:
    """Come back to the game as it was last saved."""
    assert table.current.snapshot is not None
    return bring_up(table, table.current.snapshot.match, table.current.snapshot.checkpoint)


def bring_up(table: Table, match: Match, checkpoint: Mapping[str, Any]) -> Table:
    game = table.games[match.setup.game]
    table = game.resume(table.with_current(match=match, name=game.name), checkpoint)
    return returned_table(table, f"the resume of {game.name}")


def read_checkpoint(checkpoint: Mapping[str, Any], kind: type[CheckpointT]) -> CheckpointT:
    """Read a checkpoint, or return an empty one if it makes no sense, so the moves decide."""
    try:
        return msgspec.convert(checkpoint, kind)
    except msgspec.ValidationError:
        return kind()
