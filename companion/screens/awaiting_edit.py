"""Wait while a rename or a deletion from the dial is made on the disk."""

from typing import ClassVar

from companion.table.core import Action, Screen, Table
from companion.table.messages import Answer, Edit, EditOutcome, MakeEdit
from companion.table.page import Page, centred
from companion.table.scene import Scene
from companion.widgets.menus import Notice


class AwaitingEdit(Screen, frozen=True):
    name: ClassVar[str] = "changing"

    then: Action

    def answer(self, table: Table, answer: Answer) -> Table:
        if not isinstance(answer, EditOutcome):
            return table
        say = table.say
        if answer.outcome == "done":
            return self.then(self.back(table))
        text = say("They sat in one game, so they are two people.")
        if answer.outcome == "failed":
            text = say("The disk cannot be written just now.")
        return table.go(Notice(say("Nothing has changed"), text, behind=self.behind))

    def page(self, scene: Scene) -> Page:
        return Page(rows=centred("", scene.say("Saving…")))


def change(table: Table, edit: Edit, over: Screen | None, then: Action) -> Table:
    return table.go(AwaitingEdit(then, behind=over)).ask(MakeEdit(edit))
