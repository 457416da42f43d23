"""Find a table's header, and tell which of its columns hold words and levels."""

import re
from collections import Counter
from collections.abc import Callable

from msgspec import Struct

from companion.errors import Phrase, joined
from companion.games.balloon.word_lists.lines import LABEL, Line, Row, excerpt, level_of, words_in
from companion.games.balloon.word_lists.vocabulary import HARD, column_kind, is_number, named_level


class Table(Struct, frozen=True):
    line: int  # where it begins
    header: Row  # empty if there is none
    rows: list[Row]  # the first ones, which show its shape
    words: list[int]  # the columns that may hold words
    levels: list[int]
    clear: bool  # whether all of `words` are meant


def named(columns: list[int], header: Row) -> Phrase:
    headings = {at: f" ({excerpt(header[at])})" if at in header else "" for at in columns[:12]}
    names = (Phrase("column {n}{heading}", n=at + 1, heading=h) for at, h in headings.items())
    return joined(", ", names)


def columns_where(rows: list[Row], test: Callable[[str], object]) -> list[int]:
    """The columns in which most rows pass the test."""
    passes = Counter(at for row in rows for at, cell in row.items() if test(cell))
    return sorted(at for at, count in passes.items() if 2 * count > len(rows))


def has_unknown_header(rows: list[Row]) -> bool:
    """Whether the first row has text where the others have numbers."""
    return not all(is_number(rows[0].get(at, "")) for at in columns_where(rows, is_number))


def card_columns(header: Row) -> list[int]:
    """The columns under a header such as `easy,hard`, beginning with the two that make a card."""
    easy, harder = ([at for at in header if named_level(header[at]) == n] for n in (1, 2))
    harder.sort(key=lambda at: not re.fullmatch(HARD, header[at].lower()))
    return [easy[0], *harder, *easy[1:]] if easy and harder else []


def table_in(rows: dict[Line, Row], delimiter: str) -> Table | None:
    """Return None if these first rows are a plain list."""
    lines, cells = list(rows), list(rows.values())
    ends = [line.text.endswith(delimiter) for line in lines if delimiter in line.text]
    if any(ends) and all(ends[:-1]) and not lines[-1].text.endswith(delimiter):
        return None  # words with commas, wrapped
    wide = {line: row for line, row in rows.items() if len(words_in(line, delimiter)) > 1}
    at = _header_among(cells)
    if at is not None and (lines[at] in wide or 0 not in cells[at]):
        return _table(lines[at].number, cells[at], cells[at + 1 :])
    if len(wide) < 2 or 2 * len(wide) <= len(rows):
        return None
    cells, widths = list(wide.values()), set(map(len, wide.values()))
    spaced = all(f"{delimiter} " in line.text for line in wide)
    regular = widths == {2} or (len(widths) == 1 and not spaced) or columns_where(cells, is_number)
    is_a_sheet = delimiter == "\t" or (not spaced and any(len(row) <= max(row) for row in cells))
    above = lines[: lines.index(next(iter(wide)))]
    in_sections = lines[-1].level or any(named_level(line.text) for line in above)
    labelled = in_sections or all(LABEL.match(line.text) for line in wide)
    is_table = columns_where(cells, named_level) or (not labelled and (regular or is_a_sheet))
    return _table(next(iter(wide)).number, {}, cells) if is_table else None


def _header_among(rows: list[Row]) -> int | None:
    """The place of the header. A title above it may mention words and levels too."""
    wide = [at for at, row in enumerate(rows) if row.keys() - {0}]
    strangers: dict[int, int] = {}  # how many cells of each possible header are unknown
    for at in wide[:3]:
        cells, below = rows[at].values(), [rows[each] for each in wide if each > at]
        kinds = [kind for kind in map(column_kind, cells) if kind]
        if cards := card_columns(rows[at]):
            levels = any(all(named_level(row.get(c, "")) for row in below[-4:]) for c in cards)
            wider = max(columns_where(below, bool), default=0) > max(rows[at])
            fits = not levels and not wider and all(len(rows[up]) != len(cells) for up in strangers)
        else:
            on_top = at == wide[0] and bool(below) and kinds != ["vague"]
            telling = set(kinds) - {"other"} and not any(map(named_level, cells))
            fits = bool(telling) and (on_top or len(kinds) > 1)
        if fits and at < min(12, len(rows) - 1) and not level_of(rows[at].get(0, "")):
            strangers[at] = sum(not column_kind(cell) and not named_level(cell) for cell in cells)
    return min(strangers, key=strangers.__getitem__, default=None)


def _table(line: int, header: Row, rows: list[Row]) -> Table:
    if cards := card_columns(header):
        return Table(line, header, rows, cards, [], clear=True)
    kinds = ("word", "vague", "level", "other")
    called = {kind: [at for at in header if column_kind(header[at]) == kind] for kind in kinds}
    variety = {at: len({row.get(at) for row in rows}) for at in columns_where(rows, bool)}
    levels = [at for at in called["level"] if any(at in row for row in rows)]
    levels += [at for at in columns_where(rows, named_level) if at not in called["word"]]
    texts = sorted(variety.keys() - {*columns_where(rows, is_number), *levels, *called["other"]})
    if header:
        words = called["word"] or called["vague"] or texts
        names = {header.get(at, "").lower().rstrip(" 0123456789") for at in words}
        return Table(line, header, rows, words, levels, clear=len(names) == 1)
    # Small numbers that recur are levels, and texts that recur again and again are categories.
    small = columns_where(rows, re.compile("[0-5]").fullmatch)
    levels = levels or [at for at in small if variety[at] < len(rows)]
    varied = [at for at in texts if 4 * variety[at] > 3 * len(rows) > 9]
    words = varied if len(varied) == 1 else texts
    return Table(line, {}, rows, words, levels, clear=len(words) == 1 and len(levels) < 2)
