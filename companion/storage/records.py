"""A game as a JSON record, in and out."""

import json
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from companion.errors import Mistake, about
from companion.plugins import installed_games
from companion.reading.text import MEGABYTE, read_text
from companion.reading.validation import convert
from companion.table.match import Match, Move

FORMAT = 1


def record_of(match: Match) -> str:
    """Return the game as JSON, with each key and each move on a line of its own."""
    head = {"format": FORMAT, "game": match.setup.game, **to_builtins(match.setup)}
    keys = "".join(f'  "{key}": {_dumps(value)},\n' for key, value in head.items())
    moves = ",".join(f"\n    {_dumps(to_builtins(move))}" for move in match.moves)
    return f'{{\n{keys}  "moves": [{moves}\n  ]\n}}'


def _dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def read_record(path: Path) -> Match:
    text = read_text(path, "record", 4 * MEGABYTE)
    with about(path):
        return match_from(_parse(text))


def _parse(text: str) -> object:
    if not text.strip():
        raise Mistake("the file is empty; `companion export` prints a record")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise Mistake(f"the JSON is cut short at {place}; export the game again") from error
        raise Mistake(f"not valid JSON at {place} ({error.msg}); mend it there") from error
    except (RecursionError, ValueError) as error:
        raise Mistake("not valid JSON: a value is too long or too deeply nested") from error


def match_from(record: Any) -> Match:
    if not isinstance(record, dict):
        raise Mistake("a record is a JSON object; `companion export` prints one")
    for key in ("format", "game", "players", "moves"):
        if key not in record:
            raise Mistake(f"add the missing key {key}; `companion export` prints a whole record")
    version = record["format"]
    if type(version) is not int or version != FORMAT:
        newer = type(version) is int and version > FORMAT
        cure = "upgrade Balloon Companion" if newer else f"it must be the number {FORMAT}"
        raise Mistake(f"format {version!r} is unknown; {cure}")
    games, name = installed_games(), record["game"]
    if not isinstance(name, str) or name not in games:
        raise Mistake(games.why_not(name))
    if not isinstance(record["moves"], list):
        raise Mistake("moves: expected a list")
    setup = convert(record, games[name].setup)
    moves: list[Move] = []
    for number, move in enumerate(record["moves"], 1):
        try:
            with about(f"move {number} is illegal"):
                moves.append(convert(move, games[name].moves))
        except Mistake:
            Match.replay(0, setup, moves)  # an earlier move may be illegal too
            raise
    return Match.replay(0, setup, moves)
