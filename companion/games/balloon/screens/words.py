"""Words from the box: the explainer picks one of four, and after the answers it is revealed."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf
from random import Random
from typing import ClassVar

from msgspec.structs import replace

from companion.games.balloon.deck import draw
from companion.games.balloon.deck_file import DECKS
from companion.games.balloon.screens import holders, judging, ready, rings
from companion.games.balloon.screens.sheet import Checkpoint, Hand, InRound, state_of
from companion.games.balloon.settings import settings_of
from companion.table.core import MASH_GUARD, SURPRISE_GUARD, Action, Screen, Table
from companion.table.page import Page, Row, centred
from companion.table.scene import Scene
from companion.typesetting.picture import fits, wrapped
from companion.widgets.pages import shield
from companion.widgets.secrets import GLIMPSE, HOLD_TO_LOOK, LONGEST_CHOICE
from hardware.inputs import Button
from hardware.parts import Colour


def deal_hand(table: Table) -> tuple[Table, Hand]:
    """Deal four words. The cursor starts anywhere, so that the dial's clicks give none away."""
    decks = table.files(DECKS)
    name = next(
        each
        for each in (settings_of(table).deck.casefold(), table.settings.table.language)
        if each in decks
    )
    deck = decks[name].in_language(table.settings.table.language)
    cards, used = draw(deck.cards, table.memory.used_cards.get(name, ()), table.seed)
    table = table.remember(used_cards=table.memory.used_cards | {name: used}).reseeded()
    words = (*cards[0], *cards[1])
    values = (*deck.values_of(cards[0]), *deck.values_of(cards[1]))
    return table.reseeded(), Hand(words, Random(table.seed).randrange(len(words)), values=values)


class Pick(Screen, frozen=True):
    """Shows the four words over `ready`. The one under the cursor when they are hidden counts."""

    name: ClassVar[str] = "words"

    hides_at: float | None = None  # None while it asks to be shielded
    held: Button | None = None

    @property
    def shown(self) -> bool:
        return self.hides_at is not None

    @property
    def below(self) -> ready.Ready:
        assert isinstance(self.behind, ready.Ready)
        return self.behind

    @property
    def hand(self) -> Hand:
        assert self.below.hand is not None
        return self.below.hand

    def _with(self, hand: Hand) -> ready.Ready:
        return replace(self.below, hand=hand)

    def show(self, table: Table, held: Button | None = None) -> Table:
        shown = replace(self, hides_at=table.now + LONGEST_CHOICE, held=held)
        return table.go(shown, MASH_GUARD, only=(Button.OK,))  # or a double press picks unseen

    def turn(self, table: Table, clicks: int) -> Table:
        if not self.shown:
            return table
        at = (self.hand.at + clicks) % len(self.hand.words)
        return table.change(
            behind=self._with(replace(self.hand, at=at)), hides_at=table.now + LONGEST_CHOICE
        )

    def press(self, table: Table, button: Button) -> Table:
        return table if self.shown else self.below.press(table, button)

    def commands(self, table: Table, player: str) -> Mapping[str, Action]:
        return self.below.commands(table, player)

    def hold(self, table: Table, button: Button) -> Table:
        wanted = not self.shown and ready.is_the_explainers(table, button)
        return self.show(table, button) if wanted else table

    def ok(self, table: Table) -> Table:
        return self._picked(table) if self.shown else self.show(table)

    def release(self, table: Table, button: Button) -> Table:
        if button is not self.held:
            return table
        glimpse = table.now - table.since < GLIMPSE and table.input.touched <= table.since
        return self.back(table) if glimpse else self._picked(table)

    def _picked(self, table: Table) -> Table:
        return table.go(self._with(replace(self.hand, picked=True)), MASH_GUARD, only=(Button.OK,))

    def due(self, table: Table) -> float:
        return inf if self.hides_at is None else self.hides_at

    def tick(self, table: Table) -> Table:
        return table.go(self.below, SURPRISE_GUARD, only=(Button.OK,))

    def page(self, scene: Scene) -> Page:
        say, state = scene.say, state_of(scene.table)
        if not self.shown:
            return shield(scene, say("Your words"), state.explainer, say("OK: show"))
        words = scene.table.view_for(state.seat_of(state.explainer))["words"]
        rows = tuple(
            Row(word, str(self.hand.values[at]), at == self.hand.at)
            for at, word in enumerate(words)
        )
        hint = say("Dial one, then let go") if self.held else say("Dial one, then OK")
        return Page(say("Your words"), rows, scene.hint(dial=hint), say("points"))


class Reveal(InRound, frozen=True):
    name: ClassVar[str] = "reveal"
    guard: ClassVar[float] = MASH_GUARD

    shown: bool = False

    def checkpoint(self, table: Table) -> Checkpoint:
        return Checkpoint(self.name, self.sheet, revealed=self.shown)

    def ok(self, table: Table) -> Table:
        """Once the word is out, a guesser's press is their tick, on this screen and the next."""
        following = judging.Answers(self.sheet) if self.shown else Reveal(self.sheet, True)
        return table.go(following, only=judging.not_for_ticks(table))

    def press(self, table: Table, button: Button) -> Table:
        if ready.is_the_explainers(table, button):
            return self.ok(table) if self.shown else table.await_hold(button, HOLD_TO_LOOK)
        if not self.shown or (button.seat and not table.player_at(button)):
            return table
        return judging.Answers(self.sheet).press(self.ok(table), button)

    def hold(self, table: Table, button: Button) -> Table:
        wanted = not self.shown and ready.is_the_explainers(table, button)
        return self.ok(table) if wanted else table

    def back(self, table: Table) -> Table:
        return table.go(Reveal(self.sheet)) if self.shown else holders.step_back(table, self.sheet)

    def page(self, scene: Scene) -> Page:
        say, sheet = scene.say, self.sheet
        if not self.shown:
            rows = centred("", *wrapped(say("Everybody reads out their answer.")))
            return Page(say("What was it?"), rows, say("OK: reveal the word"))
        rows = (Row(), *(Row(line, centred=True, bold=True) for line in wrapped(sheet.word)))
        worth = scene.count("{n} point", "{n} points", sheet.value)
        large = Page(
            rows=centred("", worth), hint=say("OK: who was right?"), big=sheet.word.upper()
        )
        return large if fits(large) else Page(say("The word"), rows, large.hint, worth)

    def ring(self, scene: Scene) -> list[Colour]:
        return rings.ticks(scene, self.sheet, ())
