import ast
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from companion.language import LOCALE
from companion.plugins import installed_games
from companion.table.core import Screen
from tests.tour import tour

DEPTH = len(LOCALE.parent.parts)
GAME_LOCALES = sorted({game.locale for game in installed_games()})
CATALOGUES = [LOCALE, *GAME_LOCALES]


def texts_for(locale):
    """A game's catalogue holds the texts of its package, but for those that the box has too."""
    box = set(texts_in(p for p in LOCALE.parent.rglob("*.py") if p.parts[DEPTH] != "games"))
    return box if locale == LOCALE else set(texts_in(locale.parent.rglob("*.py"))) - box


def texts_in(paths):
    for path in paths:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call):
                name = getattr(call.func, "attr", getattr(call.func, "id", ""))
                texts = tuple(
                    each.value for each in call.args[:2] if isinstance(each, ast.Constant)
                )
                if name in ("say", "Phrase") and len(texts) == 1:
                    yield texts[0]
                elif name == "count" and texts[1:] and isinstance(texts[0], str):
                    yield texts


def fields(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("locale", CATALOGUES, ids=lambda locale: locale.parent.name)
def test_each_german_catalogue_is_whole_current_and_compiled(locale):
    with (locale / "de/LC_MESSAGES/companion.po").open("rb") as file:
        catalogue = {message.id: message.string for message in read_po(file) if message.id}
    assert set(catalogue) == texts_for(locale)
    compiled = installed_games().words("de")._catalogue  # so no game is overruled by another
    for english, german in catalogue.items():
        if isinstance(english, str):
            assert (compiled.gettext(english), fields(german)) == (german, fields(english))
        else:
            assert tuple(compiled.ngettext(*english, n) for n in (1, 2)) == tuple(german)


def kinds_of(screen):
    for kind in screen.__subclasses__():
        if kind.__module__.startswith("companion."):
            yield kind
        yield from kinds_of(kind)


@pytest.mark.parametrize("language", ["en", "de"])
def test_every_screen_fits(tmp_path, language):
    """The rig checks each page as it comes up. Here, the tour is shown to leave out no screen."""
    seen = tour(tmp_path, language)
    assert [kind for kind in kinds_of(Screen) if not any(issubclass(s, kind) for s in seen)] == []
