"""Read a deck of words, as a spreadsheet saves it."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from companion.errors import Mistake, about
from companion.games.balloon.deck import HAND, Deck, WordCard
from companion.table.files import FileKind

LONGEST_WORD = 40
_DELIMITERS = ",;\t"
_NAMES = {
    "easy": "easy",
    "leicht": "easy",
    "einfach": "easy",
    "hard": "hard",
    "schwer": "hard",
    "schwierig": "hard",
}
# Text pasted from the web brings soft hyphens and zero-width spaces; joined files bring a mark.
_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_JOINERS = dict.fromkeys(map(ord, "\u200c\u200d"))  # part of emoji, and of some spellings
_BLANKS = re.compile(r"[^\S\x1c-\x1f\x85]+")  # Python counts these control characters as blanks


class _Header(Struct, frozen=True):
    line: int
    delimiter: str
    names: tuple[str, ...]
    easy: int
    hard: int

    def repeats(self, other: "_Header") -> bool:
        """The same columns, in whatever order."""
        mine, theirs = (sorted(filter(None, each.names)) for each in (self, other))
        return self.delimiter == other.delimiter and mine == theirs


def deck_from(text: str) -> Deck:
    """The cards in the order of the file, each once."""
    lines = re.split(r"\r\n?|\n", text.translate(_UNSEEN))
    headers = list(_headers(lines))
    if not headers:
        first = next((number for number, line in enumerate(lines, 1) if line.strip()), 1)
        raise Mistake(f"line {first}: no header; put a row with easy and hard above the words")
    cards: list[WordCard] = []
    for header, following in zip(headers, [*headers[1:], None], strict=True):
        body = lines[header.line : following.line - 1 if following else None]
        if following and not following.repeats(header):
            if not cards and not any(_is_full(line, header) for line in body):
                continue  # a title, such as "Our words, easy, hard"
            raise Mistake(
                f"line {following.line}: this header differs from that in line {header.line}; "
                "keep one header, above all the words"
            )
        cards += _cards(body, header)
    deck = tuple(dict.fromkeys(cards))
    if len(deck) < HAND:
        raise Mistake(
            f"line {headers[-1].line}: too few cards; "
            f"put at least {HAND} different ones under this header"
        )
    return Deck(deck)


def _cells(line: str, delimiter: str) -> list[str]:
    """One line by itself, so that a stray quote in a title cannot swallow the header."""
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []


def _headers(lines: list[str]) -> Iterator[_Header]:
    declared = re.match(r'"?sep=([^\w" ])', lines[0], re.IGNORECASE)
    delimiters = dict.fromkeys((declared[1] if declared else "") + _DELIMITERS)
    for number, line in enumerate(lines, 1):
        folded = line.lower()
        if not any(name in folded for name in _NAMES):
            continue
        for delimiter in delimiters:
            typed = [cell.strip() for cell in _cells(folded, delimiter)]
            names = tuple(_NAMES.get(name, name) for name in typed)
            if "easy" in names and "hard" in names:
                yield _Header(number, delimiter, names, names.index("easy"), names.index("hard"))
                break


def _pair(row: list[str], header: _Header) -> tuple[str, str]:
    easy, hard = (row[at] if at < len(row) else "" for at in (header.easy, header.hard))
    return easy, hard


def _is_full(line: str, header: _Header) -> bool:
    return all(cell.strip() for cell in _pair(_cells(line, header.delimiter), header))


def _cards(body: list[str], header: _Header) -> Iterator[WordCard]:
    for name in ("easy", "hard"):
        if header.names.count(name) > 1:
            raise Mistake(f"line {header.line}: two columns are {name}; put their words in one")
    for number, row in _rows(body, header):
        with about(f"line {number}"):
            _refuse_stray_cells(row, header)
            easy, hard = (_word(cell, header.delimiter) for cell in _pair(row, header))
            if easy and hard:
                yield easy, hard
            elif easy or hard:
                raise Mistake(
                    f"{easy or hard!r} is half a card; "
                    f"add its {'hard' if easy else 'easy'} word, or remove the row"
                )


def _rows(body: list[str], header: _Header) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with the line that it begins in."""
    # Only a strict reader notices an unclosed quote, but it also minds blanks after a closed one.
    padding = re.compile(f'" +(?={re.escape(header.delimiter)}|$)')
    lines = (padding.sub('"', line) + "\n" for line in body)
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    number = header.line + 1
    try:
        for row in reader:
            if any(cell.strip() for cell in row):
                yield number, row
            number = header.line + reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error) and '"' not in body[number - header.line - 1]:
            raise Mistake(f"line {number}: a cell is far too long; shorten it") from error
        raise Mistake(
            f'line {number}: a quote is not closed at the end of its cell; add or remove a "'
        ) from error


def _refuse_stray_cells(row: list[str], header: _Header) -> None:
    for column, cell in enumerate(map(str.strip, row)):
        named = column < len(header.names) and header.names[column]
        numbering = column < min(header.easy, header.hard) and cell.rstrip(".").isdigit()
        if cell and not named and not numbering:
            raise Mistake(
                f"{_excerpt(cell)} is in column {column + 1}, which has no header; name the "
                f"column, or put quotes round a word that has {header.delimiter!r} in it"
            )


def _word(cell: str, delimiter: str) -> str:
    word = _BLANKS.sub(" ", cell).strip(" ")
    if "\n" in cell.strip() and delimiter in cell:
        raise Mistake('a quote is not closed until a later line; add or remove a "')
    # Composing takes quadratic time on a run of accents, and joins four characters at most.
    if len(word) <= 4 * LONGEST_WORD:
        word = unicodedata.normalize("NFC", word)
    if len(word) > LONGEST_WORD:
        raise Mistake(f"{_excerpt(word)} is too long; shorten it to {LONGEST_WORD} letters")
    if not word.translate(_JOINERS).isprintable():
        raise Mistake(f"{word!r} has a control character in it; type the word again")
    return word


def _excerpt(text: str) -> str:
    return repr(text if len(text) <= LONGEST_WORD else text[:LONGEST_WORD] + "...")


def _is_a_deck(file: Path, text: str) -> bool:
    """By the file's name or, where that does not tell, by its having no line that sets a key."""
    if file.suffix.lower() in (".csv", ".tsv", ".toml"):
        return file.suffix.lower() != ".toml"
    return not re.search(r"^(?!sep=)[ \t]*[\w.]+[ \t]*=", text, re.MULTILINE)


DECKS = FileKind[Deck](
    noun="deck",
    folder="decks",
    suffixes=(".csv",),
    parse=deck_from,
    describe=lambda deck: f"a deck of {len(deck.cards)} cards",
    built_in=Path(__file__).with_name("decks"),  # each is named for its language
    setting="deck",
    recognises=_is_a_deck,
)
