"""`companion check`, for the files that users type."""

from pathlib import Path
from typing import Any

import click

from companion.cli import launch_flags
from companion.cli.output import echo_json, worded
from companion.errors import Ambiguity, about, joined
from companion.plugins import installed_games
from companion.reading.text import read_text
from companion.reading.toml import parse_toml
from companion.reading.unseen import naming_unseen
from companion.settings import settings_from
from companion.table.files import FileKind


def _kinds() -> list[FileKind[Any]]:
    return [kind for game in installed_games() for kind in game.files]


def _kind_of(file: Path, text: str) -> FileKind[Any] | None:
    """Tell the kind by folder and suffix, or else as a game recognises it. None means settings."""
    suited = [kind for kind in _kinds() if file.suffix.lower() in kind.suffixes]
    for kind in suited:
        if file.absolute().parent.name == kind.folder:
            return kind
    for kind in (*suited, *_kinds()):
        if kind.recognises:
            if kind.recognises(file, text):
                return kind
        elif kind in suited and file.suffix.lower() != ".toml":
            return kind
    return None


def _answer_the_page(kind: FileKind[Any], text: str, choose: int | None) -> None:
    """Print the ways in which an ambiguous file can be read, or its text as mended for one."""
    try:
        kind.parse(text)
    except Ambiguity as ambiguity:
        if choose is None:
            labels = [worded(choice.label) for choice in ambiguity.choices]
            echo_json({"question": worded(ambiguity.question), "choices": labels})
        elif choose in range(len(ambiguity.choices)):
            click.echo(ambiguity.choices[choose].text, nl=False)
        else:
            raise
    else:
        click.echo(text, nl=False)


@click.command()
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@click.option("--choices", is_flag=True, hidden=True)
@click.option("--choose", type=int, hidden=True)
def check(file: Path, choices: bool, choose: int | None) -> None:
    """Check a settings file, or a game's file such as a board or a deck."""
    *nouns, last = "settings", *sorted({kind.noun for kind in _kinds()})
    text = read_text(file, f"{', '.join(nouns)} or {last}" if nouns else last)
    with about(file):
        kind = _kind_of(file, text)
        if kind and (choices or choose is not None):
            _answer_the_page(kind, text, choose)
            return
        if kind:
            click.echo(worded(joined(": ", [file, kind.describe(kind.parse(text))])))
            return
        data = parse_toml(text)
        with naming_unseen(text):
            settings = settings_from(data)
    launch_flags.game_files_for(settings, file)
    click.echo(f"{file}: {'valid settings' if data else 'empty, so the default settings'}")
