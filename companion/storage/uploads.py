"""The files that the host has sent from a browser. They lie in the state folder."""

import re
import sqlite3
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path
from typing import Any

from companion.plugins import installed_games
from companion.storage.database import replace_durably
from companion.storage.disk_errors import Damaged
from companion.storage.game_files import files_in, read_folder
from companion.storage.sealed_rows import rows
from companion.table.files import FileKind, GameFiles

FOLDER = "uploads"
_PLAIN_NAME = r"[^./\\:\0][^/\\:\0]*"  # which cannot lead out of its folder


def kinds() -> dict[str, FileKind[Any]]:
    return {kind.folder: kind for game in installed_games() for kind in game.files}


def read_uploads(state: Path) -> GameFiles:
    return {kind: read_folder(kind, state / FOLDER) for kind in kinds().values()}


def uploads_of(state: Path, kind: FileKind[Any]) -> dict[str, Path]:
    return files_in(state / FOLDER / kind.folder, kind)


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(".draft")
    draft.write_bytes(data)
    replace_durably(draft, path)


def store_upload(state: Path, kind: FileKind[Any], file: Path) -> None:
    """Keep this file, in place of any with the same name, whatever that one's suffix."""
    old = uploads_of(state, kind).get(file.stem)
    _write(state / FOLDER / kind.folder / file.name, file.read_bytes())
    if old and old.name != file.name:
        old.unlink()


def uploads_to_back_up(state: Path) -> Iterator[tuple[str, bytes]]:
    """Yield each upload's path and content, also for games that are not installed just now."""
    for path in sorted((state / FOLDER).glob("[!.]*/[!.]*")):
        if path.is_file() and not path.is_symlink():
            yield f"{path.parent.name}/{path.name}", path.read_bytes()


def uploads_in(backup: sqlite3.Connection) -> Iterator[tuple[str, bytes]]:
    """Yield each upload's path and content. Raises Damaged."""
    for path, data in rows(backup, "uploads"):
        if not re.fullmatch(rf"{_PLAIN_NAME}/{_PLAIN_NAME}", name := path.decode()):
            raise Damaged(f"{name!r} is not the name of an upload")
        yield name, data


def restore_upload(state: Path, name: str, data: bytes) -> str | None:
    """Add an upload from a backup, and return its file's name, or None if it is here already.

    It replaces no other: where its name is taken, it gets a number.
    """
    path = state / FOLDER / name
    here = {each.stem.casefold(): each for each in path.parent.glob("[!.]*") if each.is_file()}
    stems = chain([path.stem], (f"{path.stem}-{number}" for number in count(2)))
    while other := here.get((stem := next(stems)).casefold()):
        if other.read_bytes() == data:
            return None
    _write(path.with_stem(stem), data)
    return path.with_stem(stem).name
