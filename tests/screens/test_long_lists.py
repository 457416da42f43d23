"""No click's work grows with the length of a list. Work is counted in calls, not timed."""

import sys

import pytest

from companion.games.balloon.rules import Finish, Flip, Score, Setup, TimeUp
from companion.screens.frame import view
from companion.storage.game_store import GameStore
from companion.table.match import Match
from companion.table.messages import Snapshot
from companion.table.step import step
from companion.testing import Night
from hardware.inputs import Turn


def calls_in_a_click(folder, length, way):
    store, names = GameStore(folder), [f"Guest {number}" for number in range(length + 2)]
    moves = Flip(), TimeUp(), Score(1, ()), Finish()
    games = (Match.replay(n, Setup(players=tuple(names[n : n + 3])), moves) for n in range(length))
    store.save([Snapshot(match, {}, False) for match in games], {"roster": names})
    store.close()
    table, calls = Night(folder).choose(*way).wait(1).table, []
    sys.setprofile(lambda *_: calls.append(None))
    try:
        view(step(table, Turn(table.now + 1, 1))[0], table.now + 1)
    finally:
        sys.setprofile(None)
    return len(calls)


@pytest.mark.parametrize(
    "way",
    [
        ["History"],
        ["History", "Standings"],
        ["Names"],
        ["Names", "Player 1"],
        ["Names", "Forget a name"],
    ],
    ids=" ".join,
)
def test_a_click_costs_the_same_among_200_as_among_10(tmp_path, way):
    few, many = (calls_in_a_click(tmp_path / str(length), length, way) for length in (10, 200))
    assert many <= 1.05 * few
