"""What `companion check` says of a deck, so that its owner can see that it was read as meant."""

from collections import Counter
from collections.abc import Sequence

from companion.errors import Phrase, joined
from companion.games.balloon.deck import Deck
from companion.games.balloon.word_lists.listing import excerpt

_EXAMPLES = 5


def described(deck: Deck) -> str:
    reading, card = deck.reading, deck.cards[0]
    first, second = (f"{w} ({value})" for w, value in zip(card, deck.values_of(card), strict=True))
    values = Counter(value for each in deck.cards for value in deck.values_of(each))
    worth = Phrase(
        "Words worth 1 point: {easy}. Words worth 2 points: {hard}.", easy=values[1], hard=values[2]
    )
    lines = [
        Phrase("a deck of {n} cards", n=len(deck.cards)),
        Phrase("It was read as {shape}.", shape=reading.shape),
        worth if values[2] else Phrase("Every word is worth 1 point."),
        Phrase("The first card is {first} / {second}.", first=first, second=second),
    ]
    if reading.odd_word:
        lines.append(
            Phrase(
                "{word!r} is left over; add one more word to make it a card.", word=reading.odd_word
            )
        )
    uses = Counter(word.casefold() for each in deck.cards for word in each)
    repeated = [word for word, count in uses.items() if count > 1]
    for label, texts in (
        (Phrase("Passed over as a title or a heading"), reading.passed_over),
        (Phrase("Dropped as duplicates"), reading.duplicates),
        (Phrase("Warning: on more than one card"), repeated),
        (Phrase("Warning: left out, as the display cannot draw them"), reading.undrawable),
    ):
        if texts:
            lines.append(joined("", [label, ": ", _some(texts), "."]))
    return joined("\n", lines)


def _some(texts: Sequence[str]) -> str:
    shown, more = ", ".join(map(excerpt, texts[:_EXAMPLES])), len(texts) - _EXAMPLES
    return Phrase("{shown} and {n} more", shown=shown, n=more) if more > 0 else shown
