"""Wait while a rename or a deletion from the dial is made on the disk."""

from typing import ClassVar

from companion.table.core import Screen, Table
from companion.table.menus import Action, Notice
from companion.table.messages import Answer, Change, Changed, Edit


class Changing(Screen, frozen=True):
    name: ClassVar[str] = "changing"

    then: Action

    def answer(self, table: Table, answer: Answer) -> Table:
        if not isinstance(answer, Changed):
            return table
        say = table.say
        if answer.outcome == "done":
            return self.then(self.back(table))
        text = say("They sat in one game, so they are two people.")
        if answer.outcome == "failed":
            text = say("The disk cannot be written just now.")
        return table.go(Notice(say("Nothing has changed"), text, behind=self.behind))


def change(table: Table, edit: Edit, over: Screen | None, then: Action) -> Table:
    return table.go(Changing(then, behind=over)).ask(Change(edit))
