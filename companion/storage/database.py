"""The SQLite file that holds the games: its format, and how it is opened."""

import errno
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path

from companion.errors import Mistake, Phrase, reworded

FILE_NAME = "games.sqlite3"
DISK_ERRORS = (sqlite3.Error, OSError, UnicodeError)

MIGRATIONS = (
    """
    CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        seed INTEGER NOT NULL UNIQUE,
        game TEXT NOT NULL,
        started REAL NOT NULL,
        setup TEXT NOT NULL,
        checkpoint TEXT NOT NULL,
        on_table INTEGER NOT NULL,
        recency INTEGER NOT NULL UNIQUE  -- the highest is the game that was last on the table
    );
    CREATE TABLE moves (
        game INTEGER NOT NULL,
        number INTEGER NOT NULL,
        move TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    """,
    "CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;",
    """
    CREATE TABLE edits (number INTEGER PRIMARY KEY, edit TEXT NOT NULL);
    CREATE TABLE revision (token INTEGER NOT NULL);  -- new at each change: is a copy current?
    INSERT INTO revision VALUES (random());
    """,
)
"""Script n leads from format n to n + 1. Never change one that has been released: add one.

Each must add a table or a column, which is how a new format is told from a garbled number.
"""

FORMAT = len(MIGRATIONS)
_IMPLAUSIBLE_FORMAT = 100  # no format will get this far


class TooNew(Mistake):
    """The file was written by a later version, and must be left as it is."""


class Damaged(sqlite3.DatabaseError):
    """SQLite finds fault with the file, or it lacks the tables that its format number promises."""


def is_damage(error: Exception) -> bool:
    """Whether the file is at fault, and not a full, read-only or busy disk or a bug of ours."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    # An error message that quotes a garbled schema cannot even be decoded.
    garbled = isinstance(error, Damaged | UnicodeDecodeError)
    return garbled or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def cause_of(error: Exception) -> str:
    """Return what one of DISK_ERRORS says, without the number and the path that the system adds."""
    return getattr(error, "strerror", None) or str(error)


def is_denied(error: Exception) -> bool:
    name = getattr(error, "sqlite_errorname", "")
    return isinstance(error, PermissionError) or "READONLY" in name or "CANTOPEN" in name


def disk_trouble(error: Exception) -> Phrase:
    """Return the cause and the cure of one of DISK_ERRORS that is no damage, for a page."""
    name, number = getattr(error, "sqlite_errorname", ""), getattr(error, "errno", None)
    if name == "SQLITE_FULL" or number in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return Phrase("the box's disk is full; make room on it, and try again")
    if name.startswith("SQLITE_BUSY"):
        return Phrase("the saved games are in use; try again in a moment")
    if is_denied(error):
        return Phrase("the box may not use its own files; have their permissions checked")
    return Phrase("the box's disk is full or faulty; restart the box, and try again")


def is_a_database(path: Path) -> bool:
    """Never ask this of a file that is open: closing it again would drop SQLite's locks."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def check(connection: sqlite3.Connection) -> None:
    """Look through the whole file, for damage that play would not run into."""
    if connection.execute("PRAGMA integrity_check(1)").fetchone()[0] not in ("ok", b"ok"):
        raise Damaged("it fails SQLite's check")


def has_table(connection: sqlite3.Connection, name: str) -> bool:
    """A file of an older format is read as it is, and so lacks the later tables."""
    query = "SELECT 1 FROM sqlite_master WHERE name = ?"
    return connection.execute(query, (name,)).fetchone() is not None


def _columns(connection: sqlite3.Connection) -> set[tuple[bytes, bytes]]:
    query = "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c"
    return set(connection.execute(f"{query} WHERE m.type = 'table'"))


def _empty(version: int) -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", isolation_level=None)
    connection.text_factory = bytes
    connection.executescript("".join(MIGRATIONS[:version]))
    return connection


@cache
def _columns_of(version: int) -> set[tuple[bytes, bytes]]:
    with closing(_empty(version)) as connection:
        return _columns(connection)


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    """Return the file's format number, which is 0 for a new file. Raises TooNew or Damaged."""
    try:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        columns = _columns(connection)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:  # such as "unsupported file format"
            raise Damaged(error) from error
        raise
    fits = next(each for each in range(FORMAT, -1, -1) if _columns_of(each) <= columns)
    if version == fits and (version or not columns):
        return version
    flipped = columns == _columns_of(fits) and (version ^ fits).bit_count() == 1
    if FORMAT < version < _IMPLAUSIBLE_FORMAT and not flipped:
        text = (
            f"{path} is from a newer version (format {version}; this one reads {FORMAT}) and was "
            "left untouched; upgrade Balloon Companion, or use another --state-dir"
        )
        on_page = Phrase("these games were saved by a newer version; upgrade Balloon Companion")
        raise TooNew(reworded(text, on_page=on_page))
    raise Damaged(f"its tables are not those of format {version}")


def connect(path: Path, mode: str, patience: float = 3) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?mode={mode}"
    connection = sqlite3.connect(
        address, uri=True, timeout=patience, isolation_level=None, check_same_thread=False
    )
    connection.text_factory = bytes  # JSON is decoded from bytes, and damage is no decoding error
    return connection


def open_for_writing(path: Path, patience: float = 3) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as on_failure:
        connection = on_failure.enter_context(closing(connect(path, "rwc", patience)))
        version = format_of(connection, path)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA cache_size = 64")
        if version < FORMAT:
            scripts = "".join(MIGRATIONS[version:])
            connection.executescript(f"BEGIN; {scripts} PRAGMA user_version = {FORMAT}; COMMIT;")
        on_failure.pop_all()
    return connection


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        changes = connection.total_changes
        yield
        if connection.total_changes > changes:
            connection.execute("UPDATE revision SET token = random()")


def copy_database(path: Path, to: Path) -> Path:
    shutil.copyfile(path, to)
    if (log := Path(f"{path}-wal")).exists():
        shutil.copyfile(log, f"{to}-wal")
    return to


def remove_database(path: Path) -> None:
    path.unlink(missing_ok=True)
    remove_side_files(path)


def remove_side_files(path: Path) -> None:
    for suffix in ("-wal", "-shm", "-journal"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def replace_durably(path: Path, to: Path) -> None:
    """Rename a file so that after a power cut `to` is the old file or the new one, whole."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())
    path.replace(to)
    if os.name == "posix":
        folder = os.open(to.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A steady view of the file, in whatever older format it has; an empty one if there is none."""
    with ExitStack() as stack:
        try:
            path.stat()
            connection = stack.enter_context(closing(connect(path, "ro")))
            version = format_of(connection, path)
        except (FileNotFoundError, NotADirectoryError):
            version = 0
        except sqlite3.OperationalError:
            # Even to read, SQLite must make files beside it, and this folder does not let us.
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            copy = copy_database(path, folder / path.name)
            connection = stack.enter_context(closing(connect(copy, "rw")))
            version = format_of(connection, path)
        if not version:
            connection = stack.enter_context(closing(_empty(FORMAT)))
        connection.execute("PRAGMA cache_size = 64")
        connection.execute("BEGIN")
        connection.execute("SELECT count(*) FROM sqlite_master").fetchall()  # the view begins here
        yield connection
