"""Read the rows of a table: a word and perhaps its level in each, or a column for each level."""

from companion.errors import Mistake, Phrase, joined
from companion.games.balloon.word_lists.cards import Listing
from companion.games.balloon.word_lists.columns import Table, card_columns, columns_where, named
from companion.games.balloon.word_lists.lines import Line, Row
from companion.games.balloon.word_lists.vocabulary import is_number, level, named_level

_NO_LEVEL = Phrase("is not a level; write easy, hard or a number, or put the word in quotes")
_STRAY = Phrase("has no heading; give its column one, or put a word with a comma in quotes")


def read_table(table: Table, rows: dict[Line, Row], listing: Listing) -> None:
    header, columns, cards = table.header, table.words[:100], card_columns(table.header)
    shape = Phrase("a table: words in {columns}", columns=named(columns, header))
    levels = [Phrase("levels in {column}", column=named([at], header)) for at in table.levels[:1]]
    listing.shape = joined(", ", [shape, *levels])
    headings, usual = set(map(str.lower, header.values())), columns_where(table.rows, bool)
    for line, row in rows.items():
        if len(row) == len(header) and set(map(str.lower, row.values())) == headings:
            header, columns = row, card_columns(row) or columns  # joined files repeat it
        if row is header or (header and line.number < table.line):
            listing.passed_over += [line.text] if line.number != table.line else []
            continue
        given = row.get(table.levels[0], "") if table.levels else ""
        if given and not level(given) and (header or any(word.level for word in listing.words)):
            raise Mistake(Line(line.number, given).remark(_NO_LEVEL))
        for at in (at for at in row if at not in (header or [*usual, *columns])):
            if not header:
                listing.warn(Line(line.number, row[at]), _STRAY)
            elif at > min(columns) or not is_number(row[at]):
                raise Mistake(Line(line.number, row[at]).remark(_STRAY))
        values = {at: named_level(header.get(at, "")) for at in columns if at in row}
        words = [Line(line.number, row[at], values[at] or level(given)) for at in values]
        if not words:
            listing.passed_over.append(line.text)
        elif cards and row.keys() >= set(columns[:2]):
            listing.cards.append((words.pop(0), words.pop(0)))
        elif len(cards) == 2:
            listing.warn(words[0], Phrase("is half a card, so it is paired with another word"))
        listing.words += words
