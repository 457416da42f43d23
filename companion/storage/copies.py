"""The box's own copies of the database, and the damaged files that it has set aside."""

import os
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from pathlib import Path

from companion.storage.database import (
    FILE_NAME,
    check,
    connect,
    format_of,
    reading,
    remove_database,
    replace_durably,
    upgrade,
)
from companion.storage.disk_errors import DISK_ERRORS, TooNew
from companion.storage.sealed_rows import put

KEPT = 3
_HEADER = 100  # bytes; SQLite takes a file that is cut shorter for a new one


def numbered(folder: Path, stem: str) -> dict[int, Path]:
    """The files `stem-N.sqlite3`, the newest first. Dates will not do: a Pi has no clock."""
    numbers = {
        path.stem.removeprefix(f"{stem}-"): path for path in folder.glob(f"{stem}-*.sqlite3")
    }
    return dict(
        sorted(((int(n), path) for n, path in numbers.items() if n.isdecimal()), reverse=True)
    )


def copies(folder: Path) -> list[Path]:
    return list(numbered(folder, "copy").values())


def awaits_repair(folder: Path) -> bool:
    """Whether a repair has begun, or the database is gone and there is a copy to bring it back."""
    path = folder / FILE_NAME
    gone = not path.is_file() or path.stat().st_size < _HEADER
    return bool(numbered(folder, "repairing") or (gone and copies(folder)))


def write_backup(
    source: sqlite3.Connection,
    to: Path,
    uploads: Iterable[tuple[str, bytes]] = (),
    progress: Callable[[float], None] = lambda share: None,
) -> None:
    """Write one self-contained file, which appears only once it is whole, checked and flushed."""
    draft = to.with_name(f"{to.name}.{os.getpid()}.tmp")
    remove_database(draft)  # a power cut may have left one, and process numbers come round again
    try:
        with closing(connect(draft, "rwc")) as target:
            target.execute("PRAGMA synchronous = OFF")  # it is flushed once, below
            target.execute("PRAGMA cache_size = 64")
            source.backup(target, pages=256, progress=lambda _, left, of: progress(1 - left / of))
            target.execute("PRAGMA journal_mode = DELETE")
            upgrade(target, format_of(target, draft))
            for upload in uploads:
                put(target, "uploads", *upload)
            check(target)  # a backup copies damage too, and would push a good copy out
        replace_durably(draft, to)
    finally:
        remove_database(draft)


def _revision(connection: sqlite3.Connection) -> object:
    return connection.execute("SELECT token FROM revision").fetchone()


def _is_current(copy: Path, source: sqlite3.Connection) -> bool:
    with suppress(*DISK_ERRORS, TooNew), reading(copy) as connection:
        check(connection)
        return _revision(connection) == _revision(source)
    return False


def keep_copy(folder: Path) -> None:
    """Make a copy unless the newest is current. Either way, raise if the database is damaged."""
    kept, path = numbered(folder, "copy"), folder / FILE_NAME
    if awaits_repair(folder):  # an empty database must not push a good copy out
        return
    with reading(path) as source:
        if kept and _is_current(kept[max(kept)], source):
            check(source)
        else:
            write_backup(source, folder / f"copy-{max(kept, default=0) + 1}.sqlite3")
    for old in copies(folder)[KEPT:]:
        old.unlink(missing_ok=True)
