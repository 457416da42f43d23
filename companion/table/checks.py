"""Catch a game's mistakes where they are made, before they cost a match or other games' saves."""

from functools import cache
from itertools import zip_longest

import msgspec

from companion.table.core import Table
from companion.table.messages import Snapshot

decoder_of = cache(msgspec.json.Decoder)


def returned_table(value: object, by: str) -> Table:
    if not isinstance(value, Table):
        raise TypeError(f"{by} returned {type(value).__name__}; it must return the table")
    return value


def check_storable(table: Table, snapshot: Snapshot) -> None:
    """Raise a TypeError unless all that is new in this snapshot can be written and read again."""
    match, saved = snapshot.match, table.current.snapshot and table.current.snapshot.match
    if match.setup.game not in table.games:
        return
    game = table.games[match.setup.game]
    pairs = zip_longest(match.moves, saved.moves if saved else ())
    new: list[tuple[object, object]] = [
        (move, game.moves) for move, was in pairs if move is not None and move is not was
    ]
    if not saved or saved.setup is not match.setup:
        new.append((match.setup, game.setup))
    for value, kind in new:
        try:
            decoder_of(kind).decode(msgspec.json.encode(value))
        except (TypeError, OverflowError, msgspec.MsgspecError) as error:
            cure = "give each field a value of its type, and list each move in Game.moves"
            raise TypeError(f"{value!r} cannot be stored ({error}); {cure}") from error


def check_on_a_game_screen(table: Table, snapshot: Snapshot | None) -> None:
    """Raise a TypeError if the match has changed on a screen that would never save it."""
    if not (snapshot and snapshot.on_table):
        screen = type(table.screen).__name__
        raise TypeError(f"{screen} is a screen of a match, so it must derive from GameScreen")
