"""What every game has round its own screens: joining, the common menu items, and the end."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from companion.screens.home import Home, go_home
from companion.screens.names import Names
from companion.screens.phones import phones_items
from companion.screens.power import power_item
from companion.screens.preferences import preferences_item
from companion.screens.speller import TakeName
from companion.table.core import MASH_GUARD, Action, Table
from companion.table.game import Item, Seating
from companion.table.match import SEAT_NUMBERS
from companion.table.seats import sitter_at
from companion.widgets.join import Join
from companion.widgets.menus import Choice, choose_player, confirmed, ok_and_back
from hardware.inputs import Button


def ways_out(table: Table) -> list[Item]:
    """The last items of every menu in a game."""
    question, consequence = table.say("Quit this game?"), table.say("It is kept, unfinished.")
    leave = Item(table.say("Quit"), confirmed(question, consequence, go_home))
    return [*phones_items(table), preferences_item(table), leave, power_item(table)]


def finish_item(table: Table, consequence: str, finish: Action) -> Item:
    if not table.game.state.begun:
        consequence = table.say("Nothing is played yet, so nobody wins.")
    return Item(table.say("Finish now"), confirmed(table.say("Finish now?"), consequence, finish))


class _OwnChoice(Choice, frozen=True):
    """A menu with no line of a game's own."""

    on_tv: ClassVar[bool] = True


def what_next(table: Table, rematch: Action, *more: Item) -> Table:
    again = Item(table.say("Rematch"), rematch, first=True, by_phone=True)
    items = [again, Item(table.say("Home"), go_home, by_phone=True), *more]
    menu = Choice if more else _OwnChoice
    opened = menu(table.say("What next?"), items, behind=table.screen)
    return table.go(opened, MASH_GUARD, only=(Button.OK,))  # or a double press wipes the result


def result_items(table: Table) -> list[Item]:
    """Return a phone's buttons for a result whose OK leads to `what_next`."""
    menu = table.screen.ok(table).screen
    assert isinstance(menu, Choice)
    undo = ok_and_back(table, "", table.say("Undo"))
    return [*(item for item in menu.choices if item.by_phone), *undo]


def who_begins(table: Table, seating: Seating, take: TakeName, *more: Item) -> Table:
    return choose_player(table, table.say("Who begins?"), seating.values(), take, *more)


def _open_names(table: Table) -> Table:
    return Names.opened(table, table.screen)


def _last_group(table: Table) -> Sequence[int]:
    """Where phones are the buttons, one who has stayed at home has no button to leave with."""
    here = table.web.phones if table.web and table.settings.table.phone_buttons else ()
    if not here:
        return table.memory.group
    phones = {seat: sitter_at(table, seat).phone for seat in SEAT_NUMBERS}
    on_wires = [seat for seat in table.memory.group if phones[seat] is None]
    return [seat for seat, phone in phones.items() if phone in here or seat in on_wires]


def open_join(
    table: Table,
    counts: range,
    then: Callable[[Table, Seating], Table],
    seating: Seating | None = None,
) -> Table:
    """Ask who plays, and call `then` with the answer. A given seating is the first draft."""
    home = table.screen if isinstance(table.screen, Home) else go_home(table).screen
    seats = tuple(dict.fromkeys(seating or _last_group(table)))[: counts[-1]]
    return table.go(Join(counts, then, _open_names, seats, behind=home))


def names_item(table: Table, join: Action) -> Item:
    """Make the line that leads back to "Who plays?" and on to Names, before the first move."""
    return Item(table.say("Names"), lambda table: _open_names(join(table)))
