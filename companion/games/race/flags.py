"""The race's flags for `play`, `run` and `print track`."""

from companion.errors import Mistake
from companion.games.race.board import board_choices
from companion.games.race.board_file import BOARD_FILES
from companion.games.race.rules import TITLES
from companion.table.flags import Flag
from companion.table.game import Choices
from companion.table.match import name_key


def _computers(flag: str, players: tuple[str, ...]) -> Choices:
    names, computers = {name_key(name): name for name in players}, {}
    for entry in flag.split(","):
        name, _, level = map(name_key, entry.partition(":"))
        if name not in names or level not in ("", "easy", "hard"):
            raise Mistake(
                f"--computers: not {entry!r}; give names from --players, as in Ben,Cy:hard"
            )
        computers[names[name]] = level or "easy"
    return {"computers": computers}


RULES_FLAG = Flag("rules", "Race: The Great Balloon Race, or Himmelsstürmer.", tuple(TITLES))
BOARD_FLAG = Flag(
    "board",
    "Race: a board file, or short or full.",
    BOARD_FILES,
    choices=lambda board, _: board_choices(board),
)
COMPUTERS_FLAG = Flag(
    "computers",
    "Race: which of the players the box plays; easy unless marked :hard.",
    metavar="B,C:hard",
    choices=_computers,
)
DIAMETER_FLAG = Flag("diameter", "Of the ring's outer edge.", float, "MM")
