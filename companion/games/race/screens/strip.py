"""The track on the OLED: a letter for each balloon, over a sign for each space."""

from companion.games.race.board import Space
from companion.games.race.flight import Flight, Positions
from companion.games.race.rules import Setup
from companion.games.race.words import balloon_name
from companion.table.page import CELLS, Row
from companion.table.scene import Scene

SIGNS: dict[Space, str] = {
    "forward": "·",
    "back": "←",
    "sun": "☼",
    "lightning": "ϟ",
    "deflated": "▽",
}
_START, _GOAL, _MORE, _LANDING, _BUMP = "▷", "⚑", "…", "▼", "✗"
_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def letters(scene: Scene, setup: Setup) -> list[str]:
    """Each balloon's initial or, where that is taken, another letter of its name."""
    names = [balloon_name(scene.table, balloon).upper() + _ALPHABET for balloon in setup.balloons]
    initials = [name[0] for name in names]
    chosen: list[str] = []
    for at, name in enumerate(names):
        taken = chosen + [initial for initial in initials[at + 1 :] if initial != name[0]]
        chosen.append(next(each for each in name if each in _ALPHABET and each not in taken))
    return chosen


def _cells(scene: Scene, setup: Setup, positions: Positions) -> tuple[list[str], list[str]]:
    signs = [_START, *(SIGNS[space] for space in setup.track), _GOAL]
    above = [" "] * len(signs)
    for letter, position in zip(letters(scene, setup), positions, strict=True):
        crowd = positions.count(position)
        above[position] = letter if crowd == 1 or 0 < position <= len(setup.track) else str(crowd)
    return above, signs


def in_two_halves(scene: Scene, setup: Setup, positions: Positions) -> list[Row]:
    """Return four rows for a track that needs two strips, and none for any other."""
    lines = ["".join(cells).ljust(2 * CELLS) for cells in _cells(scene, setup, positions)]
    if not CELLS < len(setup.track) + 2 <= 2 * CELLS:
        return []
    return [Row(line[first : first + CELLS], cells=True) for first in (0, CELLS) for line in lines]


def strip(
    scene: Scene, setup: Setup, positions: Positions, focus: int, planned: Flight | None = None
) -> tuple[Row, Row]:
    """A track too long for the OLED is shown around the position `focus`."""
    above, signs = _cells(scene, setup, positions)
    if planned:
        above[planned.landed] = _LANDING if planned.bumped is None else _BUMP
    first = max(0, min(focus - CELLS // 2, len(signs) - CELLS))
    last = first + CELLS - 1
    if first > 0:
        signs[first] = _MORE
    if last < len(signs) - 1:
        signs[last] = _MORE
    top, bottom = (Row("".join(row[first : last + 1]), cells=True) for row in (above, signs))
    return top, bottom
