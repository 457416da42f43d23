"""Split a list into lines and cells, and set aside what is marked as a comment or a heading."""

import csv
import re
from collections.abc import Sequence

from msgspec import Struct

from companion.errors import Phrase
from companion.games.balloon.rules import Value
from companion.games.balloon.word_lists.vocabulary import named_level

Row = dict[int, str]  # the cells that are filled, by their column
EDGES = ",;|\t \u00a0"
LABEL = re.compile(r'[^,;:"]+: .*[,;] ')  # as in "Animals: owl, bee"
_EMPTY = re.compile(r'[\s,;|"]*|[\s|:]*[-=_*]{3}[-=_*\s|:,;]*|```\w*')
_COMMENT = re.compile(r'\s*(//|#(?![\d,;|\t])|"(#+|//) )')  # but "#1 fan" is a word
_HEADING = re.compile(r"\[.*\]|\*\*.*\*\*|[=-]{2}.*[=-]{2}|.*:")
_BULLET = re.compile(r"^(?:[-*+–—]\s+|[•·◦▪●]\s*)")
_UNBROKEN = re.compile(r'(?<=\d),(?=\d)|(?<!\S)"(?:[^"]|"")*"')
_ROUND_A_LEVEL = re.compile(r"^\W*(\d+[.)])?|\(\d[^()]*\)|\W+$")  # as in "## 1. Easy words (20)"


class Line(Struct, frozen=True, gc=False):
    """A line of the file, or one word from it."""

    number: int
    text: str
    level: Value | None = None

    def remark(self, says: Phrase) -> Phrase:
        return Phrase("line {n}: {text} {says}", n=self.number, text=excerpt(self.text), says=says)


def excerpt(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:40] + "...")


def level_of(text: str) -> Value | None:
    """The level of a line such as "Easy: sock, mug"."""
    return named_level(found[1]) if (found := re.match(r"\**([\w ]+)\**:", text)) else None


def unmarked_lines(typed: Sequence[str]) -> tuple[list[Line], list[str]]:
    """The lines that may hold words, each with the level of its section, and the marked ones."""
    lines, passed_over, level, padded = [], [], None, ["", *typed, ""]
    for number, text in enumerate((each.strip(" \u00a0") for each in typed), 1):
        if _EMPTY.fullmatch(text):
            continue
        bare = text.strip(EDGES + '"')
        underlined = not padded[number - 1] and padded[number + 1].startswith(("===", "---"))
        heading = (underlined or _HEADING.fullmatch(bare)) and not re.search("[,;|\t]", bare)
        if heading or _COMMENT.match(text):
            passed_over.append(bare)
            level = named_level(_ROUND_A_LEVEL.sub("", bare[:80])) or level
        else:
            level = level_of(text := _BULLET.sub("", text)) or level
            lines.append(Line(number, text, level))
    return lines, passed_over


def cells_of(text: str, delimiter: str, below: Sequence[str] = ()) -> list[str]:
    """Split a line. A cell in quotes may go on `below`, and any other quote is part of its text."""
    # Only a strict reader leaves such quotes alone, but it also minds blanks after a closing one.
    padding = f'" +(?={re.escape(delimiter)}|$)'
    texts = (re.sub(padding, '"', each) + "\n" for each in (text, *below))
    try:
        cells = next(csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        cells = text.split(delimiter)
    return [cell.strip(" \t\u00a0") for cell in cells]


def words_in(line: Line, delimiter: str) -> list[Line]:
    """Split a line that is no row of a table. The comma in "1,000 cranes" parts nothing."""
    text = _UNBROKEN.sub(lambda found: found[0].replace(delimiter, "\ue000"), line.text)
    words = (cell.replace("\ue000", delimiter) for cell in cells_of(text, delimiter) if cell)
    return [Line(line.number, word, line.level) for word in words]


def rows_of(lines: list[Line], typed: list[str], delimiter: str) -> dict[Line, Row]:
    """The filled cells of each row of a table, by the line in which it begins."""
    rows, last = {}, 0
    for line in lines:
        if line.number > last:
            below = typed[line.number : line.number + 30] if '"' in line.text else []
            cells = cells_of(line.text, delimiter, below)
            rows[line] = {at: cell for at, cell in enumerate(cells) if cell}
            last = line.number + "".join(cells).count("\n")
    return rows
