"""The one error that is a user's to mend, and the text that it can carry."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self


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


def joined(gap: str, parts: Iterable[object]) -> Phrase:
    """Like `gap.join(parts)`, but the gap and the parts can still be translated."""
    values = {f"part{at}": part for at, part in enumerate(parts)}
    return Phrase("{gap}".join(f"{{{key}}}" for key in values), gap=gap, **values)


def reworded(text: str, *, on_page: str) -> Phrase:
    """A text for a terminal, which `Words.render` replaces, as a page has no paths or commands."""
    phrase = str.__new__(Phrase, text)
    phrase.template, phrase.values = "{text}", {"text": on_page}
    return phrase


class Mistake(Exception):
    """Bad input. The text is one line that names the cause and the cure."""

    def __init__(self, problem: str, file: Path | None = None) -> None:
        super().__init__(f"{file}: {problem}" if file else problem)
        self.problem, self.file = problem, file

    @property
    def text(self) -> Phrase:
        """The same as `str(mistake)`, but it can still be translated."""
        return joined(": ", [self.file, self.problem] if self.file else [self.problem])


class Choice(NamedTuple):
    label: str
    text: str  # the whole file, mended so that it can be read in this way only


class Ambiguity(Mistake):
    """A file that can be read in several ways. The host's page asks the question."""

    def __init__(self, problem: str, question: str, choices: Sequence[Choice]) -> None:
        super().__init__(problem)
        self.question, self.choices = question, choices


@contextmanager
def about(subject: object) -> Iterator[None]:
    """Say which file, line or key a mistake is in."""
    try:
        yield
    except Mistake as error:
        if isinstance(subject, Path):
            raise Mistake(error.text, subject) from error
        raise Mistake(joined(": ", [subject, error.text])) from error
