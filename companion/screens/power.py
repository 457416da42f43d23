"""Switching the box off."""

from typing import ClassVar

from companion.table.core import Screen, Table
from companion.table.game import Item
from companion.table.messages import Answer, PowerOff, Refused
from companion.table.page import Page, centred
from companion.table.scene import Scene
from companion.typesetting.picture import wrapped
from companion.widgets.menus import Notice, confirmed


class PoweringOff(Screen, frozen=True):
    """The system ends the program, which saves as at any other stop."""

    name: ClassVar[str] = "power_off"
    on_tv: ClassVar[bool] = True

    def answer(self, table: Table, answer: Answer) -> Table:
        if not isinstance(answer, Refused):
            return table
        text = table.say("The system said no. Run the installer again to allow it.")
        return table.go(Notice(table.say("Still on"), text, behind=self.behind))

    def page(self, scene: Scene) -> Page:
        lines = wrapped(scene.say("Unplug me ten seconds after this screen goes dark."))
        return Page(scene.say("Goodbye!"), centred("", *lines))


def power_item(table: Table) -> Item:
    def power_off(table: Table) -> Table:
        return table.go(PoweringOff(behind=table.screen.behind)).ask(PowerOff())

    question, consequence = table.say("Power off?"), table.say("Every game is kept.")
    return Item(table.say("Power off"), confirmed(question, consequence, power_off))
