"""The menu during a race."""

from collections.abc import Iterable

from companion.games.race.rules import Finish, Join, Leave
from companion.games.race.screens import options, result, turns
from companion.games.race.screens.base import Look, Racing, state_of
from companion.games.race.screens.overview import Overview
from companion.games.race.words import EDITIONS
from companion.shell.game_lines import help_item
from companion.shell.game_menus import finish_item, ways_out
from companion.shell.mid_game_names import rename_item
from companion.shell.names import choose_player
from companion.table.core import MASH_GUARD, Table
from companion.table.game import Item
from companion.table.messages import Cue
from companion.widgets.menus import choose
from companion.widgets.saving import once_saved


def _coming_and_going(table: Table, resting: Racing) -> list[Item]:
    """A computer plays for whoever leaves, until they are back."""

    def item(label: str, heading: str, names: Iterable[str], move: type[Leave | Join]) -> Item:
        def take(table: Table, name: str) -> Table:
            table = turns.next_turn(table.play(move(name)), die).sound(Cue.BEEP)
            return table.go(table.screen, MASH_GUARD)

        return Item(label, lambda table: choose_player(table, heading, names, take))

    say, state, die, items = table.say, state_of(table), resting.checkpoint(table).die, []
    if racing := [name for name in state.people if name in state.racing]:
        items.append(item(say("Somebody leaves"), say("A computer plays for"), racing, Leave))
    if state.away:
        items.append(item(say("Somebody is back"), say("Who is back?"), state.away, Join))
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
