"""Wait while a rename or a deletion from the dial is made on the disk."""

from typing import ClassVar

from companion.table.core import Action, Screen, Table
from companion.table.corrections import FAILURES
from companion.table.messages import Answer, Edit, EditOutcome, MakeEdit
from companion.table.page import Page, centred
from companion.table.scene import Scene
from companion.widgets.menus import Notice


class AwaitingEdit(Screen, frozen=True):
    name: ClassVar[str] = "changing"

    edit: Edit
    then: Action

    def answer(self, table: Table, answer: Answer) -> Table:
        if not isinstance(answer, EditOutcome) or answer.edit != self.edit:
            return table
        say = table.say
        if answer.outcome == "done":
            return self.then(self.back(table))
        text = table.words.render(FAILURES[answer.outcome])
        return table.go(Notice(say("Nothing has changed"), text, behind=self.behind))

    def page(self, scene: Scene) -> Page:
        return Page(rows=centred("", scene.say("Saving…")))


def change(table: Table, edit: Edit, over: Screen | None, then: Action) -> Table:
    return table.go(AwaitingEdit(edit, then, behind=over)).ask(MakeEdit(edit))
