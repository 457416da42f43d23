"""Seat buttons and middle buttons in one round."""

from random import Random

import pytest

from companion.table.match import Match
from companion.testing import Night
from tests.rig import BACK, FOUR, GOLD, OK, SILVER, balloon

SIX = (*FOUR, "Ed", "Flo")


@pytest.fixture
def night(tmp_path):
    return Night(tmp_path, wish=balloon(SIX)).flip().wait(9.89)


@pytest.mark.parametrize("gap", [0, 0.3, 1.8])
@pytest.mark.parametrize("both", [("Cy", GOLD), (GOLD, "Cy"), (SILVER, "Cy")])
def test_pressing_both_is_one_lock_in_at_the_earlier_time(night, both, gap):
    night.press(both[0]).wait(gap).press(both[1])
    assert night.box.lit == (False, True)
    night.press("Di", "Ben", "Ed")
    assert (night.screen, night.status["locked"]) == ("running", ["Cy", "Di", "Ben", "Ed"])
    assert night.table.game.state.locks[0].seconds == 10
    night.let_sand_run_out()
    assert night.screen == "holder"
    night.press("Cy", OK).score(1, ["Cy", "Di"])
    assert (night.scores["Cy"], night.scores["Di"]) == (3, 2)


@pytest.mark.parametrize(
    ("presses", "locked"),
    [((GOLD, "Cy"), ["Flo", "Cy", "Di"]), (("Cy", GOLD), ["Cy", "Flo", "Di"])],
)
def test_if_it_was_two_people_the_table_says_so_afterwards(night, presses, locked):
    night = night.press(*presses, "Di").let_sand_run_out().power_cut()
    assert (night.press("Flo", OK).screen, night.status["locked"]) == ("answers", locked)
    night = night.power_cut().press(BACK)
    assert (night.screen, night.status["locked"]) == ("holder", ["Cy", "Di"])
    assert night.press("Cy", OK).game["markers"] == {"gold": "Cy", "silver": "Di"}
    assert [night.press(BACK).screen for _ in range(2)] == ["holder", "last_chance"]


@pytest.mark.parametrize("answer", ["Same hand as gold", "Di"])
def test_far_apart_it_asks_and_gives_back_the_sand(night, answer):
    night.press("Cy").wait(5).press(GOLD).wait(5).press("Di", "Ben", "Ed")
    left = night.status["seconds_left"]
    night.choose(answer).press(OK)
    assert (night.screen, night.status["locked"]) == ("running", ["Cy", "Di", "Ben", "Ed"])
    assert night.status["seconds_left"] == pytest.approx(left, abs=0.2)


def test_the_lit_silver_button_is_somebody_elses_claim(night):
    assert night.press("Cy", SILVER).status["locked"] == ["Cy", None]


def test_where_a_guesser_has_no_seat_button_the_middle_is_never_taken_for_a_repeat(tmp_path):
    night = Night(tmp_path, {"pins": {"seats": [5, 6, 13]}}, balloon(SIX)).flip()
    assert night.press(GOLD, "Cy").status["locked"] == [None, "Cy"]


def test_both_middle_buttons_by_one_pair_of_hands(night):
    night.press(GOLD, SILVER).wait(5).press("Di").let_sand_run_out().press("Cy", OK)
    assert night.choose("Same hand as gold").game["markers"] == {"gold": "Cy", "silver": "Di"}


@pytest.mark.parametrize("presses", [(GOLD,), (GOLD, "Cy"), ("Cy", GOLD), ("Cy", SILVER)])
def test_the_box_proposes_nobody_and_ok_alone_names_nobody(night, presses):
    for button in presses:
        night.press(button).wait(1.4)
    markers = night.let_sand_run_out().game["markers"]
    assert "▶" not in night.text
    assert night.press(OK, OK).screen == "holder"
    assert night.game["markers"] == markers


