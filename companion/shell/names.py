"""Put names to the seats, from the roster or spelled with the dial."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from companion.shell.editing import change
from companion.table.core import NAME_LETTERS, Action, Screen, Table, short
from companion.table.game import Item, Seating
from companion.table.match import SEAT_NUMBERS, name_key
from companion.table.messages import Rename
from companion.table.page import Page, Row, centred
from companion.table.scene import Scene
from companion.table.seats import forgotten, own_names, roster, seat_names, seated
from companion.widgets.menus import Lazy, Menu, choose, confirmed
from hardware.inputs import Button

DONE = "✓"
WHEEL = DONE + "abcdefghijklmnopqrstuvwxyzäöüßéë- 0123456789"


class Names(Menu, frozen=True):
    name: ClassVar[str] = "names"

    forgettable: bool  # whether the box knows a name that the settings do not give

    @classmethod
    def opened(cls, table: Table, behind: Screen | None, cursor: int = 0) -> Table:
        return table.go(cls(bool(own_names(table)), cursor=cursor, behind=behind))

    def title(self, table: Table) -> str:
        return table.say("Who sits where?")

    def items(self, table: Table) -> list[Item]:
        items = [
            Item(short(name), partial(self._choose, seat=seat), table.say("seat {seat}", seat=seat))
            for seat, name in seat_names(table).items()
        ]
        if self.forgettable:
            items.append(Item(table.say("Rename somebody"), self._rename))
            items.append(Item(table.say("Forget a name"), self._forget))
        return [*items, Item(table.say("Done"), self.back)]

    def press(self, table: Table, button: Button) -> Table:
        """Whoever does not know their seat's number can press its button."""
        return table.change(cursor=SEAT_NUMBERS.index(button.seat)) if button.seat else table

    def _choose(self, table: Table, seat: int) -> Table:
        def take(table: Table, name: str) -> Table:
            following = SEAT_NUMBERS.index(seat) + 1
            return self.opened(seated(table, {seat: name}), self.behind, following)

        names = (*roster(table), "")

        def item(at: int) -> Item:
            if not at:
                return Item(table.say("New name…"), lambda t: t.go(Speller(take, behind=t.screen)))
            name = names[at - 1]
            return Item(short(name) or table.say("No name"), partial(take, name=name))

        return choose(table, table.say("Seat {n}", n=seat), Lazy(1 + len(names), item))

    def _rename(self, table: Table) -> Table:
        return rename_among(table, own_names(table), self, lambda t: self.opened(t, self.behind))

    def _forget(self, table: Table) -> Table:
        def forget(table: Table, name: str) -> Table:
            return self.opened(forgotten(table, name), self.behind, self.cursor)

        def item(name: str) -> Item:
            question = table.say("Forget {name}?", name=short(name))
            stay = table.say("Their games are kept.")
            return Item(short(name), confirmed(question, stay, partial(forget, name=name)))

        names = own_names(table)
        return choose(table, table.say("Forget a name"), Lazy(len(names), lambda n: item(names[n])))


class Speller(Screen, frozen=True):
    """Capitals come by themselves, at the start of each word."""

    name: ClassVar[str] = "spell"

    take: Callable[[Table, str], Table]
    text: str = ""
    at: int = 1

    def letter(self, step: int = 0) -> str:
        letter = WHEEL[(self.at + step) % len(WHEEL)]
        return letter.upper() if self.text[-1:] in ("", " ", "-") and letter != "ß" else letter

    def turn(self, table: Table, clicks: int) -> Table:
        return table.change(at=(self.at + clicks) % len(WHEEL))

    def ok(self, table: Table) -> Table:
        if self.letter() == DONE:
            return self._done(table)
        text = (self.text + self.letter())[:NAME_LETTERS].lstrip().replace("  ", " ")
        return table.change(text=text, at=0 if len(text) == NAME_LETTERS else self.at)

    def press(self, table: Table, button: Button) -> Table:
        return self._done(table) if button is Button.GOLD else table

    def _done(self, table: Table) -> Table:
        return self.take(table, self.text.strip()) if self.text else super().back(table)

    def back(self, table: Table) -> Table:
        return table.change(text=self.text[:-1]) if self.text else super().back(table)

    def page(self, scene: Scene) -> Page:
        say = scene.say
        wheel = [self.letter(step).replace(" ", "_") for step in range(-3, 4)]
        wheel[3] = f"[ {wheel[3]} ]"
        rows = Row(f"{self.text}_", centred=True, bold=True), Row(), *centred("   ".join(wheel))
        hint = scene.hint(say("OK: add   Back: delete"), say("✓ or gold: done"))
        return Page(say("Spell the name"), rows, hint)


def rename_among(table: Table, names: Sequence[str], over: Screen | None, then: Action) -> Table:
    """Asks whom, and then for a new name, or for another of these to merge them with."""

    def ask(table: Table, new: str, old: str) -> Table:
        say = table.say
        merges = name_key(new) in set(map(name_key, names)) - {name_key(old)}
        question = say("Make them one person?") if merges else say("Rename in every game?")
        act = partial(change, edit=Rename(old, new), over=over, then=then)
        return confirmed(question, f"{short(old)} →\n{short(new)}", act)(table)

    def choose_new(table: Table, old: str) -> Table:
        others, take = [name for name in names if name != old], partial(ask, old=old)

        def item(at: int) -> Item:
            if not at:
                return Item(table.say("New name…"), lambda t: t.go(Speller(take, behind=t.screen)))
            return Item(short(others[at - 1]), partial(take, new=others[at - 1]))

        return choose(table, f"{short(old)} →", Lazy(1 + len(others), item))

    items = Lazy(len(names), lambda at: Item(short(names[at]), partial(choose_new, old=names[at])))
    return choose(table, table.say("Rename somebody"), items)


def who_begins(
    table: Table, seating: Seating, take: Callable[[Table, str], Table], *more: Item
) -> Table:
    def item(name: str) -> Item:
        return Item(short(name), lambda table: take(table, name))

    return choose(table, table.say("Who begins?"), [*map(item, seating.values()), *more])
