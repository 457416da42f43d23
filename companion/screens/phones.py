"""The browser side as the box shows it: its address, and who has been let in."""

from functools import partial
from math import inf
from typing import ClassVar

from companion.table.core import Action, Screen, Table
from companion.table.game import Item
from companion.table.page import Page, Row, centred
from companion.table.scene import Scene
from companion.table.seats import seat_of_phone, without_phone
from companion.typesetting.picture import BESIDE_A_CODE, wrapped
from companion.widgets.display_names import display_name
from companion.widgets.menus import Menu


class Address(Screen, frozen=True):
    name: ClassVar[str] = "address"
    on_tv: ClassVar[bool] = True

    def ok(self, table: Table) -> Table:
        return self.back(table)

    def turn(self, table: Table, clicks: int) -> Table:
        return table.go(Admitted(behind=self))

    def page(self, scene: Scene) -> Page:
        say, web = scene.say, scene.table.web
        if web is None or not web.address:
            text = say("The box has no network yet.") if web else say("The pages are not running.")
            return Page(say("Phones and TV"), centred("", *wrapped(text)), say("OK: close"))
        host, _, port = web.address.removeprefix("http://").rstrip("/").rpartition(":")
        lines = wrapped(host.replace(".", ". ") + f" :{port}", BESIDE_A_CODE)
        rows = [Row(line.replace(" ", "")) for line in lines[:3]]
        code = scene.table.invitation.codes.get(web.address, web.code)
        return Page(say("Scan me"), rows, scene.hint(dial=say("Dial: who")), code=code)


class Admitted(Menu, frozen=True):
    name: ClassVar[str] = "phones"
    on_tv: ClassVar[bool] = True

    def title(self, table: Table) -> str:
        return table.say("Who is let in")

    def items(self, table: Table) -> list[Item]:
        say, memory = table.say, table.memory
        items = [
            self._item(table, self._label(table, key), partial(without_phone, key=key))
            for key in sorted(memory.people, key=lambda key: seat_of_phone(table, key) or inf)
        ]
        if memory.hosts:
            items.append(self._item(table, say("Host"), lambda table: table.remember(hosts=())))
        if memory.tvs:
            items.append(self._item(table, say("TV"), lambda table: table.remember(tvs=())))
        return [Item(say("Done"), self.back), *items]

    def _label(self, table: Table, key: str) -> str:
        if seat := seat_of_phone(table, key):
            return table.say("Seat {n}", n=seat)
        return display_name(table, table.memory.people[key].name) or table.say("No name")

    def _item(self, table: Table, label: str, sign_out: Action) -> Item:
        """The cursor goes to Done, so that a double press signs out nobody else."""
        return Item(label, lambda table: sign_out(table).change(cursor=0), table.say("sign out"))


def phones_items(table: Table) -> list[Item]:
    """Return one menu line while the browser side is on, and else none."""
    if table.web is None:
        return []
    return [Item(table.say("Phones and TV"), lambda t: t.go(Address(behind=t.screen)))]
