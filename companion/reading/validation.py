"""Check parsed data against a type, and say what is wrong in a user's words."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar, cast

import msgspec

from companion.errors import Mistake

T = TypeVar("T")

# msgspec's terms, and what a user who is no programmer would say.
_PLAIN_WORDS = {
    "Object missing required field": "add the missing key",
    "Invalid enum value": "unknown value",
    "Invalid value": "unknown value",
    "Expected": "expected",
    " | ": "` or `",
    "`int`": "a whole number",
    "`float`": "a decimal number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table of keys",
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
        raise Mistake("it holds a character or a number that cannot be read; remove it") from error
    for term, plain in _PLAIN_WORDS.items():
        problem = problem.replace(term, plain)
    key = place.rpartition("$")[2].strip("`.").replace("[...]", "")
    if problem.startswith("unknown value") and (allowed := _allowed(kind, key)):
        problem += f"; use {' or '.join(allowed)}"
    key = re.sub(r"\[(\d+)\]", lambda found: f", entry {int(found[1]) + 1}", key)
    raise Mistake(f"{key}: {problem}" if key else problem)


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
    return f"did you mean {close}?" if close else f"use one of: {', '.join(known)}"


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
            cure = f"put it under [{homes[0]}]" if homes else nearest(key, list(known))
            if prefix and isinstance(value, dict):
                cure = f"move it to a section [{key}], without the prefix"
            raise Mistake(f"{prefix}{key}: unknown key; {cure}")
        if isinstance(known[key], msgspec.Struct) and isinstance(value, dict):
            refuse_unknown_keys(cast("dict[str, Any]", value), known[key], f"{prefix}{key}.")
