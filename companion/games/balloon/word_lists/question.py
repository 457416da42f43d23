"""Ask which column of a table holds the words, and offer each answer as a mended text."""

import csv
import io

from companion.errors import Ambiguity, Choice, Phrase, joined
from companion.games.balloon.word_lists.columns import Table, has_unknown_header, named
from companion.games.balloon.word_lists.lines import excerpt
from companion.games.balloon.word_lists.vocabulary import column_kind

_QUESTION = Phrase("Which column holds the words?")


def which_column(table: Table, typed: list[str], delimiter: str) -> Ambiguity:
    rows = [table.header, *table.rows] if table.header else table.rows
    top, texts, above = rows[0], table.words[:12], table.line - 1
    headed = table.header or has_unknown_header(rows)
    others = top if headed else dict.fromkeys(table.levels[:1], "level")
    others = {at: heading for at, heading in others.items() if column_kind(heading) != "word"}

    def choice(label: Phrase, names: dict[int, str], replaced: int) -> Choice:
        header = [(others | names).get(at, "note") for at in range(1 + max(map(max, rows)))]
        csv.writer(line := io.StringIO(), delimiter=delimiter).writerow(header)
        mended = [*typed[:above], line.getvalue().rstrip("\r\n"), *typed[above + replaced :]]
        words = [excerpt(row[at]) for row in rows[replaced:] for at in names if at in row]
        return Choice(joined(": ", [label, ", ".join(words[:3])]), "\n".join(mended))

    choices = [choice(named([at], top), {at: "word"}, 1) for at in texts]
    cure = Phrase("change the heading of the right one to word, and call no other so")
    if not headed:
        choices += [choice(named([at], {}), {at: "word"}, 0) for at in texts]
        choices.append(choice(Phrase("all columns"), dict.fromkeys(texts, "word"), 0))
        cure = Phrase(
            "put a row on top, in place of any other headings, that says word above the words, "
            "level above the levels and note above the rest, or easy and hard above whole cards"
        )
    problem = Phrase("line {n}: the words may be in {any}", n=table.line, any=named([*top], top))
    return Ambiguity(joined("; ", [problem, cure]), _QUESTION, choices)
