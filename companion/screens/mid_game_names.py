"""Give a player another name in the middle of a game. No other game changes."""

from collections.abc import Sequence
from functools import partial

from companion.screens.speller import choose_new_name
from companion.table.core import MASH_GUARD, Table
from companion.table.edits import with_names
from companion.table.game import Item
from companion.table.match import name_key
from companion.table.messages import Cue
from companion.table.playing import bring_up
from companion.table.seats import renamed_at, roster
from companion.widgets.display_names import display_name
from companion.widgets.menus import Notice, choose_player


def free_names(table: Table) -> list[str]:
    """Return the names of the roster that nobody in this game has."""
    taken = set(map(name_key, table.game.state.players))
    return [name for name in roster(table) if name_key(name) not in taken]


def name_is_taken(table: Table, name: str) -> Table:
    text = table.say("Somebody in this game is called {name}.", name=display_name(table, name))
    return table.go(Notice(table.say("Choose another name"), text, behind=table.screen))


def is_somebody_elses(table: Table, new: str, old: str) -> bool:
    return name_key(new) in {name_key(name) for name in table.game.state.players if name != old}


def renamed_in_game(table: Table, new: str, old: str) -> Table:
    snapshot = table.screen.snapshot(table)
    assert snapshot is not None
    snapshot = with_names(snapshot, {old: new})
    if seat := table.game.state.seat_of(old):
        table = renamed_at(table, seat, new)
    table = bring_up(table, snapshot.match, snapshot.checkpoint)
    return table.go(table.screen, MASH_GUARD).sound(Cue.BEEP)


def rename_item(table: Table, people: Sequence[str]) -> Item:
    def rename(table: Table, new: str, old: str) -> Table:
        taken = is_somebody_elses(table, new, old)
        return name_is_taken(table, new) if taken else renamed_in_game(table, new, old)

    def choose_new(table: Table, old: str) -> Table:
        return choose_new_name(table, old, free_names(table), partial(rename, old=old))

    label = table.say("Change a name")
    return Item(label, lambda table: choose_player(table, label, people, choose_new))
