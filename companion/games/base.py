"""The door for a game's rules, as `companion.api` is for its screens. It loads no screen."""

from companion.errors import Phrase
from companion.table.match import (
    SEAT_NUMBERS,
    Illegal,
    Match,
    Move,
    Seconds,
    Setup,
    State,
    check_names,
    require,
)

__all__ = [
    "SEAT_NUMBERS",
    "Illegal",
    "Match",
    "Move",
    "Phrase",
    "Seconds",
    "Setup",
    "State",
    "check_names",
    "require",
]
