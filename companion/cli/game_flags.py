"""Turn the flags that games declare into options of the command line, and read their values."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from msgspec.structs import replace

from companion.errors import Mistake
from companion.plugins import installed_games
from companion.storage.game_files import read_file
from companion.table.files import FileKind, GameFiles
from companion.table.flags import Flag

Command = TypeVar("Command", bound=Callable[..., Any])


def spelled(name: str) -> str:
    return "--" + name.replace("_", "-")


def type_of(flag: Flag) -> click.ParamType[Any]:
    values = flag.values
    if isinstance(values, tuple):
        return click.Choice(values, case_sensitive=False)
    if isinstance(values, range):
        return click.IntRange(values[0], values[-1])
    return click.types.convert_type(values if isinstance(values, type) else str)


def option_for(flag: Flag) -> Callable[[Command], Command]:
    return click.option(
        spelled(flag.name),
        type=type_of(flag),
        help=flag.help,
        metavar=flag.metavar or ("FILE" if isinstance(flag.values, FileKind) else None),
        default=flag.default,
        show_default=flag.default is not None,
    )


def owners_of(name: str) -> dict[str, Flag]:
    """The games that have a flag of this name, each with its own idea of it."""
    return {game.name: f for game in installed_games() for f in game.flags if f.name == name}


def game_flags(command: Command) -> Command:
    """Add `--game`, `--players`, and the flags of every game."""
    games = installed_games()
    for name in reversed(dict.fromkeys(flag.name for game in games for flag in game.flags)):
        first, *others = owners = list(owners_of(name).values())
        if any(other.values != first.values for other in others):  # checked once the game is known
            first = Flag(name, " ".join(flag.help for flag in owners))
        command = option_for(replace(first, default=None))(command)
    names = "Names for seats 1, 2, 3...; the first begins."
    command = click.option("--players", metavar="A,B,C", help=names)(command)
    return click.option(
        "--game",
        type=click.Choice([*games.by_name, *games.left_out], case_sensitive=False),
        help="Skip the menus and play this game; needs --players.",
    )(command)


def file_named(name: str, kind: FileKind[Any], game_files: GameFiles) -> Any:
    """Read the file at this path, or else take the game's file of this name."""
    if os.path.exists(name) or os.path.dirname(name):
        return read_file(kind, Path(name))
    for key in (name.casefold(), Path(name).stem.casefold()):
        if key in game_files[kind]:
            return game_files[kind][key]
    raise Mistake(
        f"there is no {kind.noun} {name}; give its path, or one of: {', '.join(game_files[kind])}"
    )
