"""The box's words, in English or German."""

import gettext
from functools import cache
from pathlib import Path
from typing import Literal

from companion.errors import Phrase

Language = Literal["en", "de"]

NAMES: dict[Language, str] = {"en": "English", "de": "Deutsch"}
LOCALE = Path(__file__).with_name("locale")
PAGE_LANGUAGE = "COMPANION_PAGE_LANGUAGE"
"""The environment variable by which the web server has a command answer for the host's page."""


class Words:
    """The catalogue is extracted from the calls of `say` and `count`, so give them literals."""

    def __init__(self, language: Language, games: tuple[str, ...] = ()) -> None:
        """The box's own catalogue comes first, and then those in the games' folders."""
        self.language = language
        self._catalogue = gettext.NullTranslations()
        for folder in (str(LOCALE), *games):
            if gettext.find("companion", folder, [language]):
                self._catalogue.add_fallback(gettext.translation("companion", folder, [language]))

    def translated(self, text: str) -> str:
        return text and self._catalogue.gettext(text)  # gettext answers "" with its header

    def say(self, text: str, **values: object) -> str:
        return self.translated(text).format(**values)

    def render(self, text: str) -> str:
        """Word a Phrase for a page, with those among its values. Any other text stays as it is."""
        if not isinstance(text, Phrase):
            return text
        values = {key: self._shown(value) for key, value in text.values.items()}
        return self.translated(text.template).format(**values)

    def _shown(self, value: object) -> object:
        if isinstance(value, Path):
            return value.name
        return self.render(value) if isinstance(value, str) else value

    def count(self, one: str, many: str, n: int, **values: object) -> str:
        return self._catalogue.ngettext(one, many, n).format(n=n, **values)


words_in = cache(Words)
