"""From settings, flags and a state folder to the first screen."""

import logging
from random import SystemRandom

from msgspec import Struct, field

from companion.errors import Mistake
from companion.settings import Settings, Shelf, with_changes
from companion.storage.log import MoveLog
from companion.table.core import Table
from companion.table.home import Home
from companion.table.opening import Wish, open_table
from companion.table.step import Step, after_a_bug


class Launch(Struct, frozen=True):
    """What the program was started with."""

    settings: Settings = Settings()  # as the file has them
    shelf: Shelf = field(default_factory=Shelf)
    flags: dict[str, object] = {}  # settings given as flags, such as "balloon.seconds"
    wish: Wish | None = None


def opening(log: MoveLog, launch: Launch, now: float, seed: int | None = None) -> Step:
    """The first screen. Raises a Mistake, before any pin has been touched or anything saved."""
    seed = SystemRandom().getrandbits(62) if seed is None else seed
    last = log.latest(launch.wish.is_met_by) if launch.wish else log.latest()
    memory = log.memory()
    table = Table(
        screen=Home(),
        settings=with_changes(launch.settings, memory.changes | launch.flags),
        filed=launch.settings,
        flags=launch.flags,
        memory=memory,
        shelf=launch.shelf,
        seed=seed,
        now=now,
        since=now,
        touched=now,
        snapshot=last,
    )
    try:
        return open_table(table, launch.wish)
    except Mistake:
        raise
    except Exception:  # or the same game would crash every start
        logging.getLogger(__name__).exception("a bug in bringing the game back; it is kept")
        return after_a_bug(table, now), ()
