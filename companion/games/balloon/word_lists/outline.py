"""Tell the words of a typed list from its title, its headings and its comments."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.games.balloon.rules import Value
from companion.games.balloon.word_lists import vocabulary
from companion.games.balloon.word_lists.listing import BULLET
from companion.games.balloon.word_lists.rows import is_empty
from companion.games.balloon.word_lists.vocabulary import column_name, named_level

_TITLE_LINES = 3
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_DECORATED = re.compile(r"\[.*\]|\*\*.*\*\*|[=-]{2}.*[=-]{2}|[^,;]*:")
_REMARK = re.compile(r"\s(#|//)\s")
_COUNT = re.compile(r"\(\d[^()]*\)$")


class Line(Struct, frozen=True, gc=False):
    number: int
    text: str
    after_gap: bool = False
    heading: bool = False
    level: Value | None = None  # that a heading sets


def outline(lines: Sequence[str]) -> list[Line]:
    found = list(_marked_lines(lines))
    if (at := _column_heading(found)) is not None:
        return [replace(line, heading=True) for line in found[: at + 1]] + found[at + 1 :]
    found = _with_bare_levels(_with_unbulleted_headings(found))
    found = _with_capitalised_headings(found)
    title = _title_length(found)
    return [replace(line, heading=True) for line in found[:title]] + found[title:]


def _level_of(heading: str) -> Value | None:
    bare = _COUNT.sub("", heading.strip('#/[]*=-: "')[:80])
    return named_level(bare) or named_level(BULLET.sub("", bare, 1))


def _marked_lines(lines: Sequence[str]) -> Iterator[Line]:
    """The lines that say something, with those headings that their punctuation gives away."""
    gap = False
    for number, (typed, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        if is_empty(typed):
            gap = True
            continue
        text = typed.strip(" \t\u00a0")
        bare = text.strip(',;\t" ')
        label, colon, rest = text.partition(":")
        if bare.startswith(("#", "//")):
            if level := _level_of(bare):
                yield Line(number, bare, gap, True, level)
            continue
        if _DECORATED.fullmatch(bare) or _UNDERLINE.fullmatch(below):
            yield Line(number, bare, gap, True, _level_of(bare))
        elif colon and (_level_of(label) or ("," in rest and "," not in label)):
            yield Line(number, label + colon, gap, True, _level_of(label))
            yield Line(number, rest.lstrip("* "))
        else:
            yield Line(number, _REMARK.split(text, 1)[0], gap)
        gap = False


def _bare(line: Line) -> str:
    return line.text.strip(',;\t" ')


def _column_heading(lines: Sequence[Line]) -> int | None:
    """The place of a heading such as `word`, at the top or under a title."""
    for at, line in enumerate(lines[: _TITLE_LINES + 1]):
        name = column_name(_bare(line))
        if name in vocabulary.WORD_COLUMNS and not line.heading:
            titled = any(vocabulary.TITLE.search(above.text) for above in lines[:at])
            if at == 0 or line.after_gap or titled or all(" " in up.text for up in lines[:at]):
                return at
    return None


def _with_unbulleted_headings(lines: list[Line]) -> list[Line]:
    """In a list of bullets or numbers, a line without one is a heading if it opens a block."""
    bulleted = [bool(BULLET.match(line.text)) for line in lines]
    if 2 * sum(bulleted) <= sum(not line.heading for line in lines):
        return lines
    first = bulleted.index(True)
    return [
        replace(line, heading=True, level=_level_of(line.text))
        if not bulleted[at] and (at < first or line.after_gap or _level_of(line.text))
        else line
        for at, line in enumerate(lines)
    ]


def _with_capitalised_headings(lines: list[Line]) -> list[Line]:
    """In blocks of words in small letters, a capital on top of each block marks its heading."""
    tops = {at for at, line in enumerate(lines) if at == 0 or line.after_gap}
    if len(tops) < 2 or any(at + 1 in tops or at + 1 == len(lines) for at in tops):
        return lines
    if any(line.text[:1].isupper() != (at in tops) for at, line in enumerate(lines)):
        return lines
    if any(mark in lines[at].text for at in tops for mark in ",;\t"):
        return lines
    return [replace(line, heading=True) if at in tops else line for at, line in enumerate(lines)]


def _with_bare_levels(lines: list[Line]) -> list[Line]:
    """A level alone on a line is a word, unless it and the other levels divide the whole list."""
    if any(line.level for line in lines):
        return lines
    levels = {
        at: level
        for at, line in enumerate(lines)
        if not line.heading and (level := named_level(_COUNT.sub("", _bare(line)[:80])))
    }
    if not levels or any(at + 1 in levels or at + 1 == len(lines) for at in levels):
        return lines
    first = min(levels)
    on_top = first <= _title_length(lines)
    if len(levels) > 1:
        divides = on_top or first == 1 or all(lines[at].after_gap for at in levels)
    else:
        divides = on_top and _stands_out(lines, first)
    if not divides:
        return lines
    return [
        replace(line, heading=True, level=levels[at]) if at in levels else line
        for at, line in enumerate(lines)
    ]


def _stands_out(lines: Sequence[Line], at: int) -> bool:
    """By its capitals, or by saying "words"."""

    def case(line: Line) -> tuple[bool, bool]:
        return _bare(line)[:1].isupper(), line.text.isupper()

    below = [line for line in lines[at + 1 : at + 20] if not line.heading]
    differs = all(case(line) != case(lines[at]) for line in below)
    return differs or bool(vocabulary.TITLE.search(lines[at].text))


def _title_length(lines: Sequence[Line]) -> int:
    """How many lines at the top are a title."""
    if len(lines) < 2 or lines[0].heading:
        return 0
    block = next(
        (at for at, line in enumerate(lines) if at and (line.after_gap or line.heading)), len(lines)
    )
    text = _bare(lines[0])
    if text.count(",") > 2 or text.count(";") > 2:
        return 0
    spaced_out = 2 * sum(line.after_gap for line in lines[2:20]) > len(lines[2:20])
    set_apart = block <= _TITLE_LINES and block < len(lines)
    phrases = set_apart and all(" " in line.text for line in lines[:block])
    if vocabulary.TITLE.search(text):
        return block if phrases else 1
    if block == 1 and lines[1].level:
        return 1
    if set_apart and not spaced_out and text[:1].isupper() and "," not in text:
        return block if phrases or (block == 1 and _stands_out(lines, 0)) else 0
    return 0
