"""Find the installed games, ours like any other, and leave out those that cannot be used."""

import re
import sys
import traceback
from contextlib import redirect_stdout
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

import msgspec

from companion.errors import Mistake
from companion.language import NAMES, words_in
from companion.table.catalogue import Catalogue, in_a_line
from companion.table.game import Game
from companion.table.match import Setup, require
from companion.table.settings import BoxSettings

GROUP = "balloon_companion.games"
_PLAY_FLAGS = {"config", "game", "help", "host", "players", "port", "state_dir", "terminal", "web"}
_PRINT_FLAGS = {"config", "help", "language", "output", "paper"}
_NAME = re.compile("[a-z][a-z0-9_]*")


def _is_ours(entry: EntryPoint) -> bool:
    return entry.value.startswith("companion.")


def entry_points_of_games() -> list[EntryPoint]:
    """Return the games' entry points, ours first, so that a plug-in cannot take their names."""
    found = entry_points(group=GROUP)
    return sorted(found, key=lambda each: (not _is_ours(each), each.value))


@cache
def installed_games() -> Catalogue:
    games: dict[str, Game] = {}
    left_out = {}
    for entry in entry_points_of_games():
        if entry.name in games:
            left_out[entry.value] = f"another game is called {entry.name} already"
            continue
        try:
            with redirect_stdout(sys.stderr):  # a stray print must not spoil a record or JSON
                game = entry.load()
            games[entry.name] = game if _is_ours(entry) else checked(game, entry.name)
        except Mistake as error:
            left_out[entry.name] = str(error)
        except (Exception, SystemExit) as error:  # whatever somebody else's code does on import
            left_out[entry.name] = f"loading {entry.value} raised {in_a_line(error)}{_place(error)}"
    return Catalogue.of(games.values(), left_out)


def _place(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return "" if frame.filename.startswith("<") else f" ({frame.filename}, line {frame.lineno})"


def checked(game: object, name: str) -> Game:
    """Find now what would otherwise stop the start, the saving or the command line.

    Our own games pass this in a test, which spares every start the time.
    """
    if not isinstance(game, Game):
        raise Mistake(f"its entry point names a {type(game).__name__}, and must name a Game")
    require(issubclass(game.setup, Setup), "its setup must be a subclass of Setup")
    require(isinstance(game.name, str), "its Setup.game must be a ClassVar that holds its name")
    require(game.name == name, f"its entry point must be called {game.name!r}, as Setup.game is")
    require(_NAME.fullmatch(name), "its name may hold only small letters, digits and _")
    require(not hasattr(BoxSettings, name), "the box's own settings use that name")
    require(isinstance(game.rank, int), "its rank must be a whole number")
    folder = game.browser and getattr(game.browser, "folder", None)
    usable = game.browser is None or isinstance(folder, Path)
    require(usable, "its browser must be a BrowserView, with a Path for its folder")
    for stored in (game.setup, game.moves, game.settings):
        msgspec.json.Decoder(stored)
    if game.settings:
        frozen = game.settings().__struct_config__.frozen
        require(frozen, "its settings must be a Struct with frozen=True")
    for kind in (kind for kind in game.files if kind.setting):
        usual = getattr(game.settings and game.settings(), kind.setting)
        require(
            usual == "" or usual in kind.built_in,
            f'its setting {kind.setting!r} must be "" by default, or name a built-in {kind.noun}',
        )
    _check_flags(game)
    for language in NAMES if game.locale else ():
        words_in(language, (str(game.locale),))
    return game


def _check_flags(game: Game) -> None:
    known = game.setup.__struct_fields__ + getattr(game.settings, "__struct_fields__", ())
    for flag in game.flags:
        require(
            flag.choices or flag.name in known,
            f"its flag {flag.name!r} sets nothing; name it for a field of its set-up or settings",
        )
    groups = [(game.flags, _PLAY_FLAGS), *((each.flags, _PRINT_FLAGS) for each in game.printouts)]
    for flags, taken in groups:
        for flag in flags:
            usable = _NAME.fullmatch(flag.name) and flag.name not in taken
            require(usable, f"a flag of a game cannot be called {flag.name!r}")
            require(flag.values, f"its flag {flag.name!r} has no values")
