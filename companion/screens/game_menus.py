"""What every game has round its own screens: joining, the common menu items, and the end."""

from collections.abc import Callable

from companion.screens.home import Home, go_home
from companion.screens.names import Names
from companion.screens.phones import phones_items
from companion.screens.power import power_item
from companion.screens.preferences import preferences_item
from companion.screens.speller import TakeName
from companion.table.core import Action, Table
from companion.table.game import Item, Seating
from companion.widgets.join import Join
from companion.widgets.menus import choose, choose_player, confirmed


def ways_out(table: Table) -> list[Item]:
    """The last items of every menu in a game."""
    question, consequence = table.say("Quit this game?"), table.say("It is kept, unfinished.")
    leave = Item(table.say("Quit"), confirmed(question, consequence, go_home))
    return [*phones_items(table), preferences_item(table), leave, power_item(table)]


def finish_item(table: Table, consequence: str, finish: Action) -> Item:
    if not table.game.state.begun:
        consequence = table.say("Nothing is played yet, so nobody wins.")
    return Item(table.say("Finish now"), confirmed(table.say("Finish now?"), consequence, finish))


def what_next(table: Table, rematch: Action, *more: Item) -> Table:
    items = [Item(table.say("Rematch"), rematch), Item(table.say("Home"), go_home), *more]
    return choose(table, table.say("What next?"), items)


def who_begins(table: Table, seating: Seating, take: TakeName, *more: Item) -> Table:
    return choose_player(table, table.say("Who begins?"), seating.values(), take, *more)


def _open_names(table: Table) -> Table:
    return Names.opened(table, table.screen)


def open_join(
    table: Table,
    counts: range,
    then: Callable[[Table, Seating], Table],
    seating: Seating | None = None,
) -> Table:
    """Ask who plays, and call `then` with the answer. A given seating is the first draft."""
    home = table.screen if isinstance(table.screen, Home) else go_home(table).screen
    seats = tuple(dict.fromkeys(seating or table.memory.group))[: counts[-1]]
    return table.go(Join(counts, then, _open_names, seats, behind=home))


def names_item(table: Table, join: Action) -> Item:
    """Make the line that leads back to "Who plays?" and on to Names, before the first move."""
    return Item(table.say("Names"), lambda table: _open_names(join(table)))
