"""Keep each person one person across an import, whichever side has renamed them."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress

from companion.errors import Mistake
from companion.storage.archive import playable
from companion.storage.database import transaction
from companion.storage.edit_log import all_renames, deleted_seeds
from companion.storage.game_numbers import has_known
from companion.storage.game_rows import move_counts, raw_games
from companion.storage.rename_and_delete import make_edit
from companion.table.match import name_key
from companion.table.messages import Rename, StoredGame


def unseen_renames(by: sqlite3.Connection, of: sqlite3.Connection) -> list[Rename]:
    """Return the renames of one file that the other has not seen, in their order."""
    unseen = list(all_renames(of))
    for rename in all_renames(by):
        if rename in unseen:
            unseen.remove(rename)
    return unseen


def share_their_people(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> bool:
    """Whether a game shows the two to be of one table. A stranger's Ben is not ours to rename."""
    seeds = move_counts(theirs)
    deleted = deleted_seeds(ours)
    return not seeds or any(seed in deleted or has_known(ours, seed) for seed in seeds)


def follow_renames(
    ours: sqlite3.Connection, theirs: sqlite3.Connection, renames: Iterable[Rename]
) -> list[Rename]:
    """Make those of their renames that a shared game shows to be missing here, and return them."""

    def has_the_old_name(game: StoredGame, rename: Rename) -> bool:
        return name_key(rename.old) in map(name_key, game.match.state.players)

    def is_missing(rename: Rename) -> bool:
        return any(
            not has_the_old_name(twin, rename)
            for game in playable(raw_games(ours), lambda _: None)
            if has_the_old_name(game, rename)
            for twin in playable(raw_games(theirs, "seed = ?", game.match.seed), lambda _: None)
        )

    made = []
    for rename in filter(is_missing, renames):
        with suppress(Mistake), transaction(ours):  # here they are two people
            make_edit(ours, rename)
            made.append(rename)
    return made
