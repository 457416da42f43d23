"""What `companion check` says of a deck, so that its owner can see that it was read as meant."""

from collections import Counter

from companion.errors import Phrase, joined
from companion.games.balloon.deck import Deck
from companion.games.balloon.word_lists.lines import excerpt


def described(deck: Deck) -> str:
    reading, card = deck.reading, deck.cards[0]
    first, second = (f"{w} ({value})" for w, value in zip(card, deck.values_of(card), strict=True))
    values = Counter(value for each in deck.cards for value in deck.values_of(each))
    uses = Counter(word.lower() for each in deck.cards for word in each)
    lines: list[str] = [
        Phrase("a deck of {n} cards", n=len(deck.cards)),
        Phrase("It was read as {shape}.", shape=reading.shape),
        Phrase("Words worth 1 point: {n}. Words worth 2 points: {m}.", n=values[1], m=values[2]),
        Phrase("The first card is {first} / {second}.", first=first, second=second),
    ]
    for label, texts in (
        (Phrase("Left over, so add a word"), [reading.odd_word] if reading.odd_word else []),
        (Phrase("Passed over as a title, a heading or a comment"), reading.passed_over),
        (Phrase("Dropped as duplicates"), reading.duplicates),
        (Phrase("On more than one card"), [word for word, count in uses.items() if count > 1]),
    ):
        if texts:
            examples = joined(", ", _some([excerpt(text) for text in texts]))
            lines.append(joined("", [label, ": ", examples, "."]))
    lines += _some([Phrase("Warning: {text}.", text=text) for text in reading.warnings])
    return joined("\n", lines)


def _some(texts: list[str]) -> list[str]:
    return [*texts[:5], Phrase("and {n} more", n=len(texts) - 5)] if texts[5:] else texts
