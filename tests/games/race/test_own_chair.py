import pytest

from companion.games.base import Illegal, Match
from companion.games.race.rules import Fly, Join, Leave
from companion.testing import Night
from companion.widgets.lights import RAINBOW
from tests.rig import FOUR


def tap(night, name, times=1):
    for _ in range(times):
        night.press(name).wait(0.15)
    return night


@pytest.fixture
def dealt(tmp_path):
    night = Night(tmp_path).start("race")
    for name in FOUR:
        night.hold(name, 1.5)
    return night


def test_a_whole_race_needs_no_hand_on_the_dial(dealt):
    for turn in range(400):
        if dealt.screen == "result":
            break
        name = dealt.game["turn"]
        if name is None:
            dealt.wait(3)
        elif tap(dealt, name).screen == "move":
            tap(dealt, name, turn % 3).hold(name, 0.7)
    assert dealt.game["winners"]


def test_taps_step_through_the_balloons_and_a_hold_flies(dealt):
    assert "▶ Red" in tap(dealt, "Ann").text
    assert "▶ Red" in tap(dealt, "Ben").text
    assert "▶ Yellow" in tap(dealt, "Ann", 10).text
    assert [move.balloon for move in dealt.hold("Ann", 0.7).table.game.moves] == ["yellow"]


def test_a_tap_on_the_menu_line_goes_on_to_the_first_balloon(dealt):
    assert "▶ Menu" in tap(dealt, "Ann").dial(-1).text
    assert "▶ Red" in tap(dealt, "Ann").text


def test_the_press_that_rolls_never_flies_but_shows_the_card_if_it_is_held(dealt):
    dealt.hold("Ann", 3)
    assert (dealt.screen, dealt.table.game.moves, "▶ Red" in dealt.text) == ("move", (), True)
    assert any("Bring these" in page.text and page.heading == "Ann" for page in dealt.pages)


def test_a_real_die_is_tapped_in(tmp_path):
    night = Night(tmp_path).start("race", ["Ann", "Ben"], dice="real").press(*["ok"] * 4)
    assert tap(night, "Ann", 3).hold("Ann", 0.7).hold("Ann", 0.7).table.game.moves == (
        Fly(4, "red"),
    )


def test_a_forced_move_needs_no_choice(tmp_path):
    cards = (("red", "green", "blue"),) * 2
    board = {"track": ("forward",), "balloons": cards[0], "deck": cards, "dice": "real"}
    night = Night(tmp_path).start("race", ["Ann", "Ben"], **board).press(*["ok"] * 4)
    for _ in range(2):
        night.dial(1).press("ok", "ok", "ok")
    assert night.dial(1).press("ok").game["over"]


@pytest.mark.parametrize("leds", [12, 60])
def test_the_ring_flashes_the_arc_of_whoever_is_to_move(tmp_path, leds):
    night = Night(tmp_path).start("race", settings={"ring": {"leds": leds}}).press(*["ok"] * 8)
    for _ in range(5):
        seat = night.button(night.game["turn"]).seat
        for seconds in (0, 3):
            night.wait(seconds)
            lit = {s: set(night.arc_of(s)) for s in (1, 2, 3, 4)}
            assert lit == {s: {RAINBOW[s - 1] if s == seat else (0, 0, 0)} for s in lit}
        night.press("ok").dial(1).press("ok", "ok")


def test_only_balloons_have_a_colour_or_are_bright(dealt):
    rings = [dealt.wait(0.1).ring[15:] for _ in range(15)]  # past the start and Ann's arc
    assert {led for ring in rings for led in ring} == {(0, 0, 0), (52, 52, 52)}


def test_a_computer_takes_over_and_hands_back_and_that_buys_no_new_roll(dealt):
    die = dealt.press("ok").table.screen.die
    dealt.dial(-1).press("ok").choose("Somebody leaves", "Ann").wait(1)
    assert (dealt.table.game.moves[0], dealt.table.game.moves[1].die) == (Leave("Ann"), die)
    dealt.wait(20).power_cut().dial(1).choose("Somebody is back", "Ann")
    assert dealt.table.game.state.people == FOUR
    dealt.press("back", "back")
    assert (dealt.table.game.moves, dealt.press("ok").table.screen.die) == ((), die)


@pytest.mark.parametrize("moves", [[Join("Ann")], [Leave("Ann"), Leave("Ann")], [Leave("Ed")]])
def test_nobody_comes_back_who_has_not_left_or_leaves_twice(dealt, moves):
    with pytest.raises(Illegal):
        Match.replay(0, dealt.table.game.setup, moves)


def test_the_next_player_may_hold_for_their_card_at_once(tmp_path):
    night = Night(tmp_path).start("race").hold("Ann", 1.5)
    assert night.tap(night.button("Ben"), 1.5).table.screen.dealt == 2


def test_the_button_of_somebody_who_has_left_offers_them_their_card_back(dealt):
    dealt.dial(1).choose("Somebody leaves", "Ann")
    assert dealt.text.startswith("(Ann) rolled")
    assert dealt.wait(9).press("Ann", "ok").table.game.moves[-1] == Join("Ann")
