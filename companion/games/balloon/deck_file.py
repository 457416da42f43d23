"""Decks as a kind of file: what the box reads at its start, and `companion check` on demand."""

import re
from pathlib import Path

from companion.games.balloon.deck import Deck
from companion.games.balloon.word_lists.ours import OUR_DECKS, deck_from
from companion.table.files import FileKind

__all__ = ["DECKS", "deck_from"]


def _described(deck: Deck) -> str:
    from companion.games.balloon.word_lists.report import described

    return described(deck)


def _is_a_deck(file: Path, text: str) -> bool:
    """Tell a deck by its suffix or, failing that, by its having no line that sets a key."""
    if file.suffix.lower() in (".csv", ".tsv", ".toml"):
        return file.suffix.lower() != ".toml"
    return not re.search(r"^(?!sep=)[ \t]*[\w.]+[ \t]*=", text, re.MULTILINE)


DECKS = FileKind[Deck](
    noun="deck",
    folder="decks",
    suffixes=(".csv", ".tsv", ".txt"),
    parse=deck_from,
    describe=_described,
    built_in=OUR_DECKS,
    setting="deck",
    turns_on="words",
    heading=lambda words: words.say("Word lists"),
    recognises=_is_a_deck,
)
