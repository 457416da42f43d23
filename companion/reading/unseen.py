"""Name the characters that look like a space or like nothing, and come with pasted text."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from companion.errors import Mistake, Phrase, joined


def _is_unseen(letter: str) -> bool:
    return letter != " " and unicodedata.category(letter) in ("Zs", "Zl", "Zp", "Cf")


def _named(letter: str, line: int, column: int) -> Phrase:
    what, cure = Phrase("an invisible character"), Phrase("type the line again")
    if letter.isspace():
        what, cure = Phrase("a special space"), Phrase("type an ordinary space in its place")
    name = f"U+{ord(letter):04X} {unicodedata.name(letter, '')}"
    return Phrase(
        "line {line}, column {column}: there is {what} ({name}); {cure}",
        line=line,
        column=column,
        what=what,
        name=name,
        cure=cure,
    )


def unseen_at(text: str, line: int, column: int) -> Phrase | None:
    """Name such a character if it is at this place, or in the bare value that begins there."""
    found = re.match(r"[\w+.-]*(.)", text.split("\n")[line - 1][column - 1 :])
    if found and _is_unseen(found[1]):
        return _named(found[1], line, column + found.start(1))
    return None


@contextmanager
def naming_unseen(text: str) -> Iterator[None]:
    """Add the cause to a Mistake that quotes a key or a value with such a character in it."""
    try:
        yield
    except Mistake as mistake:
        said = str(mistake)
        quoted = {c for c in set(text) if _is_unseen(c) and (c in said or repr(c)[1:-1] in said)}
        for number, line in enumerate(text.split("\n"), 1):
            for column, letter in enumerate(line.partition("#")[0], 1):
                if letter in quoted:
                    cause = _named(letter, number, column)
                    raise Mistake(joined(" - ", [mistake.text, cause])) from mistake
        raise
