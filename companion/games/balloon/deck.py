"""A deck of words to draw, and how its cards are dealt without repeats."""

from collections.abc import Sequence
from random import Random

WordCard = tuple[str, str]
"""The easy word, worth 1, and the hard one, worth 2."""

Deck = tuple[WordCard, ...]

Used = tuple[tuple[str, ...], ...]
HAND = 2


def draw(deck: Sequence[WordCard], used: Used, seed: int) -> tuple[Deck, Used]:
    """A hand, and the cards that are used after it. None comes again until all have come."""
    luck, seen = Random(seed), set(used)
    fresh = [card for card in deck if card not in seen]
    hand = luck.sample(fresh, min(HAND, len(fresh)))
    if len(hand) == HAND:
        return tuple(hand), (*used, *hand)
    more = luck.sample([card for card in deck if card not in hand], HAND - len(hand))
    return (*hand, *more), tuple(more)
