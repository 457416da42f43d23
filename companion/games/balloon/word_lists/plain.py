"""Read a plain list: a word a line, or words with commas between them, perhaps in sections."""

import re
from itertools import pairwise

from msgspec.structs import replace

from companion.errors import Phrase
from companion.games.balloon.word_lists.cards import Listing
from companion.games.balloon.word_lists.lines import EDGES, LABEL, Line, level_of, words_in
from companion.games.balloon.word_lists.vocabulary import column_kind, level, named_level

MAY_BE_A_TITLE = Phrase("may be a title; if it is, put # and a space before it")
_NUMBERED = re.compile(r"\(?(\d{1,5})(?:[.)](?!\d)|[):]\s| -\s)\s*(\S.*)")
_TAGGED = re.compile(r"(.{1,80}?)(?: ?[(\[]([\w ]{1,20})[)\]]|(?: [-–—=]|:) ([\w ]{1,20}))")
_TITLE = re.compile(r"\b(words|list|pictionary|charades)\b|wörter|begriffe|liste", re.IGNORECASE)


def read_plain(lines: list[Line], typed: list[str], delimiter: str, listing: Listing) -> None:
    if lines and not lines[0].level and column_kind(lines[0].text.strip(EDGES + '"')) == "word":
        listing.passed_over.append(lines.pop(0).text)
    else:
        lines = _under_bare_levels(lines, listing)
        if len(lines) > 1 and not lines[0].level and _may_be_a_title(lines, typed):
            listing.warn(lines[0], MAY_BE_A_TITLE)
    labelled = len(lines) > 1 and all(LABEL.match(line.text) for line in lines)
    labels = {line: line.text.partition(":") for line in lines if labelled or level_of(line.text)}
    listing.passed_over += [label + colon for label, colon, _ in labels.values()]
    lines = [replace(e, text=labels[e][2].lstrip("* ")) if e in labels else e for e in lines]
    runs = [words_in(line, delimiter) for line in lines]
    several = [run for run in runs if len(run) > 1]
    alone = sum(not line.text.endswith(delimiter) for line in lines) - len(several)
    if several and (labels or sum(len(run) if run[2:] else 1 for run in several) > alone):
        listing.shape = Phrase("words with {delimiter!r} between them", delimiter=delimiter)
        words = [word for run in runs for word in run]
    else:
        listing.shape = Phrase("a word a line")
        words = [replace(line, text=line.text.strip(EDGES)) for line in lines if line.text]
    in_quotes = {line.number for line in lines if '"' in line.text}
    for word in _untagged(_unnumbered(words)):
        if word.number not in in_quotes and re.search("[,;|\t]", word.text):
            listing.warn(word, Phrase("is taken for one word; if it is more, give each a line"))
        elif named_level(word.text) or column_kind(word.text) == "word":
            listing.warn(word, Phrase("is taken for a word; if it is a heading, add a colon"))
        quoted = re.fullmatch(r'"((?:[^"]|"")+)"', word.text)
        listing.words.append(replace(word, text=quoted[1].replace('""', '"')) if quoted else word)


def _may_be_a_title(lines: list[Line], typed: list[str]) -> bool:
    """Whether the first line speaks of words, stands apart, or lacks what the second has."""
    apart = any(below.number > line.number + 1 for line, below in pairwise(lines[:4]))
    first, second = (re.search(r"^\d*\W|[,;|\t]", typed[line.number - 1]) for line in lines[:2])
    return bool(_TITLE.search(lines[0].text) or (not first and (apart or second)))


def _under_bare_levels(lines: list[Line], listing: Listing) -> list[Line]:
    """A level alone on a line is a word, unless two of three signs say that it is a heading."""
    tops = {at: n for at, line in enumerate(lines) if (n := named_level(line.text.strip(EDGES)))}
    if not tops or lines[-1].level or any(a + 1 == b for a, b in pairwise([*tops, len(lines)])):
        return lines
    stand_out = all(
        lines[at - 1].number + 1 < lines[at].number == lines[at + 1].number - 1
        or (lines[at].text[0].isupper() and lines[at + 1].text.islower())
        or re.search(r"[,;|\t].", lines[at + 1].text)
        for at in tops
    )
    if sum([0 in tops, len(tops) > 1, stand_out]) < 2:
        return lines
    listing.passed_over += [lines[at].text for at in tops]
    words = lines[: min(tops)]
    for top, end in pairwise([*tops, len(lines)]):
        words += [replace(line, level=tops[top]) for line in lines[top + 1 : end]]
    return words


def _unnumbered(words: list[Line]) -> list[Line]:
    """Take the numbers off if most words are counted. Otherwise "3. Oktober" keeps its own."""
    found = [_NUMBERED.fullmatch(word.text) for word in words]
    numbers = [int(each[1]) for each in found if each]
    if 2 * sum(n in (1, last + 1) for last, n in pairwise([-1, *numbers])) <= len(words):
        return words
    return [replace(w, text=n[2]) if n else w for w, n in zip(words, found, strict=True)]


def _untagged(words: list[Line]) -> list[Line]:
    """Take the level from "sock (easy)" if most words have one. Otherwise "9 - 5" is a word."""
    tagged = {
        word: Line(word.number, found[1], value)
        for word in words
        if (found := _TAGGED.fullmatch(word.text)) and (value := level(found[2] or found[3]))
    }
    return [tagged.get(word, word) for word in words] if 2 * len(tagged) > len(words) else words
