"""The settings that the dial can change."""

from collections.abc import Mapping
from typing import Any, ClassVar

from companion.language import NAMES
from companion.settings import value_of
from companion.table.core import Table
from companion.table.menus import Action, Item, Menu, Notice, Slider, confirmed, cycling

SAND_TIMES = (*range(10, 120, 5), *range(120, 301, 15))
_BRIGHTNESSES = (2, 5, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100)


def unless_flagged(key: str, act: Action) -> Action:
    def guarded(table: Table) -> Table:
        if key not in table.flags:
            return act(table)
        text = table.say("It was given as a flag when the program was started.")
        return table.go(Notice(table.say("This one is fixed"), text, behind=table.screen))

    return guarded


def sand_item(table: Table, seconds: int, also: Action = lambda table: table) -> Item:
    key, label = "balloon.seconds", table.say("Sand time")

    def take(table: Table, seconds: int) -> Table:
        return also(table.set(key, seconds))

    def slide(table: Table) -> Table:
        return table.go(Slider(label, SAND_TIMES, seconds, "{} s", take, behind=table.screen))

    return Item(label, unless_flagged(key, slide), f"{seconds} s")


def _cycling(table: Table, label: str, key: str, values: Mapping[Any, str]) -> Item:
    return cycling(label, value_of(table.settings, key), values, lambda t, new: t.set(key, new))


class BrightnessSlider(Slider, frozen=True):
    """The ring shows each value as it is dialled."""


class Preferences(Menu, frozen=True):
    name: ClassVar[str] = "settings"

    def title(self, table: Table) -> str:
        return table.say("Settings")

    def items(self, table: Table) -> list[Item]:
        say, settings = table.say, table.settings
        switch = {False: say("off"), True: say("on")}
        decks = {"": say("ours"), **{name: name[:10] for name in table.shelf.own_decks}}
        reset = confirmed(
            say("Reset the settings?"),
            say("The settings file counts again."),
            lambda table: table.with_changes({}).go(self),
        )
        items = [
            Item(say("Brightness"), self._brightness, f"{settings.ring.brightness}%"),
            _cycling(table, say("Sound"), "table.sound", switch),
            _cycling(table, say("Language"), "table.language", dict(NAMES)),
            _cycling(table, say("3-2-1 before the flip"), "table.countdown", switch),
            _cycling(table, say("Words from the box"), "balloon.words", switch),
            *[_cycling(table, say("Deck"), "balloon.deck", decks)] * (len(decks) > 1),
            Item(say("Done"), self.back),
        ]
        if table.memory.changes:  # last, so that it never takes the place of Done
            items.append(Item(say("Reset"), reset))
        if self.checkpoint(table) is None:  # a game has its own, in its own menu
            items.insert(0, sand_item(table, settings.balloon.seconds))
        return items

    def _brightness(self, table: Table) -> Table:
        def take(table: Table, percent: int) -> Table:
            return table.set("ring.brightness", percent)

        label, now = table.say("Brightness"), table.settings.ring.brightness
        return table.go(BrightnessSlider(label, _BRIGHTNESSES, now, "{}%", take, behind=self))


def preferences_item(table: Table) -> Item:
    return Item(table.say("Settings"), lambda table: table.go(Preferences(behind=table.screen)))
