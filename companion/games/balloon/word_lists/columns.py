"""Read a table with a word in each row, and perhaps its level, among other columns."""

from collections.abc import Sequence

from msgspec import Struct

from companion.errors import Mistake, Phrase, joined
from companion.games.balloon.rules import Value
from companion.games.balloon.word_lists import vocabulary
from companion.games.balloon.word_lists.listing import (
    Entry,
    Listing,
    excerpt,
    without_bullet,
    word_in,
)
from companion.games.balloon.word_lists.rows import (
    Row,
    columns_where,
    refuse_stray_cells,
    sample,
    table_rows,
    word_cell,
)
from companion.games.balloon.word_lists.vocabulary import column_name, is_number, level, named_level

_TITLE_ROWS = 12  # a header is not looked for below so many rows


class Layout(Struct, frozen=True):
    delimiter: str
    after: int  # the last line above the words
    words: tuple[int, ...]
    levels: int | None
    header: Row | None = None


def certain_header(rows: Sequence[Row]) -> Row | None:
    """A row with two headings that we know, such as `word,level`."""
    for row in rows[:_TITLE_ROWS]:
        names = [column_name(cell) for cell in row.filled]
        known = [name for name in names if name in vocabulary.COLUMNS]
        telling = _word_columns(row) or vocabulary.LEVEL_COLUMNS.intersection(known)
        if len(known) > 1 and telling and (row is not rows[-1] or known == names):
            return row
    return None


def likely_header(rows: Sequence[Row]) -> Row | None:
    """The first row of several cells, if it says `word` or `level` and no row is wider."""
    wide = [row for row in rows if len(row.cells) > 1]
    if len(wide) < 2 or len(wide[0].cells) < len(wide[1].cells):
        return None
    if any(map(named_level, wide[0].cells)) or not any(len(row.filled) > 1 for row in wide):
        return None
    names = set(map(column_name, wide[0].cells))
    return wide[0] if names & (vocabulary.WORD_COLUMNS | vocabulary.LEVEL_COLUMNS) else None


def _columns_called(header: Row, names: frozenset[str]) -> list[int]:
    return [at for at, cell in enumerate(header.cells) if column_name(cell) in names]


def _word_columns(header: Row) -> list[int]:
    plain = _columns_called(header, vocabulary.WORD_COLUMNS)
    return plain or _columns_called(header, vocabulary.VAGUE_WORD_COLUMNS)


def layout_under(header: Row, lines: Sequence[str], delimiter: str) -> Layout:
    rows = sample(lines, delimiter, header.line)
    called_level = _columns_called(header, vocabulary.LEVEL_COLUMNS)
    words = _word_columns(header) or [
        at
        for at in columns_where(rows, lambda cell: not is_number(cell))
        if at not in called_level and column_name(header.cell(at)) not in vocabulary.COLUMNS
    ]
    if len({column_name(header.cell(at)) for at in words}) != 1:
        raise Mistake(
            Phrase(
                "line {line}: it is not clear which column holds the words; "
                "call that one word, and any other something else, such as note",
                line=header.line,
            )
        )
    levels = [at for at in (*columns_where(rows, named_level), *called_level) if at not in words]
    levels.sort(key=lambda at: at not in called_level)
    given = [at for at in levels[:_TITLE_ROWS] if any(row.cell(at) for row in rows)]
    return Layout(delimiter, header.line, tuple(words), given[0] if given else None, header)


def has_repeats(rows: Sequence[Row], column: int) -> bool:
    """Whether a column says the same again and again, as one of categories does."""
    cells = [row.cell(column).casefold() for row in rows if row.cell(column)]
    return 4 * len(set(cells)) <= 3 * len(cells)


def layout_without_header(rows: Sequence[Row], delimiter: str) -> Layout:
    """Tell the columns by what is in them. `rows` are those of several cells."""
    numbers = columns_where(rows, is_number)
    levels = columns_where(rows, named_level) or [at for at in numbers if _are_grades(rows, at)]
    texts = [at for at in columns_where(rows, bool) if at not in (*numbers, *levels)]
    words = texts
    if len(texts) > 1 and (levels or numbers or len(rows) > 3):
        words = [at for at in texts if not has_repeats(rows, at)]
    if len(words) != 1 or len(levels) > 1:
        raise _no_header(rows, delimiter, words or texts, levels)
    first = next(
        row
        for row in rows
        if row.cell(words[0])
        and (not levels or level(row.cell(levels[0])) or row is not rows[0])
        and (not numbers or is_number(row.cell(numbers[0])) or row is not rows[0])
    )
    return Layout(delimiter, first.line - 1, (words[0],), levels[0] if levels else None)


