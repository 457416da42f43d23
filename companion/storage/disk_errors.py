"""What can go wrong with the database and its disk, and how to tell one from another."""

import errno
import sqlite3

from companion.errors import Mistake, Phrase

DISK_ERRORS = (sqlite3.Error, OSError, UnicodeError)


class TooNew(Mistake):
    """The file was written by a later version, and must be left as it is."""


class Damaged(sqlite3.DatabaseError):
    """The file fails SQLite's check or a checksum, or lacks the tables of its format."""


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


def is_full(error: Exception) -> bool:
    name, number = getattr(error, "sqlite_errorname", ""), getattr(error, "errno", None)
    return name == "SQLITE_FULL" or number in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def disk_trouble(error: Exception) -> Phrase:
    """Return the cause and the cure of one of DISK_ERRORS that is no damage, for a page."""
    if is_full(error):
        return Phrase("the box's disk is full; make room on it, and try again")
    if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
        return Phrase("the saved games are in use; try again in a moment")
    if is_denied(error):
        return Phrase("the box may not use its own files; have their permissions checked")
    return Phrase("the box's disk is full or faulty; restart the box, and try again")
