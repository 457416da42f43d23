"""`companion print`: sheets as PDF."""

from pathlib import Path
from typing import Any

import click

from companion.cli import launching, options
from companion.cli.game_flags import file_named, option_for
from companion.errors import Mistake
from companion.language import NAMES, Language
from companion.plugins import installed_games
from companion.table.files import FileKind
from companion.table.flags import PrintOrder, Printout
from companion.table.game import Game
from companion.table.settings import value_of

_output = click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    metavar="FILE",
    help="Where to write it. Default: its name with .pdf, unless another such file is there.",
)
_paper = click.option(
    "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4"
)
_language = click.option(
    "--language",
    type=click.Choice(list(NAMES), case_sensitive=False),
    help="Default: that of the settings file.",
)


def _write(pdf: bytes, output: Path | None, usual: str) -> None:
    path = output or Path(usual)
    try:
        if output is None and path.exists() and path.read_bytes() != pdf:
            raise Mistake(f"{path} is already there; give --output {path} to replace it")
        path.write_bytes(pdf)
    except OSError as error:
        raise Mistake(f"{path}: {error.strerror}; give another --output") from error
    click.echo(f"Wrote {path}.")


def _command(game: Game, printout: Printout) -> click.Command:
    def write(
        config: Path | None,
        language: Language | None,
        paper: str,
        output: Path | None,
        **flags: Any,
    ) -> None:
        settings = launching.load_settings(config)
        for flag in printout.flags:
            if isinstance(kind := flag.values, FileKind):
                name = flags[flag.name]
                if name is None and kind.setting:
                    name = value_of(settings, f"{game.name}.{kind.setting}")
                shelf = launching.shelf_for(settings, config)
                flags[flag.name] = file_named(name, kind, shelf) if name else None
        words = installed_games().words(language or settings.table.language)
        printed = printout.draw(PrintOrder(settings, words, paper, flags))
        _write(printed.pdf, output, f"{printout.name}.pdf")
        if printed.note:
            click.echo(printed.note)

    for option in (
        _output,
        _paper,
        _language,
        options.config,
        *map(option_for, printout.flags[::-1]),
    ):
        write = option(write)
    return click.command(printout.name, help=printout.help)(write)


@click.group(
    name="print",
    # Of two with one name, the later wins, and that must be ours.
    commands=[_command(game, each) for game in installed_games() for each in game.printouts][::-1],
)
def print_sheets() -> None:
    """Write a sheet to print, as a PDF."""
