"""The one error that is a user's to mend, and the text that it can carry."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self


class Phrase(str):
    """An English text that `Words.render` can put into another language later.

    It is for code that does not know its reader's language. Give it a literal, as for `say`.
    """

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        phrase = super().__new__(cls, template.format(**values))
        phrase.template, phrase.values = template, values
        return phrase


class Mistake(Exception):
    """Bad input. The text is one line that names the cause and the cure."""

    def __init__(self, problem: str, file: Path | None = None) -> None:
        super().__init__(f"{file}: {problem}" if file else problem)
        self.problem, self.file = problem, file


@contextmanager
def about(subject: object) -> Iterator[None]:
    """Say which file, line or key a mistake is in."""
    try:
        yield
    except Mistake as error:
        if isinstance(subject, Path):
            raise Mistake(str(error), subject) from error
        raise Mistake(f"{subject}: {error}") from error
