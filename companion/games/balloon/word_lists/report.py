"""What `companion check` says of a deck, so that its owner can see that it was read as meant."""

from collections import Counter
from collections.abc import Sequence

from companion.games.balloon.deck import Deck
from companion.games.balloon.word_lists.listing import excerpt

_EXAMPLES = 5


def described(deck: Deck) -> str:
    reading, card = deck.reading, deck.cards[0]
    first, second = (f"{w} ({value})" for w, value in zip(card, deck.values_of(card), strict=True))
    values = Counter(value for each in deck.cards for value in deck.values_of(each))
    worth = f"Words worth 1 point: {values[1]}. Words worth 2 points: {values[2]}."
    lines = [
        f"a deck of {len(deck.cards)} cards",
        f"It was read as {reading.shape}.",
        worth if values[2] else "Every word is worth 1 point.",
        f"The first card is {first} / {second}.",
    ]
    if reading.odd_word:
        lines.append(f"{reading.odd_word!r} is left over; add one more word to make it a card.")
    uses = Counter(word.casefold() for each in deck.cards for word in each)
    for label, texts in (
        ("Passed over as a title or a heading", reading.passed_over),
        ("Dropped as duplicates", reading.duplicates),
        ("Warning: on more than one card", [word for word, count in uses.items() if count > 1]),
        ("Warning: left out, as the display cannot draw them", reading.undrawable),
    ):
        if texts:
            lines.append(f"{label}: {_some(texts)}.")
    return "\n".join(lines)


def _some(texts: Sequence[str]) -> str:
    shown, more = ", ".join(map(excerpt, texts[:_EXAMPLES])), len(texts) - _EXAMPLES
    return f"{shown} and {more} more" if more > 0 else shown
