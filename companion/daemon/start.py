"""Make the first screen from the settings, the flags and the saved games."""

import logging
from random import SystemRandom

from msgspec import Struct, field
from msgspec.structs import replace

from companion.errors import Mistake
from companion.plugins import installed_games
from companion.screens.error_screen import after_a_bug
from companion.screens.home import Home, go_home
from companion.storage.log import MoveLog
from companion.storage.shelf import read_shelf
from companion.table.catalogue import GameFailure
from companion.table.core import Table
from companion.table.files import Shelf
from companion.table.opening import Wish, open_table
from companion.table.settings import BoxSettings, with_changes
from companion.table.step import Step

_log = logging.getLogger(__name__)


class Launch(Struct, frozen=True):
    """What the program was started with. `settings` are those of the file alone."""

    settings: BoxSettings = field(default_factory=lambda: installed_games().settings())
    shelf: Shelf | None = None  # by default, only the files that the games bring
    flags: dict[str, object] = {}  # settings given as flags, by keys such as "ring.brightness"
    wish: Wish | None = None
    uploads: Shelf = {}


def opening(log: MoveLog, launch: Launch, now: float, seed: int | None = None) -> Step:
    """Return the first screen. A Mistake is raised before any pin is touched or anything saved."""
    seed = SystemRandom().getrandbits(62) if seed is None else seed
    last = log.latest(launch.wish.is_met_by) if launch.wish else log.latest()
    memory = log.memory()
    table = Table(
        screen=Home(),
        settings=with_changes(launch.settings, memory.changes | launch.flags),
        file_settings=launch.settings,
        flags=launch.flags,
        memory=memory,
        games=installed_games(),
        shelf=launch.shelf or read_shelf(launch.settings, None),
        uploads=launch.uploads,
        home=go_home,
        seed=seed,
        now=now,
        since=now,
        touched=now,
        snapshot=last,
    )
    return _first_screen(table, launch.wish)


def _first_screen(table: Table, wish: Wish | None) -> Step:
    try:
        return open_table(table, wish)
    except GameFailure as failure:
        _log.error("%s", failure, exc_info=failure.__cause__)
        return _first_screen(replace(table, games=table.games.without(failure)), wish)
    except Mistake:
        raise
    except Exception:  # or the same game would crash every start
        _log.exception("a bug in bringing the game back; it is kept")
        return after_a_bug(table, table.now), ()
