"""Tell which shape a word list has, and hand it to the reader for that shape."""

import re
from itertools import islice

from companion.errors import Mistake, Phrase
from companion.games.balloon.deck import Deck
from companion.games.balloon.word_lists.cards import Listing, deck_of
from companion.games.balloon.word_lists.columns import has_unknown_header, table_in
from companion.games.balloon.word_lists.lines import Line, rows_of, unmarked_lines, words_in
from companion.games.balloon.word_lists.plain import MAY_BE_A_TITLE, read_plain
from companion.games.balloon.word_lists.question import which_column
from companion.games.balloon.word_lists.table import read_table

_SAMPLE = 300  # so many lines show a file's shape
_MOST_LINES = 50_000  # the box reads every deck when it starts
# Text pasted from the web brings soft hyphens and zero-width spaces, and joined files a BOM.
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")


def deck_from(text: str) -> Deck:
    typed, listing = re.split(r"\r\n?|\n", _UNSEEN.sub("", text)), Listing()
    if re.match(r'\s*(\{\s*"|\[\s*["{]|<[!?]|<html)', text):
        raise Mistake(Phrase("line 1: this is JSON or a web page; save one word on each line"))
    if len(typed) - typed.count("") > _MOST_LINES:
        raise Mistake(Phrase("too many lines; keep {most} at most", most=_MOST_LINES))
    declared = re.match(r'"?sep=([^\w" ])', typed[0], re.IGNORECASE)  # by a spreadsheet
    lines, listing.passed_over = unmarked_lines(["", *typed[1:]] if declared else typed)
    delimiters = (declared[1] if declared else "") + ",;\t|"
    counts = {d: [len(words_in(line, d)) for line in lines[:_SAMPLE]] for d in delimiters}
    delimiter = max(counts, key=lambda d: (sum(n > 1 for n in counts[d]), sum(counts[d])))
    rows = rows_of(lines, typed, delimiter)
    table = table_in(dict(islice(rows.items(), _SAMPLE)), delimiter)
    if not table:
        read_plain(lines, typed, delimiter, listing)
    elif table.clear:
        if not table.header and has_unknown_header(table.rows):
            listing.warn(Line(table.line, typed[table.line - 1]), MAY_BE_A_TITLE)
        read_table(table, rows, listing)
    else:
        raise which_column(table, typed, delimiter)
    return deck_of(listing)
