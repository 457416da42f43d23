"""The games that the box has, and those that it has left out."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.language import Language, Words, words_in
from companion.table.game import Game
from companion.table.settings import BoxSettings, with_sections

T = TypeVar("T")


class GameFailure(Exception):
    """A game has a bug that would spoil the box for all the others, so it must be left out."""

    def __init__(self, game: str, cause: str) -> None:
        super().__init__(f"{game} is left out: {cause}")
        self.game, self.cause = game, cause


def in_a_line(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())


def from_game(game: Game, part: str, call: Callable[[], T]) -> T:
    """Call a game's code for a screen that all games share. Raises GameFailure."""
    try:
        return call()
    except GameFailure:
        raise
    except (Exception, SystemExit) as error:
        raise GameFailure(game.name, f"its {part} raised {in_a_line(error)}") from error


class Catalogue(Struct, frozen=True):
    by_name: Mapping[str, Game]  # in the order of the home menu
    left_out: Mapping[str, str]  # each with the cause
    settings: type[BoxSettings]
    locales: tuple[str, ...]

    @classmethod
    def of(cls, games: Iterable[Game], left_out: Mapping[str, str]) -> "Catalogue":
        ordered = sorted(games, key=lambda game: (game.rank, game.name))
        sections = tuple((game.name, game.settings) for game in ordered if game.settings)
        locales = tuple(dict.fromkeys(str(game.locale) for game in ordered if game.locale))
        by_name = {game.name: game for game in ordered}
        return cls(by_name, left_out, with_sections(sections), locales)

    def __iter__(self) -> Iterator[Game]:
        return iter(self.by_name.values())

    def __contains__(self, name: str) -> bool:
        return name in self.by_name

    def __getitem__(self, name: str) -> Game:
        return self.by_name[name]

    def without(self, failure: GameFailure) -> "Catalogue":
        rest = {name: game for name, game in self.by_name.items() if name != failure.game}
        return replace(self, by_name=rest, left_out={**self.left_out, failure.game: failure.cause})

    def why_not(self, name: object) -> str:
        """Say why a game is not here."""
        if isinstance(name, str) and name in self.left_out:
            return str(GameFailure(name, self.left_out[name]))
        return f"unknown game {name!r}; install it, or use {' or '.join(self.by_name)}"

    def words(self, language: Language) -> Words:
        return words_in(language, self.locales)
