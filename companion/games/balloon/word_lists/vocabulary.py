"""What people call levels, columns and whole lists, in English and German."""

import re

from companion.games.balloon.rules import Value


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split(", "))


EASY = _names("easy, leicht, einfach")
HARD = _names("hard, schwer, schwierig")
_EASY_LEVELS = EASY | _names("simple, beginner, leichte, einfache, anfänger")
_HARDER_LEVELS = HARD | _names(
    "medium, moderate, intermediate, normal, harder, difficult, challenging, tricky, advanced, "
    "expert, extreme, impossible, mittel, mittlere, mittelschwer, mittelschwere, schwere, "
    "schwierige, knifflig, fortgeschritten, experte, profi"
)
_LEVEL = re.compile(r"(?:(?:very|really|super|extra|sehr) ?)?(\w+)(?: (?:words|wörter|begriffe))?")
_NUMBERED_LEVEL = re.compile(r"(?:level|stufe) ?(\d)|(\d) (?:points?|punkte?)")
_NUMBER = re.compile(r"#?\d+(?:[.,]\d+)*[.)]?")

WORD_COLUMNS = _names(
    "word, words, term, terms, phrase, phrases, prompt, prompts, wort, wörter, woerter, worte, "
    "begriff, begriffe, suchwort, suchbegriff"
)
VAGUE_WORD_COLUMNS = _names("name, text, item, noun, answer, thing, object, lösung")
LEVEL_COLUMNS = _names(
    "level, difficulty, difficulty level, points, value, stufe, niveau, schwierigkeit, "
    "schwierigkeitsgrad, schwierigkeitsstufe, punkte, wert"
)
_OTHER_COLUMNS = _names(
    "#, id, no, nr, number, index, category, topic, theme, type, note, notes, hint, language, "
    "nummer, kategorie, thema, notiz, hinweis, sprache"
)
COLUMNS = WORD_COLUMNS | VAGUE_WORD_COLUMNS | LEVEL_COLUMNS | _OTHER_COLUMNS
TITLE = re.compile(
    r"\b(words|word ?list|pictionary|charades|montagsmaler|scharade)\b|wörter\b|begriffe\b"
    r"|(wort|wörter|begriffs)liste",
    re.IGNORECASE,
)


def column_name(cell: str) -> str:
    """A heading as the lists above spell it: "Word 1:" and "word" are the same."""
    return cell.lower().replace("_", " ").strip().rstrip(" .:0123456789")


def named_level(text: str) -> Value | None:
    """The points for a level such as "Easy", "really hard" or "Level 2"."""
    text = " ".join(text.lower().replace("_", " ").split())
    if found := _NUMBERED_LEVEL.fullmatch(text):
        return level(found[1] or found[2])
    name = found[1] if (found := _LEVEL.fullmatch(text)) else ""
    return 1 if name in _EASY_LEVELS else 2 if name in _HARDER_LEVELS else None


def level(cell: str) -> Value | None:
    """The points for a cell of a column of levels, where a number will also do."""
    if found := re.fullmatch(r"(\d{1,2})(?:[.,]0+)?", cell.strip()):
        return 1 if int(found[1]) <= 1 else 2
    return named_level(cell)


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.strip()))
