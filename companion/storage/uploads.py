"""The files that the host has sent from a browser. They lie in the state folder."""

from pathlib import Path
from typing import Any

from companion.plugins import installed_games
from companion.storage.database import replace_durably
from companion.storage.game_files import files_in, read_folder
from companion.table.files import FileKind, GameFiles

FOLDER = "uploads"


def kinds() -> dict[str, FileKind[Any]]:
    return {kind.folder: kind for game in installed_games() for kind in game.files}


def read_uploads(state: Path) -> GameFiles:
    return {kind: read_folder(kind, state / FOLDER) for kind in kinds().values()}


def uploads_of(state: Path, kind: FileKind[Any]) -> dict[str, Path]:
    return files_in(state / FOLDER / kind.folder, kind)


def store_upload(state: Path, kind: FileKind[Any], file: Path) -> None:
    """Keep this file, in place of any with the same name, whatever that one's suffix."""
    folder, old = state / FOLDER / kind.folder, uploads_of(state, kind).get(file.stem)
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / ".draft"
    draft.write_bytes(file.read_bytes())
    replace_durably(draft, folder / file.name)
    if old and old.name != file.name:
        old.unlink()
