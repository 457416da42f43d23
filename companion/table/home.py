"""The first screen."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from companion.games import GAMES
from companion.table.core import Screen, Table
from companion.table.game import Offer, game_named, resume
from companion.table.history import open_history
from companion.table.hourglass import Hourglass
from companion.table.menus import Item, Menu, choose, read
from companion.table.names import Names
from companion.table.power import power_item
from companion.table.preferences import preferences_item
from companion.table.wiring_test import WiringTest


class Home(Menu, frozen=True):
    name: ClassVar[str] = "home"

    def title(self, table: Table) -> str:
        return "Balloon Companion"

    def items(self, table: Table) -> list[Item]:
        say = table.say

        def opening(label: str, screen: Screen) -> Item:
            return Item(label, lambda table: table.go(screen))

        return [
            *[Item(say("Continue last game"), resume)] * _can_continue(table),
            *(Item(offer.label, offer.act) for offer in _offers(table)),
            opening(say("Hourglass"), Hourglass(table.settings.hourglass.seconds, behind=self)),
            Item(say("Names"), lambda table: Names.opened(table, self)),
            Item(say("History"), open_history),
            help_item(table, GAMES),
            preferences_item(table),
            opening(say("Wiring test"), WiringTest(behind=self)),
            power_item(table),
        ]


def _offers(table: Table) -> list[Offer]:
    return [offer for game in GAMES for offer in game_named(game).offers(table)]


def _can_continue(table: Table) -> bool:
    left = table.snapshot and table.snapshot.match
    return bool(left and left.moves and not left.state.over)


def go_home(table: Table) -> Table:
    """With the cursor on what the table most likely wants: what it played last."""
    last = table.snapshot and table.snapshot.match.setup
    again = (at for at, offer in enumerate(_offers(table)) if last and offer.leads_to(last))
    return table.go(Home(cursor=0 if _can_continue(table) else next(again, 0)))


def help_item(table: Table, games: Sequence[str], title: str | None = None) -> Item:
    """It leads straight to the pages if the title is given, and else asks for which game."""

    def open_help(table: Table) -> Table:
        helps = {t: pages for g in games for t, pages in game_named(g).help_pages(table).items()}
        items = {t: Item(t, partial(read, pages=pages)) for t, pages in helps.items()}
        return items[title].act(table) if title else choose(table, label, list(items.values()))

    label = table.say("Help")
    return Item(label, open_help)
