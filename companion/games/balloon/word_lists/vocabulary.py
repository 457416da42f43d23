"""What people call levels and columns, in English and German."""

import re

from companion.games.balloon.rules import Value

HARD = "hard|schwere?|schwierige?"
_LEVEL = re.compile(
    "(?:(?:very|really|super|extra|sehr) ?)?(?:(easy|simple|beginner|leichte?|einfache?|anfänger)|"
    f"{HARD}|medium|moderate|intermediate|normal|harder|difficult|challenging|tricky|advanced|"
    "experte?|extreme|impossible|mittel|mittlere|mittelschwere?|knifflig|fortgeschritten|profi)"
    r"(?: words| wörter| begriffe)?|(?:level|stufe) ?(\d)|(\d) (?:points?|punkte?)"
)
_COLUMNS = {
    "word": "(word|term|phrase|prompt)s?|worte?|wörter|woerter|begriffe?|suchwort|suchbegriff",
    "vague": "name|text|item|noun|answer|thing|object|lösung",
    "level": "(difficulty )?level|difficulty|points|value|stufe|niveau|punkte|wert|schwierigkeit.*",
    "other": "#|id|no|nr|number|index|category|topic|theme|type|notes?|hint|language|nummer|"
    "kategorie|thema|notiz|hinweis|sprache",
}
is_number = re.compile(r"#?\d+(?:[.,]\d+)*[.)]?").fullmatch


def column_kind(heading: str) -> str:
    """Say what a known heading, such as "Word 1:", announces: word, vague, level or other."""
    name = heading.lower().replace("_", " ").rstrip(" .:0123456789")
    return next((kind for kind, names in _COLUMNS.items() if re.fullmatch(names, name)), "")


def named_level(text: str) -> Value | None:
    """The points for a level such as "Easy", "really hard" or "Level 2"."""
    if found := _LEVEL.fullmatch(" ".join(text.lower().replace("_", " ").split())):
        return 1 if found[1] or (found[2] or found[3]) in ("0", "1") else 2
    return None


def level(cell: str) -> Value | None:
    """The points for a cell where a level is expected, so that a number will also do."""
    found = re.fullmatch(r"(\d{1,2})(?:[.,]0+)?", cell)
    return (1 if int(found[1]) <= 1 else 2) if found else named_level(cell)
