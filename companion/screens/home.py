"""The first screen."""

from functools import partial
from typing import ClassVar

from companion.screens.continuing import continue_game
from companion.screens.game_lines import checked, help_item, offers_of
from companion.screens.history import open_history
from companion.screens.hourglass import Hourglass
from companion.screens.names import Names
from companion.screens.phones import phones_items
from companion.screens.power import power_item
from companion.screens.preferences import preferences_item
from companion.table.catalogue import from_game
from companion.table.core import Table
from companion.table.game import Game, Item, Offer, is_chosen
from companion.widgets.menus import Menu


class Home(Menu, frozen=True):
    name: ClassVar[str] = "home"
    on_tv: ClassVar[bool] = True

    def title(self, table: Table) -> str:
        return "Balloon Companion"

    def items(self, table: Table) -> list[Item]:
        say = table.say
        return [
            *self._things_to_play(table),
            Item(say("Names"), lambda table: Names.opened(table, self)),
            *phones_items(table),
            Item(say("History"), open_history),
            help_item(table),
            preferences_item(table),
            power_item(table),
        ]

    def _things_to_play(self, table: Table) -> list[Item]:
        say, hourglass = table.say, Hourglass(table.settings.hourglass.seconds, behind=self)
        return [
            *([Item(say("Continue last game"), continue_game)] if _can_continue(table) else []),
            *(Item(offer.label, partial(_take, game, offer)) for game, offer in _offers(table)),
            Item(say("Hourglass"), lambda table: table.go(hourglass)),
        ]

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        return self._things_to_play(table)

    def ok(self, table: Table) -> Table:
        """Back may have led here from a game, which does not answer for what opens next."""
        return super().ok(table.with_current(name=None))


def _offers(table: Table) -> list[tuple[Game, Offer]]:
    offers = [(game, offer) for game in table.games for offer in offers_of(game, table)]
    return sorted(offers, key=lambda each: each[1].last)


def _take(game: Game, offer: Offer, table: Table) -> Table:
    def act() -> Table:
        return checked(offer.act(table.with_current(name=game.name)), Table)

    return from_game(game, "menu line", act)


def _can_continue(table: Table) -> bool:
    left = table.current.snapshot and table.current.snapshot.match
    return bool(left and left.moves and not left.state.over and left.setup.game in table.games)


def go_home(table: Table) -> Table:
    """Bring up the home menu, with the cursor on what the table played last."""
    last, cursor = table.current.snapshot and table.current.snapshot.match.setup, 0
    if last and not _can_continue(table):
        again = (
            at
            for at, (game, offer) in enumerate(_offers(table))
            if from_game(game, "menu line", partial(is_chosen, last, game.name, offer.choices))
        )
        cursor = next(again, 0)
    return table.with_current(name=None).go(Home(cursor=cursor))
