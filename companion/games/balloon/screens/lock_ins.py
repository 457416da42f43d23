"""One lock-in for each guesser, though some press their own button and a middle one too.

While the sand runs, such a pair of presses counts once. Afterwards the table can say otherwise,
and the round's moves are written again as if everybody had pressed once.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.games.balloon.rules import Flip, Holder, Lock, Marker, State, TimeUp
from companion.games.balloon.screens.sheet import Pair, RoundMove, Sheet, state_of
from companion.table.core import Table
from companion.table.match import Match

TOGETHER = 2.0  # seconds of sand in which one hand goes from its seat button to the middle


def round_moves(match: Match) -> tuple[RoundMove, ...]:
    """Return the moves since the flip."""
    flip = max(at for at, move in enumerate(match.moves) if isinstance(move, Flip))
    return tuple(move for move in match.moves[flip:] if isinstance(move, RoundMove))


def with_round(table: Table, moves: Sequence[RoundMove]) -> Table:
    match = table.game
    kept = len(match.moves) - len(round_moves(match))
    return table.with_match(match.with_moves((*match.moves[:kept], *moves)))


def pair_for(table: Table, sheet: Sheet, press: Lock, button: Marker | None) -> Pair | None:
    """Return the pair, if this press on a seat or in the middle goes with the latest lock-in."""
    state = state_of(table)
    if not 0 < len(state.locks) <= len(state.markers):
        return None
    latest, marker = state.locks[-1], state.markers[len(state.locks) - 1]
    if latest.seconds is None or press.seconds is None or press.seconds - latest.seconds > TOGETHER:
        return None
    if not all(map(table.has_a_button, state.not_locked)):
        return None  # the middle is somebody's only way to lock in
    if press.player and not latest.player:
        return Pair((latest, press))
    if latest.player and button == marker and not _pair_of(latest, sheet):
        return Pair((latest, press))
    return None


def _pair_of(lock: Lock, sheet: Sheet) -> Pair | None:
    return next((pair for pair in sheet.pairs if pair.lock == lock), None)


def in_doubt(state: State, sheet: Sheet, marker: Marker) -> Pair | None:
    """The pair that has this marker, until the table has said who pressed in the middle."""
    pair = _pair_of(state.locks[state.markers.index(marker)], sheet)
    return None if pair is None or pair.asked else pair


def settled(table: Table, sheet: Sheet, marker: Marker, name: str | None) -> tuple[Table, Sheet]:
    """Count the middle press behind this marker as that player's, or as nobody's."""
    state = state_of(table)
    markers, locks = state.markers, list(state.locks)
    at = markers.index(marker)
    pair = _pair_of(locks[at], sheet)
    if pair is None and (name is None or name in state.not_locked):
        return table.play(Holder(marker, name)), sheet
    presses = pair.presses if pair else (locks[at],)
    locks[at : at + 1] = [replace(p, player=p.player or name) for p in presses if p.player or name]
    pairs = tuple(replace(each, asked=True) if each is pair else each for each in sheet.pairs)
    sheet = replace(sheet, pairs=pairs, unsettled=sheet.unsettled or _unnamed(table))

    moves: list[RoundMove] = [*_counted(locks, state)]
    if len(moves) < len(state.guessers):
        if TimeUp() not in sheet.unsettled and sheet.left:  # not all were in, after all
            return with_round(table, moves), replace(sheet, unsettled=())
        moves.append(TimeUp())
    moves += [Holder(each, None) for each in markers[:at] if state.holders[each] is None]
    return with_round(table, moves), sheet


def _unnamed(table: Table) -> tuple[RoundMove, ...]:
    return tuple(move for move in round_moves(table.game) if not isinstance(move, Holder))


def _counted(locks: Sequence[Lock], state: State) -> list[Lock]:
    """Each player's earliest press, and a nameless one only where it took a marker."""
    counted: list[Lock] = []
    for lock in locks:
        new = all(each.player != lock.player for each in counted)
        if new if lock.player else len(counted) < len(state.markers):
            counted.append(lock)
    return counted[: len(state.guessers)]


def unsettled(table: Table, sheet: Sheet) -> tuple[Table, Sheet]:
    """Return the table and the sheet as the round ended, before any question was answered."""
    pairs = tuple(replace(pair, asked=False) for pair in sheet.pairs)
    return with_round(table, sheet.unsettled), replace(sheet, pairs=pairs, unsettled=())
