"""When the loop's routine work falls due."""

from math import floor


def next_chore_time(after: float) -> float:
    """Return the clock's next whole second. All chores share it, so an idle loop wakes once."""
    return floor(after) + 1
