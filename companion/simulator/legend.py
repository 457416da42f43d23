"""What the simulator writes beside the box."""

from contextlib import suppress

from msgspec import Struct

from companion.language import Words
from companion.table.core import Table
from companion.table.game import RingLabel
from companion.widgets.display_names import display_name


class Legend(Struct, frozen=True):
    names: dict[int, str]  # at the seats
    words: Words
    labels: tuple[RingLabel, ...] = ()  # round the ring
    typing: bool = False  # keys are letters now, and not buttons


def legend_of(table: Table) -> Legend:
    last, names, labels = table.current.on_table, {}, tuple[RingLabel, ...]()
    if last and last.match.setup.game in table.games:
        names = {seat: display_name(table, name) for seat, name in last.match.state.seating.items()}
        game = table.games[last.match.setup.game]
        with suppress(Exception):  # a bug in a game's labels must not close the window
            labels = tuple(game.ring_labels(table.with_match(last.match)))
    return Legend(names, table.words, labels, table.screen.takes_text)
