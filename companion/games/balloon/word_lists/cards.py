"""Make cards of the words that a file lists."""

from collections.abc import Iterable, Sequence

from companion.errors import Mistake, Phrase
from companion.games.balloon.deck import HAND, Deck, Reading, WordCard
from companion.games.balloon.rules import Value
from companion.games.balloon.word_lists.listing import Entry, Listing
from companion.typesetting.font import can_draw

_MOST_LETTERS = 2000  # each must be tried in the font, which takes time


def deck_of(listing: Listing) -> Deck:
    """The file's own pairs come first, each once, and then the cards made of single words."""
    paired = [word for pair in listing.pairs for word in pair]
    undrawable = _undrawable([*paired, *(word for word, _ in listing.words)])
    pairs: dict[WordCard, None] = {}
    singles, duplicates = list(listing.words), []
    for easy, hard in listing.pairs:
        if easy in undrawable or hard in undrawable:
            singles += [(easy, 1), (hard, 2)]
        elif (easy, hard) in pairs:
            duplicates.append(f"{easy} / {hard}")
        else:
            pairs[easy, hard] = None
    seen, fresh = {word.casefold() for pair in pairs for word in pair}, []
    for word, value in singles:
        if word.casefold() in seen:
            duplicates.append(word)
        elif word not in undrawable:
            seen.add(word.casefold())
            fresh.append((word, value))
    made, odd_word = _paired(fresh)
    cards = (*pairs, *made)
    if len(cards) < HAND:
        raise _too_few(2 * len(cards) + bool(odd_word), listing, list(undrawable))
    reading = Reading(
        listing.shape, listing.passed_over, tuple(duplicates), tuple(undrawable), odd_word
    )
    return Deck(cards, {card: values for card, values in made.items() if values != (1, 2)}, reading)


def _undrawable(words: Iterable[str]) -> dict[str, None]:
    unusual = [word for word in words if not word.isascii()]
    letters = set("".join(unusual))
    if len(letters) > _MOST_LETTERS:
        raise Mistake(
            Phrase(
                "it has {n} different letters, and the display cannot draw so many; "
                "keep the words that are in Latin, Greek or Cyrillic letters",
                n=len(letters),
            )
        )
    missing = {letter for letter in letters if not can_draw(letter)}
    return dict.fromkeys(word for word in unusual if not missing.isdisjoint(word))


def _paired(entries: Sequence[Entry]) -> tuple[dict[WordCard, tuple[Value, Value]], str]:
    """An easy word goes with a harder one as far as they last, and the rest with each other."""
    easy = [word for word, value in entries if value == 1]
    harder = [word for word, value in entries if value == 2]
    cards: dict[WordCard, tuple[Value, Value]] = {}
    for card in zip(easy, harder, strict=False):
        cards[card] = (1, 2)
    rest = easy[len(cards) :] or harder[len(cards) :]
    worth: Value = 1 if len(easy) > len(harder) else 2
    for card in zip(rest[::2], rest[1::2], strict=False):
        cards[card] = (worth, worth)
    return cards, rest[-1] if len(rest) % 2 else ""


def _too_few(words: int, listing: Listing, undrawable: Sequence[str]) -> Mistake:
    if undrawable:
        return Mistake(
            Phrase(
                "too few cards, as the display cannot draw words such as {word!r}; "
                "give at least {fewest} in Latin, Greek or Cyrillic letters, without emoji",
                word=undrawable[0],
                fewest=2 * HAND,
            )
        )
    too_few = Phrase(
        "too few cards; give at least {fewest} different words, not {n}", fewest=2 * HAND, n=words
    )
    if not words:
        return Mistake(too_few)
    return Mistake(
        Phrase(
            "{too_few}, with commas or line ends between them (it was read as {shape})",
            too_few=too_few,
            shape=listing.shape,
        )
    )
