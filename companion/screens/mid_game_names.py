"""Give a player another name in the middle of a game. No other game changes."""

from collections.abc import Sequence
from functools import partial

from companion.screens.speller import choose_new_name, name_refused
from companion.table.core import Table
from companion.table.corrections import renamed_in_game
from companion.table.game import Item
from companion.table.grants import names_in_play
from companion.table.match import name_key
from companion.table.seats import roster
from companion.widgets.display_names import display_name
from companion.widgets.menus import choose_player


def free_names(table: Table) -> list[str]:
    """Return the names of the roster that nobody in this game has."""
    taken = set(map(name_key, table.game.state.players))
    return [name for name in roster(table) if name_key(name) not in taken]


def name_is_taken(table: Table, name: str) -> Table:
    text = table.say("Somebody in this game is called {name}.", name=display_name(table, name))
    return name_refused(table, text)


def rename_item(table: Table, people: Sequence[str]) -> Item:
    def rename(table: Table, new: str, old: str) -> Table:
        others = [
            *(name for name in table.game.state.players if name != old),
            *names_in_play(table, old),
        ]
        taken = name_key(new) in map(name_key, others)
        return name_is_taken(table, new) if taken else renamed_in_game(table, old, new)

    def choose_new(table: Table, old: str) -> Table:
        return choose_new_name(table, old, free_names(table), partial(rename, old=old))

    label = table.say("Change a name")
    return Item(label, lambda table: choose_player(table, label, people, choose_new))
