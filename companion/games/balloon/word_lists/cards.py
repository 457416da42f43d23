"""Make cards of the words that a file lists."""

import re
import unicodedata
from functools import cache

from msgspec import Struct

from companion.errors import Mistake, Phrase, joined
from companion.games.balloon.deck import HAND, Deck, Reading, WordCard
from companion.games.balloon.rules import Value
from companion.games.balloon.word_lists.lines import Line
from companion.typesetting.font import can_draw

_LONGEST_WORD = 40
_MOST_LETTERS = 2000  # each must be tried in the font, which takes time


class Listing(Struct):
    """What a reader has found so far."""

    shape: str = ""
    words: list[Line] = []
    cards: list[tuple[Line, Line]] = []  # an easy and a hard word that the file puts together
    passed_over: list[str] = []
    warnings: list[Phrase] = []

    def warn(self, word: Line, says: Phrase) -> None:
        self.warnings.append(word.remark(says))


def deck_of(listing: Listing) -> Deck:
    """The file's own cards come first, each once, and then those made of single words."""
    texts, left_out = _checked([*(word for card in listing.cards for word in card), *listing.words])
    cards: dict[WordCard, tuple[Value, Value]] = {}
    singles, duplicates = list(listing.words), []
    for easy, hard in listing.cards:
        if easy not in texts or hard not in texts:
            singles += [easy, hard]
        elif (card := (texts[easy], texts[hard])) in cards:
            duplicates.append(" / ".join(card))
        else:
            cards[card] = (1, 2)
    seen = {word.lower() for card in cards for word in card}  # casefold() makes "Masse" of "Maße"
    worth: dict[Value, list[str]] = {1: [], 2: []}
    levelled = any(word.level for word in singles)
    for word in filter(texts.__contains__, singles):
        if levelled and not word.level:
            listing.warn(word, Phrase("has no level, so it is worth 1 point; give it one"))
        (duplicates if texts[word].lower() in seen else worth[word.level or 1]).append(texts[word])
        seen.add(texts[word].lower())
    cards |= dict.fromkeys(zip(worth[1], worth[2], strict=False), (1, 2))
    value: Value = 1 if len(worth[1]) > len(worth[2]) else 2
    rest = worth[value][min(map(len, worth.values())) :]
    cards |= dict.fromkeys(zip(rest[::2], rest[1::2], strict=False), (value, value))
    warnings, odd = (*left_out, *listing.warnings), rest[-1] if len(rest) % 2 else ""
    if len(cards) < HAND:
        too_few = Phrase("too few cards; give at least {n} different words", n=2 * HAND)
        raise Mistake(joined("; ", [too_few, *warnings[:1]]))
    notes = Reading(listing.shape, listing.passed_over, duplicates, warnings, len(left_out), odd)
    return Deck(tuple(cards), {card: v for card, v in cards.items() if v != (1, 2)}, notes)


def _checked(words: list[Line]) -> tuple[dict[Line, str], list[Phrase]]:
    """Return the tidied text of each word that can be dealt, and why each other cannot."""
    if len(set("".join(word.text for word in words))) > _MOST_LETTERS:
        raise Mistake(Phrase("too many different letters; keep Latin, Greek and Cyrillic ones"))
    texts, left_out, drawable = {}, [], cache(can_draw)
    for word in words:
        # Python counts some control characters as blanks, and composes long texts slowly.
        text = re.sub(r"[^\S\x1c-\x1f\x85]+", " ", word.text).strip(" ")
        text = unicodedata.normalize("NFC", text[: 5 * _LONGEST_WORD])
        if re.fullmatch(r'"[^"]*|(?=.*\n)(?s:.*[,;|\t].*)', word.text):
            fault = Phrase('is left out, as a quote is not closed; add or remove a "')
        elif len(text) > _LONGEST_WORD:
            fault = Phrase("is left out; shorten it to {most} letters", most=_LONGEST_WORD)
        elif not text or re.search("[\x00-\x1f\x7f-\x9f\ufffd]", text):
            fault = Phrase("is left out, as it is garbled; type it again")
        elif not text.isascii() and not all(map(drawable, text)):
            fault = Phrase("is left out, as the display cannot draw it")
        else:
            texts[word] = text
            continue
        left_out.append(word.remark(fault))
    return texts, left_out
