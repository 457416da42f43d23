"""Merge another database, or a record, into the box's own."""

import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import suppress
from enum import Enum, auto
from hashlib import sha256
from itertools import accumulate, islice
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.errors import Mistake, Phrase, reworded
from companion.storage.archive import Unplayable, playable, stored_game
from companion.storage.database import (
    DISK_ERRORS,
    cause_of,
    check,
    disk_trouble,
    format_of,
    is_a_database,
    is_damage,
    transaction,
)
from companion.storage.game_rows import RawGame, is_latest, raw_games, recencies, store, with_seed
from companion.storage.memory_rows import entries_in, memory_from
from companion.storage.records import read_record
from companion.storage.rename_and_delete import Progress, all_edits, make_edit
from companion.storage.salvage import salvaged_games, salvaging
from companion.table.edits import edited_memory, renamed, with_names
from companion.table.match import Match
from companion.table.memory import Memory
from companion.table.messages import MergeMemory, Rename, Snapshot

_BATCH = 100  # games to a transaction, so that a box that is running never waits long to save


class Outcome(Enum):
    ADDED = auto()
    CONTINUED = auto()
    KNOWN = auto()
    DIFFERENT = auto()


class Source(Struct, frozen=True):
    games: list[RawGame]  # the one played last first
    memory: Memory = Memory()
    record: Match | None = None
    damaged: bool = False


def _seed_from(*parts: object) -> int:
    return int.from_bytes(sha256(msgspec.json.encode(parts)).digest()[:8]) >> 2


def _content_seed(match: Match) -> int:
    """A record has no seed, so it is known again by what it holds."""
    return _seed_from(match.setup.game, match.setup, match.moves)


def read_source(path: Path, damaged: bool) -> Source:
    """Read the whole file, so that any Mistake is raised before anything is changed."""
    try:
        if damaged or path.suffix == ".sqlite3" or is_a_database(path):
            return _read_database(path, damaged)
    except DISK_ERRORS as error:
        if is_damage(error):
            cure = "`companion import --damaged` takes what can be read"
            text = f"{path} is damaged, or holds no games ({error}); {cure}"
            on_page = Phrase("that file is damaged, or holds no games; choose another backup")
        else:
            text, on_page = f"cannot read {path} ({cause_of(error)})", disk_trouble(error)
        raise Mistake(reworded(text, on_page=on_page)) from error
    try:
        match = read_record(path)
    except Mistake as error:
        raise Mistake(f"{error} (import takes a backup, a database or a record)") from error
    if not match.moves:
        raise Mistake(f"{path}: nobody has moved in this game, so there is nothing to import")
    snapshot = Snapshot(replace(match, seed=_content_seed(match)), {}, on_table=False)
    return Source([RawGame.of(snapshot, time.time(), 0)], record=match)


def _read_database(path: Path, damaged: bool) -> Source:
    with tempfile.TemporaryDirectory() as folder, salvaging(path, Path(folder) / "copy") as source:
        if not damaged:
            source.execute("PRAGMA writable_schema = OFF")
            if not format_of(source, path):
                text = f"{path} is empty; give a file that `companion backup` wrote"
                on_page = Phrase("that file is empty; choose another backup")
                raise Mistake(reworded(text, on_page=on_page))
            check(source)
            return Source(list(raw_games(source)), memory_from(entries_in(source)))
        games = sorted(salvaged_games(source), key=lambda raw: -raw.recency)
        whole = {game.number for game in playable(games) if game.match.moves}
        if not whole:
            raise Mistake(f"no game can be read in {path}; try a backup, or a copy-N.sqlite3")
        return Source([raw for raw in games if raw.number in whole], damaged=True)


def merge(connection: sqlite3.Connection, source: Source, progress: Progress) -> Counter[Outcome]:
    """Add the source's games behind the box's own, so that the game on the table stays there."""
    if source.record and _has(connection, source.record):
        return Counter([Outcome.KNOWN])
    outcomes: Counter[Outcome] = Counter()
    games = ((raw, _seed_as_a_record(raw)) for raw in progress(source.games) if raw.moves)
    while batch := list(islice(games, _BATCH)):
        with transaction(connection):
            outcomes.update(_merge_game(connection, *each) for each in batch)
    with transaction(connection):
        memory = memory_from(entries_in(connection))
        news = outcomes[Outcome.ADDED] or outcomes[Outcome.CONTINUED]
        # The edit is also how a running box hears that there are new games.
        if news or edited_memory(memory, MergeMemory(source.memory)) != memory:
            make_edit(connection, MergeMemory(source.memory))
    return outcomes


def _has(connection: sqlite3.Connection, record: Match) -> bool:
    """Whether the record's game is here, even if it has since gone on or had a player renamed."""
    renames = (edit for edit in all_edits(connection) if isinstance(edit, Rename))
    first = Snapshot(record, {}, on_table=False)
    forms = [each.match for each in accumulate(renames, renamed, initial=first)]
    alike = playable(raw_games(connection, "game = ?", record.setup.game), lambda _: None)
    return any(
        (game.match.setup, game.match.moves[: len(record.moves)]) == (form.setup, form.moves)
        for game in alike
        for form in forms
    )


def _seed_as_a_record(raw: RawGame) -> int | None:
    """Return the seed that this game would have got if it had been imported as a record."""
    with suppress(Unplayable):
        return _content_seed(stored_game(raw).match)
    return None


def _under_our_names(theirs: RawGame, ours: RawGame) -> RawGame:
    """Return their version of a game with our names, as either box may have renamed a player."""
    if theirs.setup != ours.setup:
        with suppress(Mistake, ValueError):
            snapshot, players = stored_game(theirs).snapshot, stored_game(ours).match.state.players
            names = dict(zip(snapshot.match.state.players, players, strict=False))
            return RawGame.of(with_names(snapshot, names), theirs.started, theirs.recency)
    return theirs


def _merge_game(connection: sqlite3.Connection, raw: RawGame, record_seed: int | None) -> Outcome:
    if record_seed is not None and with_seed(connection, record_seed):
        return Outcome.KNOWN
    ours = with_seed(connection, raw.seed)
    if ours and ours.started != raw.started:  # another game, which happens to share its seed
        raw = replace(raw, seed=_seed_from(raw.seed, raw.started))
        ours = with_seed(connection, raw.seed)
    if ours is None:
        store(connection, replace(raw, on_table=False, recency=recencies(connection)[0] - 1))
        return Outcome.ADDED
    raw = _under_our_names(raw, ours)
    in_play = ours.on_table and is_latest(connection, ours)
    if raw.goes_on_from(ours) and not in_play:
        store(connection, replace(raw, on_table=False, recency=ours.recency))
        return Outcome.CONTINUED
    same = raw.moves == ours.moves or ours.goes_on_from(raw)
    return Outcome.KNOWN if same else Outcome.DIFFERENT
