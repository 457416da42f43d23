"""Menus, confirmations and notices, for every game to use."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar, Generic, TypeVar, overload

from msgspec.structs import replace

from companion.table.core import Action, Screen, Table
from companion.table.game import Item, Pages
from companion.table.messages import Cue
from companion.table.page import ROWS, Page, Row, centred
from companion.table.scene import Scene
from companion.typesetting.picture import wrapped
from companion.widgets.display_names import display_name
from hardware.inputs import DIAL, Button

T = TypeVar("T")


def following(value: T, values: Sequence[T]) -> T:
    return values[(values.index(value) + 1) % len(values)] if value in values else values[0]


class Lazy(Sequence[T], Generic[T]):
    """A list whose entries are made when they are looked at, so that its length costs nothing."""

    def __init__(self, length: int, make: Callable[[int], T]) -> None:
        self._places, self._make = range(length), make

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, at: int) -> T: ...
    @overload
    def __getitem__(self, at: slice) -> list[T]: ...
    def __getitem__(self, at: int | slice) -> T | list[T]:
        if isinstance(at, slice):
            return [self._make(place) for place in self._places[at]]
        return self._make(self._places[at])


def cycling(
    label: str, value: T, names: Mapping[T, str], take: Callable[[Table, T], Table]
) -> Item:
    """An item whose value goes round with each OK."""
    after = following(value, tuple(names))
    return Item(label, lambda table: take(table, after), names.get(value, ""))


def ok_and_back(table: Table, ok: str, back: str = "") -> list[Item]:
    """Return a phone's buttons for the screen's OK and Back. Without a label, OK is left out."""
    usual = [Item(ok, table.screen.ok, first=True)] if ok else []
    return [*usual, Item(back or table.say("Back"), table.screen.back)]


def menu_hint(scene: Scene) -> str:
    return scene.say("Turn to choose, then OK") if scene.table.has(DIAL) else ""


class Menu(Screen, frozen=True, kw_only=True):
    """The dial moves the cursor, and OK does what the item under it says."""

    name: ClassVar[str] = "menu"

    cursor: int = 0

    def title(self, table: Table) -> str:
        raise NotImplementedError

    def items(self, table: Table) -> Sequence[Item]:
        """Called at every click and for every picture, so a list that can grow long is `Lazy`."""
        raise NotImplementedError

    def place(self, items: Sequence[Item]) -> int:
        """Where the cursor is; a list may have shrunk while another screen was in front."""
        return min(self.cursor, len(items) - 1)

    def turn(self, table: Table, clicks: int) -> Table:
        items = self.items(table)
        return table.change(cursor=(self.place(items) + clicks) % len(items))

    def ok(self, table: Table) -> Table:
        items = self.items(table)
        return items[self.place(items)].act(table)

    def racing_seats(self, table: Table) -> tuple[int, ...]:
        return ()

    def point_at_player(self, table: Table, names: Sequence[str], button: Button) -> Table:
        """In a menu that begins with these names, move the cursor to the owner of this button."""
        player = table.player_at(button)
        if player is None or player not in names:
            return table
        return table.change(cursor=names.index(player)).sound(Cue.BEEP)

    def page(self, scene: Scene) -> Page:
        items = self.items(scene.table)
        place = self.place(items)

        def row(at: int) -> Row:
            item = items[at]
            return Row(item.label, item.value, at == place)

        return Page(
            self.title(scene.table),
            scene.page_holding(Lazy(len(items), row), place),
            menu_hint(scene),
        )


class Choice(Menu, frozen=True):
    """A menu whose items are fixed when it opens."""

    heading: str
    choices: Sequence[Item]

    def title(self, table: Table) -> str:
        return self.heading

    def items(self, table: Table) -> Sequence[Item]:
        return self.choices

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        is_long = isinstance(self.choices, Lazy)
        items = [] if is_long else [item for item in self.choices if item.by_phone]
        return items and [*items, *ok_and_back(table, "")]


def choose(table: Table, heading: str, items: Sequence[Item], cursor: int = 0) -> Table:
    return table.go(Choice(heading, items, cursor=cursor, behind=table.screen))


class PlayerChoice(Choice, frozen=True, kw_only=True):
    names: tuple[str, ...]

    def press(self, table: Table, button: Button) -> Table:
        return self.point_at_player(table, self.names, button)


def choose_player(
    table: Table,
    heading: str,
    names: Iterable[str],
    take: Callable[[Table, str], Table],
    *more: Item,
    cursor: int = 0,
) -> Table:
    """Open a menu of these players, each of whom can point at their name with their button."""

    def item(name: str) -> Item:
        return Item(display_name(table, name), lambda table: take(table, name))

    names = tuple(names)
    items = [*map(item, names), *more]
    return table.go(PlayerChoice(heading, items, names=names, cursor=cursor, behind=table.screen))


class Confirm(Menu, frozen=True):
    """Opens on "No", so that a double press destroys nothing."""

    name: ClassVar[str] = "confirm"

    question: str
    consequence: str
    act: Action
    by_phone: bool = False

    def title(self, table: Table) -> str:
        return self.question

    def items(self, table: Table) -> list[Item]:
        return [Item(table.say("No"), self.back), Item(table.say("Yes"), self.act)]

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        return self.items(table) if self.by_phone else []

    def page(self, scene: Scene) -> Page:
        shown = super().page(scene)
        lines = wrapped(self.consequence)
        lines += [""] * (2 - len(lines))
        return replace(shown, rows=(*map(Row, lines), *shown.rows))


def confirmed(question: str, consequence: str, act: Action, by_phone: bool = False) -> Action:
    return lambda table: table.go(
        Confirm(question, consequence, act, by_phone, behind=table.screen)
    )


class Listing(Screen, frozen=True, kw_only=True):
    """Rows to read. The dial turns its pages, and OK closes it."""

    scrolled: int = 0

    def turn(self, table: Table, clicks: int) -> Table:
        return table.change(scrolled=self.scrolled + clicks)

    def ok(self, table: Table) -> Table:
        return self.back(table)

    def listed(self, scene: Scene, heading: str, rows: Sequence[Row], ok: str) -> Page:
        more = scene.say("Dial: more") if len(rows) > ROWS else ""
        return Page(heading, scene.paged(rows, self.scrolled), scene.hint(ok=ok, dial=more))


class Notice(Listing, frozen=True):
    """A few lines to read. OK or Back closes it."""

    name: ClassVar[str] = "notice"

    heading: str
    text: str

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        return [Item(table.say("Close"), self.ok, first=True)]

    def page(self, scene: Scene) -> Page:
        rows = [Row(line) for line in wrapped(self.text)]
        return self.listed(scene, self.heading, rows, scene.say("OK: close"))


class Leaflet(Screen, frozen=True):
    """Pages to read, each a heading and a text. The dial or OK turns them."""

    name: ClassVar[str] = "help"

    pages: Pages
    at: int = 0

    def turn(self, table: Table, clicks: int) -> Table:
        return table.change(at=(self.at + clicks) % len(self.pages))

    def ok(self, table: Table) -> Table:
        return self.back(table) if self.at == len(self.pages) - 1 else self.turn(table, 1)

    def page(self, scene: Scene) -> Page:
        heading, text = self.pages[self.at]
        scene.scroll = self.at, len(self.pages)
        return Page(
            heading,
            tuple(map(Row, wrapped(text))),
            scene.hint(ok=scene.say("OK: next"), back=scene.say("Back: close")),
        )


def read(table: Table, pages: Pages) -> Table:
    return table.go(Leaflet(pages, behind=table.screen))


def nearby(values: Sequence[int], value: int, clicks: int) -> int:
    """The next of these rising values in the dial's direction; the ends are stops."""
    if clicks > 0:
        return next((each for each in values if each > value), value)
    return next((each for each in reversed(values) if each < value), value)


class Slider(Screen, frozen=True):
    """The dial changes a number, OK takes it, and Back leaves it as it was."""

    name: ClassVar[str] = "number"

    label: str
    values: tuple[int, ...]
    value: int
    form: str  # such as "{} s"
    take: Callable[[Table, int], Table]

    def turn(self, table: Table, clicks: int) -> Table:
        return table.change(value=nearby(self.values, self.value, clicks))

    def ok(self, table: Table) -> Table:
        return self.take(self.back(table), self.value)

    def page(self, scene: Scene) -> Page:
        hint = scene.hint(dial=scene.say("Dial: change"), ok=scene.say("OK: keep"))
        return Page(rows=centred("", self.label), hint=hint, big=self.form.format(self.value))
