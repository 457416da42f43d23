"""A deck of words to draw, and how its cards are dealt without repeats."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec import Struct

from companion.games.balloon.rules import Value

WordCard = tuple[str, str]
Used = tuple[tuple[str, ...], ...]
HAND = 2


class Reading(Struct, frozen=True):
    """How a file became a deck, for its owner to check."""

    shape: str = ""
    passed_over: Sequence[str] = ()  # titles, headings and comments
    duplicates: Sequence[str] = ()
    warnings: Sequence[str] = ()  # each names its line
    left_out: int = 0  # the words that cannot be dealt
    odd_word: str = ""


class Deck(Struct, frozen=True):
    cards: tuple[WordCard, ...]
    values: Mapping[WordCard, tuple[Value, Value]] = {}  # where they are not 1 and 2
    reading: Reading = Reading()
    editions: Mapping[str, "Deck"] = {}  # by language; a deck that has them has no cards itself

    def values_of(self, card: WordCard) -> tuple[Value, Value]:
        return self.values.get(card, (1, 2))

    def in_language(self, language: str) -> "Deck":
        return self.editions.get(language, self)


def draw(deck: Sequence[WordCard], used: Used, seed: int) -> tuple[tuple[WordCard, ...], Used]:
    """A hand, and the cards that are used after it. None comes again until all have come."""
    luck, seen = Random(seed), set(used)
    fresh = [card for card in deck if card not in seen]
    hand = luck.sample(fresh, min(HAND, len(fresh)))
    if len(hand) == HAND:
        return tuple(hand), (*used, *hand)
    more = luck.sample([card for card in deck if card not in hand], HAND - len(hand))
    return (*hand, *more), tuple(more)
