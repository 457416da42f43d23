import pytest
from msgspec.structs import replace

from companion.games.balloon.rules import (
    Finish,
    Flip,
    Holder,
    Lock,
    Score,
    Setup,
    Skip,
    TimeUp,
    Void,
)
from companion.table.match import Illegal, Match

NAMES = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


def after(*moves, players=4, **setup):
    return Match.replay(0, Setup(players=NAMES[:players], **setup), moves).state


def test_gold_scores_three_silver_two_and_the_rest_one():
    locks = Lock("Cy"), Lock("Ben"), Lock("Di")
    state = after(Flip(), *locks, Score(1, ("Ben", "Cy", "Di")))
    assert state.scores == {"Ann": 3, "Ben": 2, "Cy": 3, "Di": 1}


def test_a_wasted_marker_does_not_pass_on():
    state = after(Flip(), Lock("Cy"), Lock("Ben"), Lock("Di"), Score(2, ("Ben", "Di")))
    assert state.scores == {"Ann": 4, "Ben": 2, "Cy": 0, "Di": 1}


def test_a_marker_that_nobody_owns_up_to_is_wasted():
    state = after(Flip(), Lock(None), TimeUp(), Holder("gold", None), Score(1, ("Ben",)))
    assert state.scores["Ben"] == 1


def test_a_void_round_keeps_its_explainer_and_a_skip_uses_up_the_turn():
    assert after(Flip(), Lock("Ben"), Void()) == replace(after(), voided=("Ann",))
    assert (after(Skip()).explainer, after(Skip()).round) == ("Ben", 2)
    assert after(*[Skip()] * 4).over


def test_finishing_early_names_the_leader():
    state = after(Flip(), Lock("Di"), TimeUp(), Score(1, ("Di",)), Finish())
    assert (state.over, state.winners, state.round) == (True, ("Di",), 1)


@pytest.mark.parametrize("players", range(3, 9))
def test_everyone_explains_once_or_twice_with_three(players):
    rounds = 6 if players == 3 else players
    assert not after(*[Skip()] * (rounds - 1), players=players).over
    assert after(*[Skip()] * rounds, players=players).over


@pytest.mark.parametrize(
    ("players", "tops"),
    [
        (3, (5, 10, 13, 17)),
        (4, (5, 10, 13, 17)),
        (5, (8, 16, 22, 28)),
        (6, (12, 24, 32, 42)),
        (7, (16, 32, 44, 59)),
        (8, (20, 40, 60, 79)),
    ],
)
def test_each_coop_tier_ends_where_the_table_says(players, tops):
    def tier_for(points):
        state = after(players=players, mode="coop")
        while points:
            right = min(points // 2, players - 1)
            value, right = (2, right) if right else (1, 1)
            state = state.apply(Flip()).apply(TimeUp()).apply(Score(value, state.guessers[:right]))
            points -= value * right
        return state.tier

    assert [tier_for(top) for top in tops] == [1, 2, 3, 4]
    assert [tier_for(top + 1) for top in tops] == [2, 3, 4, 5]


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ([Lock("Ben")], "not been flipped"),
        ([Flip(), Flip()], "sand is running"),
        ([Flip(), Lock("Ben"), Lock("Ben")], "already locked in"),
        ([Flip(), Lock("Zed")], "not one of the players"),
        ([Flip(), Lock(None), Lock(None), Lock(None)], "no marker is free"),
        ([Flip(), Score(1, ())], "sand is running"),
        ([Flip(), Skip()], "sand is running"),
        ([Void()], "not been flipped"),
        ([Flip(), Lock("Ben"), Lock("Cy"), Lock("Di"), TimeUp()], "has ended"),
        ([Flip(), Lock(None), Holder("gold", "Ben")], "sand is running"),
        ([Flip(), TimeUp(), Holder("gold", "Ben")], "nobody took gold"),
        ([Flip(), Lock("Cy"), TimeUp(), Holder("gold", "Ben")], "Cy already holds"),
        ([Flip(), Lock(None), Lock("Cy"), TimeUp(), Holder("gold", "Cy")], "already locked in"),
        ([Flip(), Lock(None), TimeUp(), Holder("gold", "Ann")], "explainer"),
        ([Flip(), TimeUp(), Score(1, ("Ann",))], "explainer"),
        ([Flip(), TimeUp(), Score(1, ("Ben", "Ben"))], "twice"),
        ([Finish(), Flip()], "over"),
    ],
)
def test_illegal_moves_are_refused_by_number(moves, why):
    with pytest.raises(Illegal, match=f"move {len(moves)} .*{why}"):
        after(*moves)


@pytest.mark.parametrize(
    ("players", "why"),
    [
        (NAMES[:2], "3 to 8 players, not 2"),
        ((*NAMES, "Ivy"), "3 to 8 players, not 9"),
        (("Ann", "Ben", " ANN"), "named twice"),
        (("Zoë", "Ben", "Zoe\u0308"), "named twice"),
        (("Ann", "Ben", " "), "no name"),
        (("Ann", "Ben", "C\x1b[2J"), "control character"),
    ],
)
def test_bad_players_are_refused(players, why):
    with pytest.raises(Illegal, match=why):
        Setup(players=players).start()
