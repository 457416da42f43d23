"""Turn the settings file and the flags into a checked `Launch`."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from companion.cli.game_flags import file_named, owners_of, spelled, type_of
from companion.daemon.start import Launch
from companion.errors import Mistake, about
from companion.plugins import installed_games
from companion.settings import Settings, read_settings
from companion.storage.folders import default_settings_file
from companion.storage.game_files import read_game_files
from companion.table.files import FileKind, GameFiles
from companion.table.flags import Flag
from companion.table.game import Game
from companion.table.names import checked_name, is_unnamed
from companion.table.opening import Wish
from companion.table.settings import with_changes


def load_settings(file: Path | None, under: Mapping[str, object] | None = None) -> Settings:
    """`under` has values, by keys such as "table.sound", for what the file does not set."""
    path = file or default_settings_file()
    if file or path.exists():
        return read_settings(path, under)
    return with_changes(Settings(), under or {})


def game_files_for(settings: Settings, file: Path | None) -> GameFiles:
    path = file or default_settings_file()
    with about(path):
        return read_game_files(settings, path.parent)


def _game_for(game: str | None, players: str | None, given: Collection[str]) -> Game | None:
    """Return the named game; else, with players, the one that the flags are for, or the first."""
    games = installed_games()
    if game is None and players:
        game = next(iter(owners_of(next(iter(given))) if given else games.by_name), "")
    if game is None:
        return None
    if game not in games:
        raise Mistake(games.why_not(game))
    for name in given:
        if game not in (owners := owners_of(name)):
            raise Mistake(f"{spelled(name)} is for --game {next(iter(owners))}; leave it out")
    return games[game]


def _is_a_setting(name: str, game: Game) -> bool:
    return name in getattr(game.settings, "__struct_fields__", ())


def _with_flag(launch: Launch, game: Game, flag: Flag, typed: object) -> tuple[Launch, Any]:
    """Return the launch with the flag's setting fixed, if it is one, and the flag's value."""
    assert launch.game_files is not None
    try:
        value = setting = type_of(flag).convert(typed, None, None)
    except click.BadParameter as error:
        raise Mistake(f"{spelled(flag.name)}: {error.message}") from error
    if isinstance(kind := flag.values, FileKind):
        value, files = file_named(value, kind, launch.game_files), launch.game_files[kind]
        setting = next((key for key, each in files.items() if each == value), spelled(flag.name))
        launch = replace(launch, game_files={**launch.game_files, kind: {**files, setting: value}})
    if _is_a_setting(flag.name, game):
        launch = replace(launch, flags=launch.flags | {f"{game.name}.{flag.name}": setting})
    return launch, value


def _names(players: str) -> tuple[str, ...]:
    """Here "Player 3" is allowed, for a seat that is to have no name."""
    names: list[str] = []
    for typed in map(str.strip, players.split(",")):
        names.append(typed if is_unnamed(typed) else checked_name(typed, taken=names))
    return tuple(names)


def launch(
    config: Path | None,
    game: str | None,
    players: str | None,
    under: Mapping[str, object] | None = None,
    **flags: Any,
) -> Launch:
    """Check and return everything that the settings file and the flags ask for."""
    settings = load_settings(config, under)
    launch = Launch(settings, game_files_for(settings, config))
    given = {name: value for name, value in flags.items() if value is not None}
    chosen = _game_for(game, players, given)
    if chosen is None or players is None:
        return _without_players(launch, chosen, given)
    choices: dict[str, Any] = {}
    with about("--players"):
        names = _names(players)
        chosen.setup.check_players(names)
    for flag in (flag for flag in chosen.flags if flag.name in given):
        launch, value = _with_flag(launch, chosen, flag, given[flag.name])
        if flag.choices:
            choices.update(flag.choices(value, names))
        elif flag.name in chosen.setup.__struct_fields__:
            choices[flag.name] = value
    return replace(launch, wish=Wish(chosen.name, names, choices))


def _without_players(launch: Launch, chosen: Game | None, given: Mapping[str, object]) -> Launch:
    """Only flags that are settings make sense: they hold for whoever sits down later."""
    no_names = "needs the names too; add --players Ann,Ben,Cy"
    if chosen:
        raise Mistake(f"--game {no_names}")
    for name, typed in given.items():
        owner, flag = next(iter(owners_of(name).items()))
        game = installed_games()[owner]
        if not _is_a_setting(name, game):
            raise Mistake(f"{spelled(name)} {no_names}")
        launch, _ = _with_flag(launch, game, flag, typed)
    return launch
