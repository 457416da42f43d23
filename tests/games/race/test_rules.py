from collections import Counter

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from companion.games.race.board import BALLOONS, check_track, usual_cards
from companion.games.race.chance import deal, nth_die, roll_off
from companion.games.race.flight import fly
from companion.games.race.rules import Finish, Fly, Setup
from companion.table.match import Illegal, Match

NAMES = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
CARDS = usual_cards(BALLOONS)
F = "forward"


def setup(players=3, track=(F,) * 4, **more):
    """Ann has red, orange, green; Ben orange, yellow, cyan; Cy yellow, green, blue."""
    names = NAMES[:players]
    return Setup(players=names, track=track, cards=dict(zip(names, CARDS, strict=False)), **more)


def home(*balloons, **more):
    return Match.replay(0, setup(**more), [Fly(6, name) for name in balloons]).state


def test_in_great_a_full_card_waits_for_its_turn():
    assert home("red", "white", "white", track=(F,) * 7).winners == ()
    waiting = home("red", "orange", "white", "purple", "green")
    assert (waiting.winners, waiting.turn) == ((), "Cy")
    assert waiting.apply(Fly(1, "blue")).winners == ("Ann",)


def test_in_himmel_those_who_did_not_move_share_the_win():
    state = home("orange", "cyan", "green", "blue", "white", "purple", "yellow", rules="himmel")
    assert (state.places, state.over) == ((("Ben", "Cy"),), True)


def test_playing_on_skips_the_finished_and_gives_the_last_player_the_last_place():
    state = home("red", "orange", "white", "green", play_on=True)
    assert (state.winners, state.over, state.turn) == (("Ann",), False, "Ben")
    state = state.apply(Fly(6, "blue")).apply(Fly(1, "cyan"))
    assert state.turn == "Ben"
    assert state.apply(Fly(6, "yellow")).places == (("Ann",), ("Cy",), ("Ben",))


def test_finishing_early_ranks_the_cards_by_their_positions():
    moves = [Fly(3, "cyan"), Fly(1, "red"), Fly(2, "blue"), Finish()]
    assert Match.replay(0, setup(), moves).state.places == (("Ben",),)
    places = Match.replay(0, setup(play_on=True), moves).state.places
    assert places == (("Ben",), ("Cy",), ("Ann",))


@pytest.mark.parametrize(
    ("track", "bump", "before", "die", "after", "again"),
    [
        ((F, "back", F), "mover", (2, 0), 6, (0, 0), False),  # backward, it stops at the start
        ((F, F), "mover", (0, 2), 2, (2, 3), False),  # bumped into the goal
        ((F, "back"), "mover", (2, 1), 1, (1, 0), False),  # bumped onto the start
        ((F, "back", F), "arrow", (1, 2), 1, (2, 1), False),  # into the space the mover left
        ((F, F, "back"), "arrow", (3, 2), 1, (2, 3), False),
        (("sun", "back"), "mover", (2, 0), 1, (1, 0), True),  # a sun counts going backward
        ((F, "sun"), "mover", (0, 1), 1, (1, 2), False),  # but not for the bumped
        (("deflated", F), "mover", (0, 1), 1, (1, 2), False),  # held, but can be bumped
    ],
)
def test_flights(track, bump, before, die, after, again):
    flight = fly(track, bump, before, 0, die)
    assert (flight.after, flight.again) == (after, again)


def playable(track):
    try:
        check_track(track)
    except Illegal:
        return False
    return True


@given(
    track=st.lists(
        st.sampled_from([F, F, F, "back", "sun", "lightning", "deflated"]), min_size=1, max_size=14
    ),
    rules=st.sampled_from(["great", "himmel"]),
    bump=st.sampled_from(["mover", "arrow"]),
    players=st.integers(2, 8),
    play_on=st.booleans(),
    dice=st.randoms(use_true_random=True),
)
def test_whatever_is_played(track, rules, bump, players, play_on, dice):
    assume(playable(tuple(track)))
    match = Match.replay(0, setup(players, tuple(track), rules=rules, bump=bump, play_on=play_on))
    while not match.state.over and len(match.moves) < 120:
        assert match.state.movable
        assert match.state.turn in match.state.racing
        before = match
        match = match.play(Fly(dice.randint(1, 6), BALLOONS[dice.choice(match.state.movable)]))
        on_track = [at for at in match.state.positions if 0 < at <= len(track)]
        assert len(on_track) == len(set(on_track))
        assert "lightning" not in [track[at - 1] for at in on_track]
        if dice.random() < 0.1 or match.state.over:
            assert match.undo() == before
    if match.state.over and play_on:
        assert sorted(sum(match.state.places, ())) == sorted(NAMES[:players])


def test_dice_and_deals_are_fair_and_never_change_for_a_seed():
    faces = Counter(nth_die(7, number) for number in range(6000))
    assert all(900 < faces[face] < 1100 for face in range(1, 7))
    firsts = Counter(deal(seed, CARDS, NAMES[:2])["Ann"] for seed in range(800))
    assert all(70 < firsts[card] < 130 for card in CARDS)
    assert len(set(deal(3, CARDS, NAMES).values())) == 8
    assert [nth_die(1, number) for number in range(8)] == [4, 6, 6, 3, 2, 5, 3, 4]


def test_only_those_tied_for_the_highest_roll_again():
    ties = 0
    for seed in range(50):
        rolls = list(roll_off(seed, NAMES[:4]).values())
        best = max(roll[0] for roll in rolls)
        tied = sum(roll[0] == best for roll in rolls) > 1
        assert [len(roll) > 1 for roll in rolls] == [tied and roll[0] == best for roll in rolls]
        assert rolls.count(max(rolls)) == 1
        ties += tied
    assert ties > 5
