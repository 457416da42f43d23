"""What the box shows after a bug in a screen or a game, and when it cannot start."""

from typing import ClassVar

from msgspec.structs import replace

from companion.errors import Mistake
from companion.screens.home import Home, go_home
from companion.table.catalogue import GameFailure
from companion.table.core import SURPRISE_GUARD, Screen, Table
from companion.table.messages import Snapshot
from companion.table.names import short
from companion.table.page import ROWS, Page, Row
from companion.table.playing import resume
from companion.table.scene import Scene
from companion.table.step import Step, finish_step
from companion.typesetting.picture import wrapped
from companion.widgets.menus import Notice
from hardware.errors import HardwareError


def apology(table: Table) -> str:
    return table.say("That screen has a bug. It is in the log. Your game is safe.")


class ErrorScreen(Screen, frozen=True):
    """Comes up after a bug in another screen."""

    name: ClassVar[str] = "error"
    on_tv: ClassVar[bool] = True

    def snapshot(self, table: Table) -> Snapshot | None:
        return table.current.snapshot

    def ok(self, table: Table) -> Table:
        return resume(table) if table.current.on_table else go_home(table)

    def back(self, table: Table) -> Table:
        return go_home(table)

    def page(self, scene: Scene) -> Page:
        lines = wrapped(apology(scene.table))
        return Page(
            scene.say("Sorry!"),
            tuple(map(Row, lines)),
            scene.hint(ok=scene.say("OK: carry on"), back=scene.say("Back: home")),
        )


def after_a_bug(table: Table, now: float) -> Table:
    table = replace(table, now=now, effects=()).with_input(touched=now)
    return table.go(ErrorScreen(), guard=SURPRISE_GUARD)


def after_a_game_failure(table: Table, failure: GameFailure, now: float) -> Step:
    """Leave a game out until the next start. If it is on the table, it is put away as it stands."""
    table = replace(table.without_game(failure), now=now, effects=())
    on_table = table.current.on_table and table.current.on_table.match.setup.game
    if failure.game in (table.current.name, on_table):
        text = table.say("It has a bug, which is in the log. Its saved games are kept.")
        notice = Notice(
            table.say("Left out: {game}", game=short(failure.game)), text, behind=Home()
        )
        table = table.with_current(name=None).with_input(holds={}, click=None, touched=now)
        table = table.go(notice, SURPRISE_GUARD)
    return finish_step(table, table)


def start_error_page(error: Mistake | HardwareError) -> Page:
    """Say why the box did not start, for a maker who has no terminal."""
    heading, text = "Cannot start", str(error)
    if isinstance(error, Mistake) and error.file:
        heading, text = error.file.name, error.problem
    lines = wrapped(text)
    return Page(heading, tuple(map(Row, lines[:ROWS])), " ".join(lines[ROWS:]))
