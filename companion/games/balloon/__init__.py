"""It's a Balloon!?, competitive and co-op. Its set-up and its moves are public names."""

from companion.games.balloon.rules import (
    Finish,
    Fix,
    Flip,
    Holder,
    Join,
    Leave,
    Lock,
    Score,
    Setup,
    Skip,
    State,
    TimeUp,
    Void,
)

__all__ = [
    "Finish",
    "Fix",
    "Flip",
    "Holder",
    "Join",
    "Leave",
    "Lock",
    "Score",
    "Setup",
    "Skip",
    "State",
    "TimeUp",
    "Void",
]
