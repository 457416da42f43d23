"""Put names to the seats, and change them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from companion.screens.awaiting_edit import change
from companion.screens.speller import NameList, as_a_button, choose_new_name, spell
from companion.table.core import Action, Screen, Table
from companion.table.game import Item
from companion.table.match import SEAT_NUMBERS, name_key
from companion.table.messages import Rename
from companion.table.seats import forgotten, own_names, roster, seat_names, seated
from companion.table.stats import is_unnamed
from companion.widgets.display_names import display_name
from companion.widgets.menus import Lazy, Menu, Notice, choose, confirmed
from hardware.inputs import Button


class Names(Menu, frozen=True):
    name: ClassVar[str] = "names"
    takes_text: ClassVar[bool] = True

    forgettable: bool  # whether the box knows a name that the settings do not give

    @classmethod
    def opened(cls, table: Table, behind: Screen | None, cursor: int = 0) -> Table:
        return table.go(cls(bool(own_names(table)), cursor=cursor, behind=behind))

    def title(self, table: Table) -> str:
        return table.say("Who sits where?")

    def items(self, table: Table) -> list[Item]:
        items = [
            Item(
                display_name(table, name),
                partial(self._choose, seat=seat),
                table.say("seat {seat}", seat=seat),
            )
            for seat, name in seat_names(table).items()
        ]
        if self.forgettable:
            items.append(Item(table.say("Rename somebody"), self._rename))
            items.append(Item(table.say("Forget a name"), self._forget))
        return [*items, Item(table.say("Done"), self.back)]

    def press(self, table: Table, button: Button) -> Table:
        """Whoever does not know their seat's number can press its button."""
        return table.change(cursor=SEAT_NUMBERS.index(button.seat)) if button.seat else table

    def _seat_new(self, table: Table, name: str, seat: int) -> Table:
        """Spelling a name that has a seat must not unseat its owner, who may be somebody else."""
        for other, known in seat_names(table).items():
            if other != seat and name_key(known) == name_key(name) and not is_unnamed(name):
                text = table.say(
                    "{name} has seat {seat} already.", name=display_name(table, known), seat=other
                )
                return table.go(Notice(table.say("Choose another name"), text, behind=table.screen))
        return self._seat(table, name, seat)

    def _choose(self, table: Table, seat: int) -> Table:
        heading, take = table.say("Seat {n}", n=seat), partial(self._seat, seat=seat)
        new = partial(self._seat_new, seat=seat)
        return table.go(NameList(heading, (*roster(table), ""), take, take_new=new, behind=self))

    def _rename(self, table: Table) -> Table:
        return rename_among(table, own_names(table), self, lambda t: self.opened(t, self.behind))

    def _forget(self, table: Table) -> Table:
        def forget(table: Table, name: str) -> Table:
            return self.opened(forgotten(table, name), self.behind, self.cursor)

        def item(name: str) -> Item:
            question = table.say("Forget {name}?", name=display_name(table, name))
            stay = table.say("Their games are kept.")
            return Item(
                display_name(table, name), confirmed(question, stay, partial(forget, name=name))
            )

        names = own_names(table)
        return choose(table, table.say("Forget a name"), Lazy(len(names), lambda n: item(names[n])))

    def _seat(self, table: Table, name: str, seat: int) -> Table:
        following = SEAT_NUMBERS.index(seat) + 1
        return self.opened(seated(table, {seat: name}), self.behind, following)

    def typed(self, table: Table, letter: str) -> Table:
        """A letter begins a name for the seat under the cursor."""
        if not letter.isalpha() or self.cursor >= len(SEAT_NUMBERS):
            return as_a_button(table, letter)
        return spell(table, partial(self._seat_new, seat=SEAT_NUMBERS[self.cursor]), letter)


def rename_among(table: Table, names: Sequence[str], over: Screen | None, then: Action) -> Table:
    """Ask whom to rename, and then for a new name, or for another of these to merge them with."""

    def ask(table: Table, new: str, old: str) -> Table:
        say = table.say
        merges = name_key(new) in set(map(name_key, names)) - {name_key(old)}
        question = say("Make them one person?") if merges else say("Rename in every game?")
        act = partial(change, edit=Rename(old, new), over=over, then=then)
        return confirmed(
            question, f"{display_name(table, old)} →\n{display_name(table, new)}", act
        )(table)

    def choose_new(table: Table, old: str) -> Table:
        others = [name for name in names if name != old]
        return choose_new_name(table, old, others, partial(ask, old=old))

    items = Lazy(
        len(names),
        lambda at: Item(display_name(table, names[at]), partial(choose_new, old=names[at])),
    )
    return choose(table, table.say("Rename somebody"), items)
