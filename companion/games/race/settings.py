"""The race's section of the settings."""

from msgspec import Struct

from companion.games.race.flight import Bump
from companion.games.race.rules import Dice


class RaceSettings(Struct, frozen=True):
    board: str = "short"
    bump: Bump = "mover"
    dice: Dice = "device"
    play_on: bool = False
