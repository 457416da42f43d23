"""The computer players, and the boards they were tuned on."""

from collections import Counter
from itertools import combinations
from statistics import median

import pytest
from msgspec.structs import replace

from benchmarks.race import race, series
from companion.games.race.board import BALLOONS, FACES, Board, usual_cards
from companion.games.race.boards import FULL, SHORT
from companion.games.race.chance import nth_die
from companion.games.race.computer.choice import choose
from companion.games.race.computer.distance import rolls_home
from companion.games.race.computer.guess import guess
from companion.games.race.computer.player_view import player_view_of
from companion.games.race.rules import REMEMBERED, Fly, Setup, State
from companion.table.match import Match

LEVELS = ("easy", "hard")
EDITIONS = ("great", "himmel")
CARDS = usual_cards(BALLOONS)
PLAIN = ("forward",) * 11  # two sixes from start to goal
ANN, BEN = CARDS[0], CARDS[1]  # red, orange, green; and orange, yellow, cyan


def flights(setup, moves):
    """Every flight so far, and whose it was."""
    state, flown = setup.start(), []
    for move in moves:
        if isinstance(move, Fly):
            state = state.apply(move)
            flown.append(state.recent[-1])
    return flown


def after(moves: str, rules="great", track=PLAIN, ann=ANN) -> Match:
    """Ann and Ben have played moves such as "red6 cyan2", Ann first."""
    setup = Setup(players=("Ann", "Ben"), rules=rules, track=track, cards={"Ann": ann, "Ben": BEN})
    return Match.replay(0, setup, [Fly(int(move[-1]), move[:-1]) for move in moves.split()])


def pick(level, match, die) -> str:
    return match.setup.balloons[choose(level, match, die)]


def likeliest(match, rival) -> set[str]:
    odds = guess(player_view_of(match))[rival]
    return {BALLOONS[balloon] for balloon in max(odds, key=odds.get)}


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize("level", LEVELS)
def test_other_hidden_cards_and_other_dice_to_come_change_no_choice(level, rules):
    game, compared = race(1, SHORT, ["hard", "easy", "easy", "hard"], rules=rules), 0
    for length in range(len(game.moves)):
        match = game.with_moves(game.moves[:length])
        me, positions = match.state.turn, match.state.positions
        # A card that is all home would have ended the game, for everyone to see.
        open_cards = [c for c in CARDS if any(positions[BALLOONS.index(b)] < 20 for b in c)]
        others = [card for card in open_cards if card != match.setup.cards[me]]
        others = others[length % 3 :] + others
        cards = dict(zip(match.setup.players, others, strict=False)) | {me: match.setup.cards[me]}
        swapped = Match.replay(99, replace(match.setup, cards=cards), match.moves)
        assert player_view_of(swapped) == player_view_of(match)
        for die in FACES:
            assert choose(level, swapped, die) == choose(level, match, die)
        compared += cards != match.setup.cards
    assert compared >= 30


def test_a_players_view_holds_the_latest_flights():
    game, other = race(3, Board("Long", PLAIN * 10), ["random"] * 3), race(4, SHORT, LEVELS)
    for match, length in ((game, 5), (game, 130), (game, 131), (game, 128), (other, 9), (game, 7)):
        moves = match.moves[:length]
        seen = player_view_of(match.with_moves(moves)).seen
        assert list(seen) == flights(match.setup, moves)[-REMEMBERED:]
        assert len(seen) == min(length, REMEMBERED)


def test_a_roll_that_would_be_wasted_is_spent_on_another_balloon():
    assert rolls_home(("forward",)) == pytest.approx((7 / 6, 1, 0))
    assert rolls_home(("lightning",) * 5)[0] == 6


def test_easy_flies_its_own_balloon_clear_of_the_lightning():
    track = (*PLAIN[:4], "lightning", *PLAIN)
    assert pick("easy", after("red2 blue1", track=track), 5) == "red"
    assert pick("easy", after("red2 blue1", track=track), 3) in ("orange", "green")


def test_easy_frees_its_last_balloon_by_moving_the_one_behind():
    match = after("", track=(*PLAIN[:3], "deflated", *PLAIN[:7]))
    state = State(match.setup, (4, 12, 7, 12, 8, 10, 2, 11), "Ann")
    assert pick("easy", replace(match, state=state), 3) == "purple"


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize("level", LEVELS)
def test_a_winning_move_is_taken(level, rules):
    match = after("red6 orange6 red6 cyan1 orange6 yellow2 green6 cyan2", rules)
    assert match.play(Fly(6, pick(level, match, 6))).state.winners == ("Ann",)


@pytest.mark.parametrize("level", LEVELS)
def test_a_win_by_a_bump_is_seen(level):
    match = after("red6 orange6 red6 orange6 green6 cyan3 green5 cyan2")
    state = replace(match.state, positions=(12, 12, 0, 11, 9, 0, 0, 0))
    won = state.apply(Fly(2, pick(level, replace(match, state=state), 2)))
    assert won.winners == ("Ann",)


