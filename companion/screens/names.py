"""Put names to the seats, and change them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from companion.screens.awaiting_edit import change
from companion.screens.speller import NameList, as_a_button, choose_new_name, name_refused, spell
from companion.table.core import Action, Screen, Table
from companion.table.game import Item
from companion.table.match import SEAT_NUMBERS, name_key
from companion.table.messages import Rename
from companion.table.names import is_unnamed
from companion.table.seats import forgotten, own_names, roster, seat_named, seat_names, seated
from companion.widgets.display_names import display_name, listed_name
from companion.widgets.join import Join
from companion.widgets.menus import Lazy, Menu, choose, confirmed
from hardware.inputs import Button

_DONE = 99  # a cursor beyond the menu rests on its last line


class Names(Menu, frozen=True):
    name: ClassVar[str] = "names"
    on_tv: ClassVar[bool] = True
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
        other = seat_named(table, name)
        if other is None or other == seat:
            return self._seat(table, name, seat)
        known = display_name(table, seat_names(table)[other])
        return name_refused(
            table, table.say("{name} has seat {seat} already.", name=known, seat=other)
        )

    def _choose(self, table: Table, seat: int) -> Table:
        heading, take = table.say("Seat {n}", n=seat), partial(self._seat, seat=seat)
        new = partial(self._seat_new, seat=seat)
        return table.go(NameList(heading, (*roster(table), ""), take, take_new=new, behind=self))

    def _rename(self, table: Table) -> Table:
        return rename_among(table, own_names(table), self, lambda t: self.opened(t, self.behind))

    def _forget(self, table: Table) -> Table:
        def forget(table: Table, name: str) -> Table:
            return self.opened(forgotten(table, name), self.behind, self.cursor)

        def item(at: int) -> Item:
            label = listed_name(table, names, at)
            question, stay = (
                table.say("Forget {name}?", name=label),
                table.say("Their games are kept."),
            )
            return Item(label, confirmed(question, stay, partial(forget, name=names[at])))

        names = own_names(table)
        return choose(table, table.say("Forget a name"), Lazy(len(names), item))

    def _seat(self, table: Table, name: str, seat: int) -> Table:
        """The cursor goes on to the next seat, or to Done once all who have joined have a name."""
        table, following = seated(table, seat, name), SEAT_NUMBERS.index(seat) + 1
        join, names = self.behind, seat_names(table)
        joined = join.seats if isinstance(join, Join) and len(join.seats) in join.counts else ()
        if seat == max(joined, default=0) and not any(is_unnamed(names[each]) for each in joined):
            following = _DONE
        return self.opened(table, self.behind, following)

    def typed(self, table: Table, letter: str) -> Table:
        """A letter begins a name for the seat under the cursor, or else for a free one."""
        free = [seat for seat, name in seat_names(table).items() if is_unnamed(name)]
        seats = SEAT_NUMBERS[self.cursor :] or free
        if not (letter.isalpha() and seats):
            return as_a_button(table, letter)
        return spell(table, partial(self._seat_new, seat=seats[0]), letter)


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
        lambda at: Item(listed_name(table, names, at), partial(choose_new, old=names[at])),
    )
    return choose(table, table.say("Rename somebody"), items)
