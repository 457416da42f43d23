"""Split a file's lines into rows and cells."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from companion.errors import Mistake, Phrase, reworded
from companion.games.balloon.word_lists.listing import excerpt

SAMPLE = 300  # so many lines show a file's shape
_MOST_LINES = 50_000  # the box reads every deck when it starts
# Text pasted from the web brings soft hyphens and zero-width spaces; joined files bring a mark.
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_DECLARED = re.compile(r'"?sep=([^\w" ])', re.IGNORECASE)
_COMMENT = re.compile(r'\s*"?(//|#+ +[^\s,;|]|#+[^\W\d][^,;|\t]*([,;\t][,;\s]*)?$)')
_EMPTY = re.compile(r'[\s,;|"]*|[\s|:]*[-=_*]{3}[-=_*\s|:,;]*|```\w*')


class Row(Struct, frozen=True, gc=False):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def lines_of(text: str) -> tuple[list[str], str]:
    """The lines and their possible delimiters, of which a spreadsheet's `sep=` line names one."""
    lines = re.split(r"\r\n?|\n", _UNSEEN.sub("", text))
    if len(lines) - lines.count("") > _MOST_LINES:
        most = reworded(f"{_MOST_LINES:,}", on_page=str(_MOST_LINES))  # a German comma is decimal
        raise Mistake(
            Phrase("too many lines; keep {most} at most, or split the list in two", most=most)
        )
    if declared := _DECLARED.match(lines[0]):
        return ["", *lines[1:]], declared[1] + ",;\t|".replace(declared[1], "")
    return lines, ",;\t|"


def is_empty(line: str) -> bool:
    """Whether it holds nothing but delimiters, or is a ruled line or a Markdown fence."""
    return not line or bool(_EMPTY.fullmatch(line))


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line))


def cells_of(line: str, delimiter: str) -> list[str]:
    """One line by itself, so that a stray quote in a title cannot swallow the header."""
    if '"' not in line:
        return [cell.strip(" \t\u00a0") for cell in line.split(delimiter)]
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return [line]
    return [cell.strip(" \t\u00a0") for cell in cells]


def sample(lines: Sequence[str], delimiter: str, after: int = 0) -> list[Row]:
    """The first rows below line `after`, without comments and empty rows."""
    rows = (
        Row(number, cells_of(line, delimiter))
        for number, line in enumerate(lines[after:], after + 1)
        if line and not is_empty(line) and not is_comment(line)
    )
    return list(islice(rows, SAMPLE))


def likeliest_delimiter(lines: Sequence[str], delimiters: str) -> str:
    def merit(delimiter: str) -> tuple[int, int]:
        rows = sample(lines, delimiter)
        return sum(len(row.cells) > 1 for row in rows), sum(len(row.cells) for row in rows)

    return max(delimiters, key=merit)


def columns_where(
    rows: Sequence[Row], test: Callable[[str], object], share: float = 0.5
) -> list[int]:
    """The columns in which more than this share of the rows pass the test."""
    passes: dict[int, int] = {}
    for row in rows:
        for column, cell in enumerate(row.cells[:SAMPLE]):
            if cell and test(cell):
                passes[column] = passes.get(column, 0) + 1
    return sorted(column for column, count in passes.items() if count > share * len(rows))


def table_rows(
    lines: Sequence[str], delimiter: str, after: int, until: int | None = None
) -> Iterator[Row]:
    """Each row that is not empty, with the line that it begins in. A cell may span lines."""
    # Only a strict reader notices an unclosed quote, but it also minds blanks after a closed one.
    padding = re.compile(f'" +(?={re.escape(delimiter)}|$)')
    body = (
        "\n" if is_comment(line) else padding.sub('"', line) + "\n" for line in lines[after:until]
    )
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = after + 1
    try:
        for cells in reader:
            if cells and not is_empty("".join(cells)):
                yield Row(number, [cell.strip(" \t\n\u00a0") for cell in cells])
            number = after + reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error) and '"' not in lines[number - 1]:
            raise Mistake(
                Phrase("line {line}: a cell is far too long; shorten it", line=number)
            ) from error
        raise Mistake(
            Phrase(
                'line {line}: a quote is not closed at the end of its cell; add or remove a "',
                line=number,
            )
        ) from error


def word_cell(row: Row, column: int, delimiter: str) -> str:
    cell = row.cell(column)
    if "\n" in cell and delimiter in cell:
        raise Mistake(
            Phrase(
                'line {line}: a quote is not closed until a later line; add or remove a "',
                line=row.line,
            )
        )
    return cell


def refuse_stray_cells(row: Row, header: Row, first_word: int, delimiter: str) -> None:
    """A cell under no heading is most often the second half of a word with a comma in it."""
    for column, cell in enumerate(row.cells):
        numbering = column < first_word and cell.rstrip(".").isdigit()
        if cell and not header.cell(column) and not numbering:
            raise Mistake(
                Phrase(
                    "line {line}: {cell} is in column {column}, which has no header; "
                    "name the column, or put quotes round a word that has {delimiter!r} in it",
                    line=row.line,
                    cell=excerpt(cell),
                    column=column + 1,
                    delimiter=delimiter,
                )
            )
