"""Read a table with a column for each level, such as `easy,hard`, where a row is a card."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from companion.errors import Mistake, Phrase, joined
from companion.games.balloon.deck import WordCard
from companion.games.balloon.word_lists.listing import Entry, Listing, excerpt, word_in
from companion.games.balloon.word_lists.rows import (
    Row,
    cells_of,
    columns_where,
    is_comment,
    refuse_stray_cells,
    sample,
    table_rows,
    word_cell,
)
from companion.games.balloon.word_lists.vocabulary import EASY, HARD, is_number, named_level

_MOST_LEVELS = 8
_MENTIONS_EASY = re.compile("easy|leicht|einfach|simple|beginner|1 p", re.IGNORECASE)


class PairHeader(Struct, frozen=True):
    row: Row
    delimiter: str
    names: tuple[str, ...]
    easy: int
    hard: int
    others: tuple[int, ...]  # further levels, such as medium

    def repeats(self, other: "PairHeader") -> bool:
        """The same columns, in whatever order."""
        mine, theirs = (sorted(filter(None, each.names)) for each in (self, other))
        return self.delimiter == other.delimiter and mine == theirs

    def is_filled_by(self, row: Row) -> bool:
        return bool(row.cell(self.easy) and row.cell(self.hard))


def pair_headers(lines: Sequence[str], delimiters: str) -> list[PairHeader]:
    """Each row that names the levels. Below the first, only easy and hard make one."""
    headers: list[PairHeader] = []
    for number, line in enumerate(lines, 1):
        if not _MENTIONS_EASY.search(line) or is_comment(line):
            continue
        for delimiter in filter(line.__contains__, delimiters):
            if header := _header(Row(number, cells_of(line, delimiter)), delimiter):
                if not headers or {"easy", "hard"} <= set(header.names):
                    headers.append(header)
                break
    return headers


def _header(row: Row, delimiter: str) -> PairHeader | None:
    typed = [cell.lower() for cell in row.cells]
    names = tuple("easy" if n in EASY else "hard" if n in HARD else n for n in typed)
    levels = {at: value for at, name in enumerate(names) if (value := named_level(name))}
    if set(levels.values()) != {1, 2} or len(levels) > _MOST_LEVELS:
        return None
    easy = names.index("easy") if "easy" in names else min(levels, key=levels.__getitem__)
    hard = names.index("hard") if "hard" in names else max(levels, key=levels.__getitem__)
    others = tuple(at for at in levels if at not in (easy, hard))
    return PairHeader(row, delimiter, names, easy, hard, others)


def heads_pairs(lines: Sequence[str], headers: Sequence[PairHeader]) -> bool:
    """Whether words stand in both columns. If levels or numbers do, this is another shape."""
    taken = {header.row.line for header in headers}
    for header in headers[:3]:
        rows = [row for row in sample(lines, header.delimiter) if row.line not in taken]
        rows = [row for row in rows if len(row.filled) > 1]
        below = [row for row in rows if row.line > header.row.line]
        if not any(map(header.is_filled_by, below)):
            continue
        no_words = columns_where(rows, lambda cell: named_level(cell) or is_number(cell), 0.7)
        if {header.easy, header.hard} & set(no_words):
            return False
        unnamed_levels = [at for at in columns_where(rows, named_level) if not header.row.cell(at)]
        too_wide = 2 * sum(len(row.filled) > len(header.names) for row in below) > len(below)
        label, colon, _ = below[0].cell(0).partition(":")
        return not (unnamed_levels or too_wide or (colon and named_level(label)))
    return False


def read_pairs(lines: Sequence[str], headers: Sequence[PairHeader]) -> Listing:
    pairs: list[WordCard] = []
    singles: list[Entry] = []
    for header, following in zip(headers, [*headers[1:], None], strict=True):
        after, until = header.row.line, following.row.line - 1 if following else None
        if following and not following.repeats(header):
            body = sample(lines[after:until], header.delimiter)
            if not pairs and not any(map(header.is_filled_by, body)):
                continue  # a title, such as "Our words, easy, hard"
            raise Mistake(
                Phrase(
                    "line {line}: this header differs from that in line {first}; "
                    "keep one header, above all the words",
                    line=following.row.line,
                    first=after,
                )
            )
        for name in (Phrase("easy"), Phrase("hard")):
            if header.names.count(name) > 1:
                raise Mistake(
                    Phrase(
                        "line {line}: two columns are {level}; put their words in one",
                        line=after,
                        level=name,
                    )
                )
        halves: list[tuple[int, Entry]] = []
        for row in table_rows(lines, header.delimiter, after, until):
            easy, hard, *others = _words(row, header)
            if easy and hard:
                _refuse_half_a_card(halves, header)
                pairs.append((easy, hard))
            elif easy or hard:
                halves.append((row.line, (easy, 1) if easy else (hard, 2)))
            for word, at in zip(others, header.others, strict=True):
                if word:
                    singles.append((word, named_level(header.names[at]) or 2))
        # One column may be longer than the other, but a single gap is more likely a slip.
        if len(halves) == 1 or any(header.delimiter != ";" and ";" in w for _, (w, _) in halves):
            _refuse_half_a_card(halves, header)
        singles += (entry for _, entry in halves)
    return Listing(_shape(headers[-1]), tuple(singles), tuple(pairs))


def _words(row: Row, header: PairHeader) -> Iterator[str]:
    columns = (header.easy, header.hard, *header.others)
    refuse_stray_cells(row, header.row, min(columns), header.delimiter)
    return (word_in(word_cell(row, at, header.delimiter), row.line) for at in columns)


def _refuse_half_a_card(halves: Sequence[tuple[int, Entry]], header: PairHeader) -> None:
    if halves and not header.others:
        line, (word, value) = halves[0]
        lacking = Phrase("its hard word") if value == 1 else Phrase("its easy word")
        raise Mistake(
            Phrase(
                "line {line}: {word!r} is half a card; add {lacking}, or remove the row",
                line=line,
                word=word,
                lacking=lacking,
            )
        )


def _shape(header: PairHeader) -> str:
    def named(at: int) -> str:
        return Phrase("column {n} ({heading})", n=at + 1, heading=excerpt(header.row.cells[at]))

    shape = Phrase(
        "a card a row: 1 point in {easy}, 2 points in {hard}",
        easy=named(header.easy),
        hard=named(header.hard),
    )
    if header.others:
        others = joined(", ", map(named, header.others))
        shape = Phrase("{shape}, and more words in {columns}", shape=shape, columns=others)
    return shape
