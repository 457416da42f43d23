"""Mend a damaged database, from what is newest and readable in it and in the copies.

It is set aside at once, and play is saved in a new one meanwhile. Until the last step the file is
called `repairing-N.sqlite3`, so that a repair which a power cut ends is taken up again.
"""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import replace

from companion.plugins import installed_games
from companion.storage.archive import Unplayable, stored_game
from companion.storage.copies import copies, numbered
from companion.storage.database import (
    FILE_NAME,
    TooNew,
    check,
    connect,
    format_of,
    is_damage,
    open_for_writing,
    reading,
    remove_database,
    remove_side_files,
    replace_durably,
    transaction,
)
from companion.storage.game_rows import (
    RawGame,
    count_games,
    raw_games,
    recencies,
    store,
    store_as_latest,
    with_seed,
)
from companion.storage.memory_rows import entries_in, store_entries
from companion.storage.salvage import salvaged_games, salvaging

_REBUILT, _SCRATCH = "rebuilt.tmp", "salvage.tmp"


def set_aside(folder: Path) -> None:
    path = folder / FILE_NAME
    number = max([*numbered(folder, "damaged"), *numbered(folder, "repairing")], default=0) + 1
    aside = folder / f"repairing-{number}.sqlite3"
    path.touch()
    if (log := Path(f"{path}-wal")).exists() and log.stat().st_size and path.stat().st_size:
        Path(f"{aside}-wal").unlink(missing_ok=True)
        log.rename(f"{aside}-wal")
    replace_durably(path, aside)
    remove_database(path)


def rebuild(folder: Path) -> None:
    """Build a new database from the copies and the damaged files, leaving the one in use alone."""
    rebuilt, sources = folder / _REBUILT, list(numbered(folder, "repairing").values())
    for copy in copies(folder):
        if _start_from(copy, rebuilt):
            break
        sources.append(copy)
    else:
        remove_database(rebuilt)
    with closing(open_for_writing(rebuilt)) as new, transaction(new):
        new.execute("DELETE FROM games WHERE number NOT IN (SELECT game FROM moves)")
        for source in reversed(sources):
            with salvaging(source, folder / _SCRATCH) as old:
                for raw in salvaged_games(old):
                    _take_if_better(new, raw)
                with suppress(sqlite3.DatabaseError, UnicodeError):
                    store_entries(new, entries_in(old))


def _start_from(copy: Path, rebuilt: Path) -> bool:
    """Begin the rebuilt database as this copy, and return whether the copy is whole."""
    remove_database(rebuilt)
    shutil.copyfile(copy, rebuilt)
    try:
        with closing(connect(rebuilt, "rw")) as connection:
            check(connection)
            return bool(format_of(connection, copy))
    except TooNew:
        return False
    except (sqlite3.Error, UnicodeError) as error:
        if not is_damage(error):
            raise
        return False


def _plays(raw: RawGame) -> bool:
    with suppress(Unplayable):
        return bool(stored_game(raw))
    return False


def _take_if_better(new: sqlite3.Connection, raw: RawGame) -> None:
    """Store a game from a newer but damaged file, unless the version that is there is better."""
    known = with_seed(new, raw.seed)
    if known and (raw == known or known.goes_on_from(raw) or (not _plays(raw) and _plays(known))):
        return
    rival = next(raw_games(new, "recency = ? AND seed != ?", raw.recency, raw.seed), None)
    store(new, replace(raw, recency=recencies(new)[1] + 1) if rival else raw)


def adopt(folder: Path) -> tuple[list[str], int]:
    """Add what was played meanwhile, and put the rebuilt database in its place.

    Nothing may have that open. Returns the names of the damaged files, and the number of games.
    """
    path, rebuilt = folder / FILE_NAME, folder / _REBUILT
    with reading(path) as meanwhile, closing(open_for_writing(rebuilt)) as new, transaction(new):
        for raw in reversed(list(raw_games(meanwhile))):
            store_as_latest(new, replace(raw, number=0), installed_games().by_name)
        store_entries(new, entries_in(meanwhile))
        games = count_games(new)
    with closing(open_for_writing(path)):
        pass  # closing folds its log into it; left over, that would be read into the new file
    remove_side_files(path)
    replace_durably(rebuilt, path)
    names = []
    for number, aside in numbered(folder, "repairing").items():
        name, log = f"damaged-{number}.sqlite3", Path(f"{aside}-wal")
        if log.exists():
            log.rename(folder / f"{name}-wal")
        if aside.stat().st_size:
            names.append(aside.rename(folder / name).name)
        else:
            aside.unlink()  # it only marked the repair of a file that had vanished
    return names, games