@pytest.mark.parametrize("rules", EDITIONS)
def test_hard_does_not_bring_home_the_balloon_that_ben_waits_for(rules):
    match = after("red1 yellow6 red1 yellow6 red1 cyan6 green1 cyan6 green1 orange6", rules)
    match = match.play(Fly(1, "green")).play(Fly(5, "orange"))
    assert likeliest(match, "Ben") == set(BEN)
    assert match.play(Fly(1, "orange")).state.winners == ("Ben",)
    assert {pick("hard", match, die) for die in FACES}.isdisjoint({"orange"})
    assert pick("easy", match, 1) == "orange"


@pytest.mark.parametrize(("rules", "brings_it_home"), [("great", True), ("himmel", False)])
def test_a_last_balloon_that_both_need_is_a_win_in_one_edition_only(rules, brings_it_home):
    moves = "red6 yellow6 red6 yellow6 green6 cyan6 green6 cyan6 orange1 orange6"
    assert (pick("hard", after(moves, rules), 6) == "orange") == brings_it_home


def test_hard_sends_the_leaders_last_balloon_into_the_lightning():
    track = (*PLAIN[:10], "lightning")
    match = after("red1 yellow6 red1 yellow6 red1 orange6 red1 orange6 red1 cyan6", track=track)
    assert pick("hard", match, 5) == "cyan"
    assert pick("easy", match, 5) in ANN


def test_in_a_race_that_drags_hard_stops_spoiling_and_at_last_stops_holding_back():
    track = (*PLAIN[:2], "lightning", *PLAIN[:6], "lightning", "forward")
    wasted = "white3 white3 "
    spoil = "red1 yellow6 red1 yellow6 red1 orange6 red1 orange6 red1 cyan6"
    assert pick("hard", after(spoil, track=track), 4) == "cyan"
    assert pick("hard", after(wasted * 40 + spoil, track=track), 4) in ANN
    shared = "red6 yellow6 red6 yellow6 green6 cyan6 green6 cyan6 orange1 orange6"
    assert pick("hard", after(wasted * 40 + shared, "himmel", track), 6) != "orange"
    assert pick("hard", after(wasted * 80 + shared, "himmel", track), 6) == "orange"


def test_hard_guesses_most_easy_players_cards_by_the_end():
    right = 0
    for seed in range(20):
        match = race(seed, SHORT, ["easy"] * 4).undo()
        for rival in player_view_of(match).rivals:
            right += likeliest(match, rival) == set(match.setup.cards[rival])
    assert right >= 50  # of 60; blind guesses would get 9


def test_hard_sees_through_a_player_who_bluffs_every_third_move():
    right = 0
    for seed in range(20):
        match = after("", track=FULL.track)
        while len(match.moves) < 40 or match.state.turn != "Ann":
            die, state = nth_die(seed, len(match.moves)), match.state
            balloon = pick("easy", match, die)
            if state.turn == "Ben" and len(match.moves) % 3 == 0:
                decoys = [BALLOONS[b] for b in state.movable if BALLOONS[b] in CARDS[4]]
                balloon = decoys[die % len(decoys)] if decoys else balloon
            match = match.play(Fly(die, balloon))
        right += likeliest(match, "Ben") == set(BEN)
    assert right >= 17  # of 20


def test_a_seeded_game_repeats():
    levels = ["hard", "easy", "hard"]
    first, other, again = (race(seed, SHORT, levels).moves for seed in (7, 8, 7))
    assert first == again != other


THREE, NINE = BALLOONS[:3], (*BALLOONS, "pink")
ODD_BOARDS = [
    Board("One space", ("sun",)),
    Board("All held", ("deflated",) * 12),
    Board("Stormy", ("forward", "lightning", "lightning", "back", "lightning") * 3),
    Board("Three balloons", SHORT.track, THREE, (THREE,) * 4),
    Board("Every card", SHORT.track, NINE, tuple(combinations(NINE, 3))),
    Board("Longest", (FULL.track * 4)[:158]),
]


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize("board", ODD_BOARDS, ids=lambda board: board.name)
def test_a_race_ends_on_any_board(board, rules):
    board.check()
    assert race(0, board, ["hard", "easy", "hard"], rules=rules, bump="arrow").state.over


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize("count", range(2, 9))
def test_a_table_of_hard_players_plays_on_to_the_last_place(count, rules):
    state = race(count, SHORT, ["hard"] * count, rules=rules, play_on=True).state
    assert state.over
    assert sum(map(len, state.places)) == count


def test_hard_beats_easy_and_easy_beats_random():
    assert sum(series(SHORT, "great", "hard", "easy", range(60))[0]) >= 24
    assert sum(series(SHORT, "great", "easy", "random", range(60))[0]) >= 45


def test_our_boards():
    SHORT.check()
    FULL.check()
    assert Counter(SHORT.track) == {
        "forward": 12,
        "back": 2,
        "sun": 2,
        "lightning": 2,
        "deflated": 1,
    }
    assert Counter(FULL.track) == {
        "forward": 27,
        "back": 3,
        "sun": 4,
        "lightning": 3,
        "deflated": 3,
    }
    assert median(series(SHORT, "great", "easy", "easy", range(20))[1]) <= 100
