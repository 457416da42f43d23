"""Check parsed data against a type, and say what is wrong in a user's words."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar, cast

import msgspec

from companion.errors import Mistake, Phrase, joined, reworded

T = TypeVar("T")

# msgspec's terms, and what a user who is no programmer would say.
_TYPES = {
    "`int`": Phrase("a whole number"),
    "`float`": Phrase("a decimal number"),
    "`str`": Phrase("text"),
    "`bool`": Phrase("true or false"),
    "`array`": Phrase("a list"),
    "`object`": Phrase("a table of keys"),
}
_PLAIN_WORDS = {
    "Invalid enum value": "unknown value",
    "Invalid value": "unknown value",
    "Expected": "expected",
    " | ": "` or `",
    **_TYPES,
    ">=": "of at least",
    "<=": "of at most",
    "length of": "length",
    "`": "",
}


def convert(data: object, kind: type[T]) -> T:
    """Return the data as this type, or raise a Mistake that begins with the key at fault."""
    try:
        return msgspec.convert(data, kind, str_keys=True)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at ")
    except (UnicodeError, OverflowError) as error:
        raise Mistake(
            Phrase("it holds a character or a number that cannot be read; remove it")
        ) from error
    key = place.rpartition("$")[2].strip("`.").replace("[...]", "")
    problem = _in_plain_words(problem, kind, key)
    steps = [
        Phrase(", entry {n}", n=int(step) + 1) if at % 2 else step
        for at, step in enumerate(re.split(r"\[(\d+)\]", key))
    ]
    raise Mistake(joined(": ", [joined("", steps), problem]) if key else problem)


def _in_plain_words(problem: str, kind: object, key: str) -> Phrase:
    if missing := re.fullmatch("Object missing required field `(.*)`", problem):
        return Phrase("add the missing key {key}", key=missing[1])
    types = re.fullmatch(r"Expected (`\w+`), got (`\w+`)", problem)
    if types and _TYPES.keys() >= {types[1], types[2]}:
        return Phrase(
            "expected {wanted}, got {given}", wanted=_TYPES[types[1]], given=_TYPES[types[2]]
        )
    for term, plain in _PLAIN_WORDS.items():
        problem = problem.replace(term, plain)
    if problem.startswith("unknown value") and (allowed := _allowed(kind, key)):
        problem += f"; use {' or '.join(allowed)}"
    return reworded(problem, on_page=Phrase("this value is not allowed here; change it"))


def _allowed(kind: object, key: str) -> list[str]:
    """The values that the type's JSON schema lists for a key of this name."""
    name = key.rpartition(".")[2].partition("[")[0]
    structs = msgspec.json.schema(kind).get("$defs", {}).values()
    fields = [each["properties"][name] for each in structs if name in each.get("properties", ())]
    values = (value for field in fields for value in field.get("items", field).get("enum", ()))
    return list(dict.fromkeys(map(str, values)))


def closest(word: str, known: list[str], likeness: float = 0.6) -> str | None:
    from difflib import get_close_matches  # only a mistake needs it

    return next(iter(get_close_matches(word[:100].casefold(), known, 1, likeness)), None)


def nearest(word: str, known: list[str]) -> str:
    """Return the cure for an unknown word: "did you mean ...?", or else all the known ones."""
    close = closest(word, known)
    if close:
        return Phrase("did you mean {word}?", word=close)
    return Phrase("use one of: {words}", words=", ".join(known))


def refuse_unknown_keys(
    data: Mapping[str, Any], defaults: msgspec.Struct, prefix: str = ""
) -> None:
    """Raise a Mistake for a key that `defaults` lacks, also within the structs that it holds."""
    known = msgspec.structs.asdict(defaults)
    for key, value in data.items():
        if key not in known:
            homes = [
                n for n, part in known.items() if key in getattr(part, "__struct_fields__", ())
            ]
            cure = nearest(key, list(known))
            if homes:
                cure = Phrase("put it under [{section}]", section=homes[0])
            if prefix and isinstance(value, dict):
                cure = Phrase("move it to a section [{key}], without the prefix", key=key)
            raise Mistake(Phrase("{key}: unknown key; {cure}", key=prefix + key, cure=cure))
        if isinstance(known[key], msgspec.Struct) and isinstance(value, dict):
            refuse_unknown_keys(cast("dict[str, Any]", value), known[key], f"{prefix}{key}.")
