"""The words that a reader found in a file, each tidied and checked."""

import re
import unicodedata

from msgspec import Struct

from companion.errors import Mistake, Phrase
from companion.games.balloon.deck import WordCard
from companion.games.balloon.rules import Value

LONGEST_WORD = 40
BULLET = re.compile(r"\s*(?:(?:[-*+–—]|\(?\d+[):]|\d+ -)\s+|[•·◦▪●]\s*|\d+[.)](?!\d)\s*)(?=\S)")
_JOINERS = dict.fromkeys(map(ord, "\u200c\u200d"))  # part of emoji, and of some spellings
_BLANKS = re.compile(r"[^\S\x1c-\x1f\x85]+")  # Python counts these control characters as blanks

Entry = tuple[str, Value]


class Listing(Struct, frozen=True):
    shape: str
    words: tuple[Entry, ...] = ()
    pairs: tuple[WordCard, ...] = ()  # an easy and a hard word that the file itself puts together
    passed_over: tuple[str, ...] = ()


def word_in(cell: str, line: int) -> str:
    word = _BLANKS.sub(" ", cell).strip(" ")
    # Composing takes quadratic time on a run of accents, and joins four characters at most.
    if len(word) <= 4 * LONGEST_WORD:
        word = unicodedata.normalize("NFC", word)
    if len(word) > LONGEST_WORD:
        raise Mistake(
            Phrase(
                "line {line}: {word} is too long; shorten it to {most} letters, "
                "or put # and a space before a line that is a remark",
                line=line,
                word=excerpt(word),
                most=LONGEST_WORD,
            )
        )
    if not word.isprintable() and not word.translate(_JOINERS).isprintable():
        raise Mistake(
            Phrase(
                "line {line}: {word!r} has a control character in it; type the word again",
                line=line,
                word=word,
            )
        )
    return word


def without_bullet(text: str) -> str:
    return text[found.end() :] if (found := BULLET.match(text)) else text


def excerpt(text: str) -> str:
    return repr(text if len(text) <= LONGEST_WORD else text[:LONGEST_WORD] + "...")