def _are_grades(rows: Sequence[Row], column: int) -> bool:
    """Small numbers that come more than once are levels, and others number the rows."""
    cells = [row.cell(column) for row in rows if is_number(row.cell(column))]
    return set(cells) <= set("012345") and len(set(cells)) < len(cells)


def _no_header(
    rows: Sequence[Row], delimiter: str, texts: Sequence[int], levels: Sequence[int]
) -> Mistake:
    def header(*names: str) -> str:
        """The names go above the columns of text, in their order."""
        given = dict.fromkeys(levels[:1], Phrase("level")) | dict(zip(texts, names, strict=False))
        width = 1 + max(
            at for row in rows for at, cell in enumerate(row.cells[:30]) if cell or not at
        )
        shown = "<Tab>" if delimiter == "\t" else delimiter
        return joined(shown, (given.get(at, Phrase("note")) for at in range(width)))

    line, word = rows[0].line, Phrase("word")
    if not texts:
        return Mistake(
            Phrase("line {line}: no column holds words; write a word on each line", line=line)
        )
    first = excerpt(rows[0].cell(texts[0]))
    cures = [Phrase("{header} if only {cell} is a word to draw", header=header(word), cell=first)]
    if len(texts) > 1:
        cures.append(Phrase("{header} if all are", header=header(*[word] * len(texts))))
    if len(texts) == 2 and not levels:
        pair = header(Phrase("easy"), Phrase("hard"))
        cures.append(Phrase("{header} if each row is a 1-point and a 2-point word", header=pair))
    return Mistake(
        Phrase(
            "line {line}: no header says which column holds the words; "
            "put a row on top, in place of any other headings: {cures}",
            line=line,
            cures=joined(Phrase(", or "), cures),
        )
    )


def read_columns(lines: Sequence[str], layout: Layout) -> Listing:
    header, entries = layout.header, list[Entry]()
    headings = [cell.lower() for cell in header.filled] if header else []
    for row in table_rows(lines, layout.delimiter, layout.after):
        if header:
            if [cell.lower() for cell in row.filled] == headings:
                continue
            refuse_stray_cells(row, header, layout.words[0], layout.delimiter)
        for at in layout.words[: len(row.cells)]:
            if word := word_in(without_bullet(word_cell(row, at, layout.delimiter)), row.line):
                entries.append((word, _value(word, row, layout)))
    above = sample(lines[: header.line - 1 if header else layout.after], layout.delimiter)
    titles = tuple(", ".join(row.filled) for row in above)
    return Listing(_shape(layout), tuple(entries), passed_over=titles)


def _value(word: str, row: Row, layout: Layout) -> Value:
    if layout.levels is None:
        return 1
    cell = row.cell(layout.levels)
    if value := level(cell):
        return value
    cause = Phrase("{word!r} has no level", word=word)
    if cell:
        cause = Phrase("{cell} is not a level", cell=excerpt(cell))
    raise Mistake(
        Phrase(
            "line {line}: {cause}; write easy, medium, hard or a number in column "
            "{column}, and put quotes round a word that has {delimiter!r} in it",
            line=row.line,
            cause=cause,
            column=layout.levels + 1,
            delimiter=layout.delimiter,
        )
    )


def _shape(layout: Layout) -> str:
    def named(at: int) -> str:
        heading = layout.header.cell(at) if layout.header else ""
        column = Phrase("column {n}", n=at + 1)
        return joined(" ", [column, f"({excerpt(heading)})"]) if heading else column

    table = Phrase("a table") if layout.header else Phrase("a table without a header")
    words = joined(Phrase(" and "), map(named, layout.words[:5]))
    levels = Phrase("no levels")
    if layout.levels is not None:
        levels = Phrase("levels in {column}", column=named(layout.levels))
    return Phrase(
        "{table}: words in {columns}, {levels}", table=table, columns=words, levels=levels
    )
