"""The decks that come with the box."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from companion.games.balloon.deck import Deck
from companion.language import NAMES

FOLDER = Path(__file__).parents[1] / "decks"
KIDS = "kids"
_NAMES = (*NAMES, KIDS)


def deck_from(text: str) -> Deck:
    """The reader is imported when it is needed, so that a box without words stays smaller."""
    from companion.games.balloon.word_lists import shapes

    return shapes.deck_from(text)


@cache
def _read(name: str) -> Deck:
    if name == KIDS:
        return Deck((), editions={language: _read(f"{KIDS}-{language}") for language in NAMES})
    return deck_from((FOLDER / f"{name}.csv").read_text("utf-8"))


class _OurDecks(Mapping[str, Deck]):
    """Each is read when it is first used, so that the start need not wait for them."""

    def __getitem__(self, name: str) -> Deck:
        if name not in _NAMES:
            raise KeyError(name)
        return _read(name)

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)


OUR_DECKS: Mapping[str, Deck] = _OurDecks()
