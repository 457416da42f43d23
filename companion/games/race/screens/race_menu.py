"""The menu during a race."""

from collections.abc import Iterable
from typing import ClassVar

from companion.games.race.flight import space_at
from companion.games.race.rules import Finish, Join, Leave
from companion.games.race.screens import options, result, turns
from companion.games.race.screens.base import Look, Racing, state_of
from companion.games.race.screens.commentary import name_of, place_name
from companion.games.race.screens.strip import SIGNS, letters
from companion.games.race.words import EDITIONS
from companion.screens.game_lines import help_item
from companion.screens.game_menus import finish_item, ways_out
from companion.screens.mid_game_names import rename_item
from companion.table.core import MASH_GUARD, Table
from companion.table.game import Item
from companion.table.messages import Cue
from companion.table.page import Page, Row, in_columns
from companion.table.scene import Scene
from companion.widgets.menus import Listing, choose, choose_player
from companion.widgets.saving import once_saved


class Overview(Listing, frozen=True):
    name: ClassVar[str] = "balloons"

    def page(self, scene: Scene) -> Page:
        state, rows = state_of(scene.table), []
        for balloon in sorted(range(len(state.positions)), key=lambda each: -state.positions[each]):
            at = state.positions[balloon]
            space = space_at(state.setup.track, at)
            sign = f"{SIGNS[space]} " if space and space != "forward" else ""
            name, letter = name_of(scene, balloon), letters(scene, state.setup)[balloon]
            label = name if name.startswith(letter) else f"{letter}={name}"
            rows.append(Row(label, sign + place_name(scene, at)))
        return self.listed(
            scene, scene.say("All balloons"), in_columns(rows), scene.say("OK: close")
        )


def _ask_who(
    table: Table, resting: Racing, names: Iterable[str], move: type[Leave | Join]
) -> Table:
    die = resting.checkpoint(table).die

    def take(table: Table, name: str) -> Table:
        table = turns.next_turn(table.play(move(name)), die).sound(Cue.BEEP)
        return table.go(table.screen, MASH_GUARD)

    heading = table.say("Who is back?") if move is Join else table.say("A computer plays for")
    return choose_player(table, heading, names, take)


def offer_return(table: Table, screen: Racing, player: str) -> Table:
    table = _ask_who(table.go(screen.at_rest()), screen, [player], Join)
    return table.go(table.screen, MASH_GUARD).sound(Cue.BEEP)


def _coming_and_going(table: Table, resting: Racing) -> list[Item]:
    """A computer plays for whoever leaves, until they are back."""
    say, state, items = table.say, state_of(table), []
    if racing := [name for name in state.people if name in state.racing]:
        items.append(Item(say("Somebody leaves"), lambda t: _ask_who(t, resting, racing, Leave)))
    if state.away:
        items.append(
            Item(say("Somebody is back"), lambda t: _ask_who(t, resting, state.away, Join))
        )
    return [*items, rename_item(table, state.setup.people)] if state.setup.people else items


def open_menu(table: Table, screen: Racing) -> Table:
    state, resting = state_of(table), screen.at_rest()
    items = [Item(table.say("All balloons"), lambda table: table.go(Overview(behind=resting)))]
    if state.turn is not None and state.turn in state.people:
        look = Look(state.turn, behind=resting)
        items.insert(0, Item(table.say("Look at my card"), lambda t: t.go(look, MASH_GUARD)))
    if not table.game.moves:
        items.append(Item(table.say("This race"), options.open_options))
    rules = help_item(table, EDITIONS[state.setup.rules])
    finish = finish_item(
        table,
        table.say("The card that is furthest along wins."),
        lambda table: once_saved(table, table.game.play(Finish()), result.Result()),
    )
    items += finish, *_coming_and_going(table, resting), rules, *ways_out(table)
    return choose(table.go(resting), table.say("Menu"), items)
