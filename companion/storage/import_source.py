"""Open a backup, a damaged database or a record as a whole database, ready to be imported."""

import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.errors import Mistake, Phrase, reworded
from companion.storage.archive import playable
from companion.storage.database import (
    check,
    format_of,
    in_memory,
    is_a_database,
    open_for_writing,
    transaction,
)
from companion.storage.disk_errors import DISK_ERRORS, cause_of, disk_trouble, is_damage
from companion.storage.game_rows import RawGame, count_games, raw_games, remove, store
from companion.storage.records import read_record
from companion.storage.salvage import salvage, salvaging
from companion.storage.uploads import uploads_in
from companion.table.match import Match
from companion.table.messages import Snapshot


class Source(Struct, frozen=True):
    connection: sqlite3.Connection
    record: Match | None = None
    losses: int | None = None  # how many games are known to be lost, if the file is damaged

    @property
    def size(self) -> int:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(self.connection.execute(query).fetchone()[0])


def seed_from(*parts: object) -> int:
    return int.from_bytes(sha256(msgspec.json.encode(parts)).digest()[:8]) >> 2


def content_seed(match: Match) -> int:
    """A record has no seed, so it is known again by what it holds."""
    return seed_from(match.setup.game, match.setup, match.moves)


@contextmanager
def opened(path: Path, damaged: bool) -> Iterator[Source]:
    """Check the whole file first, so that any Mistake is raised before anything is changed."""
    with ExitStack() as stack:
        try:
            if damaged or path.suffix == ".sqlite3" or is_a_database(path):
                scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
                copy = stack.enter_context(salvaging(path, scratch / "copy"))
                if damaged:
                    whole = stack.enter_context(closing(open_for_writing(scratch / "whole")))
                    source = _salvaged(copy, whole, path)
                else:
                    source = _checked(copy, path)
                for _ in uploads_in(source.connection):
                    pass  # reading checks their names
            else:
                source = _of_record(stack.enter_context(closing(in_memory())), path)
        except DISK_ERRORS as error:
            if is_damage(error):
                cure = "`companion import --damaged` takes what can be read"
                text = f"{path} is damaged, or holds no games ({error}); {cure}"
                on_page = Phrase("that file is damaged, or holds no games; choose another backup")
            else:
                text, on_page = f"cannot read {path} ({cause_of(error)})", disk_trouble(error)
            raise Mistake(reworded(text, on_page=on_page)) from error
        yield source


def _checked(connection: sqlite3.Connection, path: Path) -> Source:
    connection.execute("PRAGMA writable_schema = OFF")
    if not format_of(connection, path):
        text = f"{path} is empty; give a file that `companion backup` wrote"
        on_page = Phrase("that file is empty; choose another backup")
        raise Mistake(reworded(text, on_page=on_page))
    check(connection)
    return Source(connection)


def _salvaged(damaged: sqlite3.Connection, whole: sqlite3.Connection, path: Path) -> Source:
    with transaction(whole):
        losses = len(salvage(damaged, whole))
        for seed in [raw.seed for raw in raw_games(whole) if not any(playable([raw]))]:
            remove(whole, seed)
    if not count_games(whole):
        raise Mistake(f"no game can be read in {path}; try a backup, or a copy-N.sqlite3")
    return Source(whole, losses=losses)


def _of_record(empty: sqlite3.Connection, path: Path) -> Source:
    try:
        match = read_record(path)
    except Mistake as error:
        raise Mistake(f"{error} (import takes a backup, a database or a record)") from error
    if not match.moves:
        raise Mistake(f"{path}: nobody has moved in this game, so there is nothing to import")
    snapshot = Snapshot(replace(match, seed=content_seed(match)), {}, on_table=False)
    store(empty, RawGame.of(snapshot, time.time(), 0))
    return Source(empty, record=match)