def test_gold_in_the_middle_and_a_seat_just_after_it_are_gold_and_silver(night):
    night.press(GOLD).wait(1.5).press("Cy").let_sand_run_out().press(OK, "Di", OK)
    assert night.game["markers"] == {"gold": "Di", "silver": "Cy"}


@pytest.mark.parametrize(("clicks", "line"), [(1, "▶ Ben"), (2, "▶ Cy"), (-1, "▶ Nobody")])
def test_the_dial_enters_the_list_at_either_end(night, clicks, line):
    assert line in night.press(GOLD).let_sand_run_out().dial(clicks).text


def test_with_no_dial_and_no_seat_buttons_a_middle_button_steps_through_the_names(tmp_path):
    pins = {"seats": False, "dial_a": False, "dial_b": False}
    night = Night(tmp_path, {"pins": pins}, balloon()).flip().press(GOLD).let_sand_run_out()
    assert "Middle button, then OK" in night.text
    assert night.press(GOLD, SILVER, OK).game["markers"] == {"gold": "Cy"}


def test_back_shows_the_answer_that_was_given(night):
    night.press("Ben", SILVER).let_sand_run_out().press("Di", OK, BACK)
    assert "▶ Di" in night.text


@pytest.mark.parametrize("gold", [GOLD, "Cy"])
def test_whoever_has_gold_cannot_be_named_for_silver(night, gold):
    night.press(gold, SILVER).let_sand_run_out()
    if gold is GOLD:
        night.press("Cy", OK)
    lines = [item.label for item in night.table.screen.items(night.table)]
    assert lines == ["Ben", "Di", "Ed", "Flo", "Nobody", "Same hand as gold"]
    assert night.press("Ben", "Cy", OK).screen == "holder"
    assert night.press("Di", OK).game["markers"] == {"gold": "Cy", "silver": "Di"}


def test_whoever_has_silver_gives_it_up_if_gold_was_theirs_too(night):
    night.press(GOLD).wait(5).press("Cy", "Di").let_sand_run_out().press("Cy", OK)
    assert night.game["markers"] == {"gold": "Cy", "silver": "Di"}


def test_back_takes_back_both_presses(night):
    assert night.press("Cy", GOLD, BACK).status["locked"] == []
    assert night.press("Cy").let_sand_run_out().screen == "answers"


@pytest.mark.parametrize("seed", range(60))
def test_however_they_mix_true_answers_give_the_markers_to_the_first_two(tmp_path, seed):
    luck = Random(seed)
    names = SIX[: luck.randint(3, 6)]
    night = Night(tmp_path, {"ring": {"leds": 12}}, balloon(names, seconds=40)).flip()
    order, middle = [], {}
    for _ in range(luck.randint(1, 8)):
        name, button = luck.choice(names[1:]), luck.choice((None, None, GOLD, SILVER))
        if night.wait(luck.choice((0.3, 0.3, 3))).screen != "running":
            break
        if button and not any(night.box.lit):
            continue  # no marker is free, as anyone can see
        middle[round(40 - night.status["seconds_left"] + 0.01, 2)] = name
        night.press(button or name)
        order.append(name)
    while night.screen != "answers":
        screen = night.table.screen
        if night.screen == "holder":
            state = night.table.game.state
            lock = state.locks[state.markers.index(screen.marker)]
            pair = next((each.presses for each in screen.sheet.pairs if each.lock == lock), [lock])
            when = next(press.seconds for press in pair if not press.player)
            name = middle[min(middle, key=lambda at: abs(at - when))]
            if screen.marker == "silver" and state.holders.get("gold") == name:
                night.point_at("Same hand as gold")
            else:
                night.press(name)
        night.wait(40) if night.screen == "running" else night.press(OK)
    match = night.table.game
    first = dict(zip(match.state.markers, dict.fromkeys(order), strict=False))
    assert night.game["markers"] == first
    assert Match.replay(match.seed, match.setup, night.stored[0].moves).state == match.state
