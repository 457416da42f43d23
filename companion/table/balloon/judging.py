"""From the end of the sand to the score."""

from __future__ import annotations

from typing import ClassVar

from msgspec.structs import replace

from companion.games.balloon import Score, TimeUp, Value
from companion.table.balloon import between, holders, running, words
from companion.table.balloon.sheet import InRound, Sheet, state_of
from companion.table.core import MASH_GUARD, Screen, Table
from companion.table.messages import Cue
from hardware.inputs import SEATS, Button


def not_for_ticks(table: Table) -> tuple[Button, ...]:
    """What is guarded between screens on which a guesser's press is a tick."""
    return Button.OK, *(seat for seat in SEATS if between.is_the_explainers(table, seat))


def screen_named(name: str, table: Table, sheet: Sheet) -> Screen:
    """The screen that a checkpoint names, or the nearest that the moves allow."""
    if name == LastChance.name and isinstance(table.game.moves[-1], TimeUp):
        return LastChance(sheet)
    judging = {Answers.name: Answers(sheet), WordValue.name: WordValue(sheet)}
    return judging.get(name) or holders.next_question(table, sheet)


class LastChance(InRound, frozen=True):
    name: ClassVar[str] = "last_chance"
    guard: ClassVar[float] = MASH_GUARD

    def ok(self, table: Table) -> Table:
        return table.go(holders.next_question(table, self.sheet))

    def back(self, table: Table) -> Table:
        return running.pause_ended_round(table, self.sheet)


class Answers(InRound, frozen=True):
    name: ClassVar[str] = "answers"
    guard: ClassVar[float] = MASH_GUARD

    cursor: int | None = None  # on a guesser, or on Done
    latest: tuple[int, float] | None = None  # the guesser who was ticked or crossed, and when

    def _mark(self, table: Table, at: int, right: bool, judged: int) -> Table:
        guessers = state_of(table).guessers
        ticks = {name: name in self.sheet.right for name in guessers} | {guessers[at]: right}
        names = tuple(name for name in guessers if ticks[name])
        sheet = replace(self.sheet, right=names, judged=judged)
        table = table.change(sheet=sheet, latest=(at, table.now))
        return table.signal(Cue.RIGHT if right else Cue.WRONG)

    def _toggle(self, table: Table, at: int) -> Table:
        name = state_of(table).guessers[at]
        right = name not in self.sheet.right
        return table.toggle(name, lambda table: self._mark(table, at, right, self.sheet.judged))

    def press(self, table: Table, button: Button) -> Table:
        guessers, at = state_of(table).guessers, self.sheet.judged
        if button.seat is not None:
            player = table.player_at(button)
            return self._toggle(table, guessers.index(player)) if player in guessers else table
        if at >= len(guessers):
            return table
        if button is Button.GOLD:  # its owner may be pressing for the same tick
            table = table.settling(guessers[at])
        return self._mark(table, at, button is Button.GOLD, at + 1)

    def turn(self, table: Table, clicks: int) -> Table:
        places = (*range(len(state_of(table).guessers)), None)
        cursor = places[(places.index(self.cursor) + clicks) % len(places)]
        return table.change(cursor=cursor, latest=None)

    def ok(self, table: Table) -> Table:
        sheet = self.sheet
        if self.cursor is not None:
            return self._toggle(table, self.cursor)
        if sheet.word and sheet.right:  # with no tick at all, `value` still asks "Nobody right?"
            return between.conclude(table, Score(sheet.value, sheet.right, sheet.word))
        return table.go(WordValue(sheet), only=(*not_for_ticks(table), Button.GOLD, Button.SILVER))

    def back(self, table: Table) -> Table:
        sheet = replace(self.sheet, judged=0)
        if sheet.word:
            return table.go(words.Reveal(sheet, shown=True), only=not_for_ticks(table))
        return holders.step_back(table, sheet)


class WordValue(InRound, frozen=True):
    name: ClassVar[str] = "value"
    guard: ClassVar[float] = MASH_GUARD

    def _score(self, table: Table, value: Value) -> Table:
        table = table.change(sheet=replace(self.sheet, value=value))
        return between.conclude(table, Score(value, self.sheet.right, self.sheet.word))

    def ok(self, table: Table) -> Table:
        return self._score(table, self.sheet.value)

    def turn(self, table: Table, clicks: int) -> Table:
        return table.change(sheet=replace(self.sheet, value=3 - self.sheet.value))

    def press(self, table: Table, button: Button) -> Table:
        if button.seat is None:
            value: Value = 2 if button is Button.GOLD else 1
            return self._score(table, value) if self.asks_the_value else table
        if between.is_the_explainers(table, button):
            return table.toggle(button, lambda table: self.turn(table, 1).signal(Cue.BEEP))
        return self._late_tick(table, button)

    @property
    def asks_the_value(self) -> bool:
        """Otherwise it only asks whether really nobody was right."""
        return bool(self.sheet.right or not self.sheet.word)

    def _late_tick(self, table: Table, button: Button) -> Table:
        """From a guesser who pressed together with Done, or who objects to "Nobody right?"."""
        player, sheet = table.player_at(button), self.sheet
        in_time = not sheet.right or table.now - table.since < MASH_GUARD
        if player is None or player in sheet.right or not in_time:
            return table
        answers = Answers(sheet)
        return answers.press(
            table.go(answers, only=(Button.OK, Button.GOLD, Button.SILVER)), button
        )

    def back(self, table: Table) -> Table:
        """Gold and silver judge from the top again, so that they can mend a slip."""
        return table.go(Answers(replace(self.sheet, judged=0)))
