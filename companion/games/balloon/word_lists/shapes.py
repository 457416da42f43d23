"""Tell which shape a word list has, and hand it to the reader for that shape."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.errors import Mistake, Phrase
from companion.games.balloon.deck import Deck
from companion.games.balloon.word_lists.cards import deck_of
from companion.games.balloon.word_lists.columns import (
    certain_header,
    has_repeats,
    layout_under,
    layout_without_header,
    likely_header,
    read_columns,
)
from companion.games.balloon.word_lists.listing import Listing
from companion.games.balloon.word_lists.outline import Line, outline
from companion.games.balloon.word_lists.pairs import heads_pairs, pair_headers, read_pairs
from companion.games.balloon.word_lists.plain import cells_in, read_plain
from companion.games.balloon.word_lists.rows import (
    SAMPLE,
    Row,
    cells_of,
    columns_where,
    likeliest_delimiter,
    lines_of,
    sample,
)
from companion.games.balloon.word_lists.vocabulary import (
    COLUMNS,
    VAGUE_WORD_COLUMNS,
    WORD_COLUMNS,
    column_name,
    is_number,
    named_level,
)


def deck_from(text: str) -> Deck:
    if text.lstrip().startswith(("{", '["', "[{", "[\n", "<")):
        raise Mistake(
            Phrase("line 1: this is JSON or a web page; save the words alone, one on each line")
        )
    return deck_of(_listing(*lines_of(text)))


def _listing(lines: list[str], delimiters: str) -> Listing:
    headers = pair_headers(lines, delimiters)
    if not headers:
        return _without_pairs(lines, delimiters)
    first = headers[0]
    rows = sample(lines, first.delimiter)
    at = next((at for at, row in enumerate(rows) if row.line == first.row.line), len(rows))
    on_top = len(first.row.filled) == 2 and all(len(row.filled) == 1 for row in rows[:at])
    rivals = rows[:at] + (rows[at + 1 : at + 2] if on_top else [])
    if not any(map(_names_a_word_column, rivals)) and heads_pairs(lines, headers):
        return read_pairs(lines, headers)
    if not on_top:
        return _without_pairs(lines, delimiters)
    # An "easy,hard" on top of a list of another shape says nothing about it.
    listing = _without_pairs([""] * first.row.line + lines[first.row.line :], delimiters)
    return replace(listing, passed_over=(lines[first.row.line - 1], *listing.passed_over))


def _names_a_word_column(row: Row) -> bool:
    names = set(map(column_name, row.filled))
    return bool(names & WORD_COLUMNS and names & (COLUMNS - WORD_COLUMNS - VAGUE_WORD_COLUMNS))


def _without_pairs(lines: list[str], delimiters: str) -> Listing:
    delimiter = likeliest_delimiter(lines, delimiters)
    rows = sample(lines, delimiter)
    if header := certain_header(rows) or likely_header(rows):
        return read_columns(lines, layout_under(header, lines, delimiter))
    typed = outline(lines)
    if table := _table_in(typed[:SAMPLE], delimiter):
        return read_columns(lines, layout_without_header(table, delimiter))
    return read_plain(typed, delimiter)


def _table_in(typed: Sequence[Line], delimiter: str) -> list[Row]:
    """The rows of several cells, if they form columns and are not a wrapped run of words."""
    listing = [line for line in typed if not line.heading]
    wide = [line for line in listing if len(cells_in(line, delimiter)) > 1]
    rows = [Row(line.number, cells_of(line.text, delimiter)) for line in wide]
    if any(line.level for line in typed):
        return []
    if len(rows) < 2 or 2 * len(rows) <= len(listing):
        return _numbered_rows(listing, delimiter)
    widths = sorted(len(row.filled) for row in rows)
    if levels := columns_where(rows, named_level):
        if levels == [0] and widths[0] > 2 and len({row.cell(0) for row in rows}) == len(rows):
            raise Mistake(
                Phrase(
                    "line {line}: it is not clear whether each row lists a level's words; "
                    "if so, put a colon after each level, and if not, put a header such as "
                    "level,word,note on top",
                    line=rows[0].line,
                )
            )
        return rows
    repeats = any(has_repeats(rows, at) for at in columns_where(rows, bool))
    if repeats or columns_where(rows, is_number):
        return rows
    ends = [line.text.endswith(delimiter) for line in listing]
    if all(ends[:-1]) and not ends[-1]:
        return []
    spaced = all(f"{delimiter} " in line.text for line in wide)
    ragged = len({len(row.cells) for row in rows}) > 1
    labelled = len({line.number for line in typed}) < len(typed)
    return [] if labelled or (widths[len(widths) // 2] > 2 and (spaced or ragged)) else rows


def _numbered_rows(listing: Sequence[Line], delimiter: str) -> list[Row]:
    """Rows such as `1,sock`, whose number may be a level or may only count."""
    rows = [Row(line.number, cells_of(line.text, delimiter)) for line in listing]
    wide = [row for row in rows if len(row.filled) > 1]
    return wide if 2 * len(wide) > len(rows) > 1 and columns_where(wide, is_number) else []
