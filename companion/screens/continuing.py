"""Continue a game that the players had left."""

from companion.table.core import Table
from companion.table.players import people_seated
from companion.table.playing import resume
from companion.table.seats import Sitter, sitter_at
from companion.widgets.display_names import display_name
from companion.widgets.menus import Notice


def continue_game(table: Table) -> Table:
    """Its buttons show its players' secrets, so whoever has moved since is asked to move back."""
    resumed, say = resume(table), table.say
    moves = [
        f"{display_name(resumed, player)}: {say('seat {seat}', seat=seat)}"
        for seat, player in sorted(people_seated(resumed.game.state).items())
        if sitter_at(table, seat) not in (Sitter(), sitter_at(resumed, seat))
    ]
    if not moves:
        return resumed
    return resumed.go(Notice(say("Back to your seats"), "\n".join(moves), behind=resumed.screen))
