"""The buttons with which a phone runs the game, so that nobody has to get up."""

from companion.errors import Mistake
from companion.table.core import Table
from companion.table.game import Item
from companion.table.seats import seat_of_phone


def phone_menu(table: Table, key: str) -> dict[str, Item]:
    """Return this phone's buttons, each under a mark that holds only while its screen is up."""
    seat = seat_of_phone(table, key) if table.settings.table.phone_buttons else None
    items = table.screen.phone_items(table, seat) if seat else ()
    return {f"{table.since:.6f} {item.label} {item.value}": item for item in items}


def tapped(table: Table, key: str, mark: str) -> Table:
    item = phone_menu(table, key).get(mark)
    if item is None:
        raise Mistake(table.say("The table has moved on. Look again."))
    return item.act(table.with_input(touched=table.now))
