"""Parse the TOML that a user has typed."""

import re
from typing import Any

from companion.errors import Mistake, Phrase, reworded
from companion.reading.unseen import unseen_at

_DEEPEST = 8
_MOST_DOTS = 300  # in a line; tomllib's time grows with the square of a key's parts
_TOO_MUCH = Phrase("not valid TOML: a value is too long or too deeply nested; remove it")


def parse_toml(text: str) -> dict[str, Any]:
    import tomllib  # a box with no settings file starts without it

    if any(line.count(".") > _MOST_DOTS for line in text.split("\n")):
        raise Mistake(_TOO_MUCH)
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Mistake(_explained(str(error), text)) from error
    except (RecursionError, ValueError) as error:
        raise Mistake(_TOO_MUCH) from error
    _check_size(data, 0)
    return data


def _explained(fault: str, text: str) -> Phrase:
    """tomllib speaks only English, and gives the line nowhere but in its sentence."""
    place = re.search(r"\(at line (\d+), column (\d+)\)$", fault)
    if place and (unseen := unseen_at(text, int(place[1]), int(place[2]))):
        return unseen
    cure = Phrase(
        'write key = value, with text in "straight quotes" and true or false in lower case'
    )
    if fault.startswith("Cannot"):
        cure = Phrase("give each section and key only once")
    on_page = Phrase("not valid TOML at its end; {cure}", cure=cure)
    if place:
        on_page = Phrase("not valid TOML in line {line}; {cure}", line=place[1], cure=cure)
    return reworded(f"not valid TOML: {fault}; {cure}", on_page=on_page)


def _check_size(value: object, depth: int) -> None:
    """Python cannot even print what is much larger, so no message could name it."""
    if depth > _DEEPEST or (isinstance(value, int) and value.bit_length() > 64):
        raise Mistake(_TOO_MUCH)
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            _check_size(each, depth + 1)
