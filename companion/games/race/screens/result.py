"""The end of a race: the places, and all cards."""

from typing import ClassVar

from companion.games.race.rules import Finish
from companion.games.race.screens import options, turns
from companion.games.race.screens.base import Checkpoint, state_of
from companion.games.race.screens.commentary import name_of
from companion.games.race.screens.track_lights import track_colours
from companion.screens.game_menus import result_items, what_next
from companion.table.core import SURPRISE_GUARD, Table
from companion.table.game import Item
from companion.table.page import ROWS, Page, Row, in_columns
from companion.table.playing import begin
from companion.table.scene import Scene
from companion.widgets.display_names import display_name
from companion.widgets.menus import Listing, confirmed
from companion.widgets.pages import winners_heading
from companion.widgets.seat_arcs import with_winners
from hardware.parts import Colour


class Result(Listing, frozen=True):
    name: ClassVar[str] = "result"
    guard: ClassVar[float] = SURPRISE_GUARD

    def checkpoint(self, table: Table) -> Checkpoint:
        return Checkpoint()

    def ok(self, table: Table) -> Table:
        """A rematch leaves out those who have gone, unless too few would be left."""
        state = state_of(table)
        choices = options.choices_of(state.setup)
        seating = {seat: name for seat, name in state.seating.items() if name not in state.away}
        if len(seating) < state.setup.player_counts[0]:
            seating, choices = state.seating, choices | {"computers": state.computers}
        return what_next(table, lambda table: begin(table, state.setup.game, seating, choices))

    def back(self, table: Table) -> Table:
        question, seen = table.say("Undo the finish?"), table.say("All cards have been seen.")
        return confirmed(question, seen, turns.take_back, by_phone=True)(table)

    def phone_items(self, table: Table, seat: int) -> list[Item]:
        return result_items(table)

    def page(self, scene: Scene) -> Page:
        """All places at once, and on the pages after them every card."""
        say, state = scene.say, state_of(scene.table)
        early = isinstance(scene.table.game.moves[-1], Finish)
        ranked = [(f"{n}. ", name) for n, place in enumerate(state.places, 1) for name in place]
        places, cards = [], []
        for rank, player in ranked + [("", name) for name in state.racing]:
            card = [state.setup.balloons.index(name) for name in state.setup.cards[player]]
            home = sum(state.positions[balloon] == state.goal for balloon in card)
            far = state.progress(player)
            why = say("sum {n}", n=far) if early else say("{n} home", n=home)
            brief = why if len(state.players) <= ROWS else str(far if early else home)
            places.append(
                Row(rank + display_name(scene.table, player), brief, bold=player in state.winners)
            )
            cards.append(Row(rank + display_name(scene.table, player), why, bold=True))
            cards.append(Row(", ".join(name_of(scene, balloon) for balloon in card)))
        if len(cards) <= ROWS:
            return Page(winners_heading(scene), cards, say("OK: rematch or home"))
        rows = (*in_columns(places), *[Row()] * ROWS)[:ROWS] + tuple(cards)
        hint = scene.hint(ok=say("OK: go on"), dial=say("Dial: cards"))
        return Page(winners_heading(scene), scene.paged(rows, self.scrolled), hint)

    def ring(self, scene: Scene) -> list[Colour]:
        return with_winners(scene, track_colours(scene, state_of(scene.table).positions))
