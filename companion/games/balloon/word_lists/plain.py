"""Read a typed list: a word a line, or words with commas between them, perhaps under headings."""

import re
from collections.abc import Iterator, Sequence

from companion.errors import Mistake, Phrase, joined
from companion.games.balloon.rules import Value
from companion.games.balloon.word_lists.listing import (
    Entry,
    Listing,
    excerpt,
    without_bullet,
    word_in,
)
from companion.games.balloon.word_lists.outline import Line
from companion.games.balloon.word_lists.rows import SAMPLE, cells_of
from companion.games.balloon.word_lists.vocabulary import is_number, level, named_level

_TAGGED = re.compile(r"(.{1,80}?)(?: ?[(\[]([\w ]{1,20})[)\]]|(?: [-–—=]|:) ([\w ]{1,20}))")


def cells_in(line: Line, delimiter: str) -> list[str]:
    """What the line lists, without bullets and numbering."""
    if line.text.startswith('"') and line.text.count('"') == 1:
        raise Mistake(
            Phrase(
                "line {line}: a quote is not closed; keep each word on one line, "
                'and add or remove a "',
                line=line.number,
            )
        )
    cells = [cell for cell in cells_of(without_bullet(line.text), delimiter) if cell]
    if len(cells) == 2 and (is_number(cells[0]) or cells[0] in "-*•"):
        return cells[1:]
    return cells


def read_plain(lines: Sequence[Line], delimiter: str) -> Listing:
    cells = {line: cells_in(line, delimiter) for line in lines if not line.heading}
    alone = sum(len(each) == 1 for each in cells.values())
    run = sum(len(each) for each in cells.values() if len(each) > 1) >= max(alone, 1)
    found: list[tuple[int, str, Value | None]] = []
    passed_over: list[str] = []
    section: Value | None = None
    for line, listed in _runs(lines, cells, delimiter) if run else _singles(lines, cells):
        if not listed:
            section = line.level or section
            passed_over += [] if line.level else [line.text]
        for cell in listed:
            text, tag = _untagged(without_bullet(cell) if run else cell)
            if word := word_in(text, line.number):
                found.append((line.number, word, tag or section))
    if 2 * sum(bool(named_level(word)) for _, word, _ in found[:SAMPLE]) > len(found[:SAMPLE]) > 2:
        raise Mistake(
            Phrase(
                "line {line}: these are levels without words; add a word to each", line=found[0][0]
            )
        )
    levelled = any(value for _, _, value in found)
    shape = Phrase("a word a line")
    if run:
        shape = Phrase("words with {delimiter!r} between them", delimiter=delimiter)
    shape = joined(", ", [shape, Phrase("with levels") if levelled else Phrase("no levels")])
    entries = tuple(_entry(*each, levelled) for each in found)
    return Listing(shape, entries, passed_over=tuple(passed_over))


def _singles(
    lines: Sequence[Line], cells: dict[Line, list[str]]
) -> Iterator[tuple[Line, list[str]]]:
    for line in lines:
        if len(listed := cells.get(line, [])) > 1:
            raise Mistake(
                Phrase(
                    "line {line}: {text} may be one word or several; "
                    "put quotes round it if it is one, or give each its own line",
                    line=line.number,
                    text=excerpt(without_bullet(line.text)),
                )
            )
        yield line, listed


def _runs(
    lines: Sequence[Line], cells: dict[Line, list[str]], delimiter: str
) -> Iterator[tuple[Line, list[str]]]:
    """Each line's words. A lone one that opens a run is its heading."""
    ends = [line.text.endswith(delimiter) for line in lines]
    # Where most lines end in a comma, one that does not was wrapped in the middle of a phrase.
    joined = 2 * sum(ends) >= len(cells) > 2
    carried = ""
    for at, line in enumerate(lines):
        listed = list(cells.get(line, []))
        below = lines[at + 1] if at + 1 < len(lines) else None
        more = cells.get(below, []) if below else []
        opens = at == 0 or line.after_gap
        if len(listed) == 1 and opens and len(more) > 1 and not ends[at]:
            yield Line(line.number, listed[0], level=named_level(listed[0])), []
            continue
        if carried and listed:
            listed[0], carried = f"{carried} {listed[0]}", ""
        if len(listed) > 1 and not ends[at]:
            if joined and more and below and not below.after_gap:
                carried = listed.pop()
            else:
                listed[-1] = (
                    listed[-1].removesuffix(".") if "." not in listed[-1][:-1] else listed[-1]
                )
        yield line, listed


def _untagged(cell: str) -> tuple[str, Value | None]:
    """Take the level from "sock (easy)" or "sock - 1"."""
    found = _TAGGED.fullmatch(cell)
    value = level(found[2] or found[3]) if found else None
    return (found[1], value) if found and value else (cell, None)


def _entry(line: int, word: str, value: Value | None, levelled: bool) -> Entry:
    if levelled and value is None:
        raise Mistake(
            Phrase(
                "line {line}: {word!r} has no level, though other words have; put a line that "
                "says Easy: above it, or # and a space before it if it is a title",
                line=line,
                word=word,
            )
        )
    return word, value or 1
