"""Read a race board that an owner has typed in."""

import unicodedata
from pathlib import Path
from typing import Any, get_args

from companion.errors import Mistake, Phrase, joined
from companion.games.race.board import Board, Space, usual_cards
from companion.games.race.boards import BOARDS
from companion.reading.toml import parse_toml
from companion.reading.unseen import naming_unseen
from companion.reading.validation import convert, nearest, refuse_unknown_keys
from companion.table.files import FileKind
from companion.table.match import name_key

_KEYS = Board.__struct_fields__
_SPACES = {space: space for space in get_args(Space)}
_SPACES |= {"sun ray": "sun", "bad weather": "lightning", "becalmed": "deflated"}


def _folded(value: object) -> object:
    if isinstance(value, list):
        return [_folded(each) for each in value]
    if isinstance(value, str):  # not name_key, which would make "weiss" of a balloon called "Weiß"
        return unicodedata.normalize("NFC", " ".join(value.split())).lower()
    return value


def _space(number: int, word: object) -> str:
    if not isinstance(word, str) or word not in _SPACES:
        cure = nearest(str(word), list(get_args(Space)))
        raise Mistake(
            Phrase(
                "track: space {n} is {word!r}, which is unknown; {cure}",
                n=number,
                word=word,
                cure=cure,
            )
        )
    return str(_SPACES[word])


def board_from(typed: dict[str, Any]) -> Board:
    """Letter case makes no difference, in keys or in values."""
    data = {name_key(key): value for key, value in typed.items()}
    if len(data) < len(typed):
        raise Mistake(Phrase("a key is given twice, in different letter case; remove one"))
    refuse_unknown_keys(data, Board("", ()))
    data = {key: value if key == "name" else _folded(value) for key, value in data.items()}
    if isinstance(data.get("track"), list):
        data["track"] = [_space(number, word) for number, word in enumerate(data["track"], 1)]
    board = convert(data, Board)
    name = "".join(filter(str.isprintable, " ".join(board.name.split())))
    if not name:
        raise Mistake(Phrase('name: give the board one, such as name = "Our board"'))
    if "cards" not in data and len(board.balloons) == 3:
        raise Mistake(
            Phrase("cards: three balloons are too few to make cards from; list the cards")
        )
    cards = board.cards if "cards" in data else usual_cards(board.balloons)
    board = Board(name, board.track, board.balloons, cards)
    board.check()
    return board


def _parsed(text: str) -> Board:
    with naming_unseen(text):
        return board_from(parse_toml(text))


def _is_a_board(file: Path, text: str) -> bool:
    return any(key.casefold() in _KEYS for key in parse_toml(text))


def _described(board: Board) -> str:
    from companion.games.race.computer.trial import ever_ends

    line = Phrase(
        "the board {name}: {spaces} spaces, {balloons} balloons, {cards} cards",
        name=board.name,
        spaces=len(board.track),
        balloons=len(board.balloons),
        cards=len(board.cards),
    )
    if ever_ends(board):
        return line
    warning = Phrase("But trial races on it did not end: give it more forward spaces.")
    return joined("\n", [line, warning])


BOARD_FILES = FileKind[Board](
    noun="board",
    folder="boards",
    suffixes=(".toml",),
    parse=_parsed,
    describe=_described,
    built_in=BOARDS,
    setting="board",
    heading=lambda words: words.say("Race boards"),
    recognises=_is_a_board,
)
