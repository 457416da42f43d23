import pytest

from companion.games.balloon.rules import Fix
from companion.table.match import Illegal
from hardware.inputs import Button
from tests.rig import BACK, OK


def test_fixing_an_earlier_round_leaves_the_later_ones(night):
    night.play_round(["Ben", "Cy"], 1, ["Ben"]).play_round(["Di"], 2, ["Di"])
    assert night.scores == {"Ann": 1, "Ben": 5, "Cy": 0, "Di": 3}
    night.dial(1).choose("Fix a round", "1. Ann").press("Cy")
    night.choose("Gold", "Cy", "value", "Save")
    fixed = {"Ann": 4, "Ben": 4, "Cy": 3, "Di": 3}
    assert (night.screen, night.game["round"], night.after_a_power_cut().scores) == (
        "ready",
        3,
        fixed,
    )
    assert night.press(BACK).choose("Yes").scores == {"Ann": 1, "Ben": 5, "Cy": 0, "Di": 3}


def test_a_fix_at_the_result_can_change_the_winner(night):
    night.play_round(["Ben"], 1, ["Ben"]).dial(1).choose("Finish now", "Yes")
    night.press(OK).choose("Fix a round", "1. Ann", "Ben", "Di", "Gold", "Di", "Save")
    assert (night.screen, night.game["winners"]) == ("result", ["Di"])


@pytest.mark.parametrize(
    "fix",
    [
        Fix(2, 1, (), {}),
        Fix(0, 1, (), {}),
        Fix(1, 1, ("Ann",), {}),
        Fix(1, 1, (), {"gold": "Ben", "silver": "Ben"}),
    ],
)
def test_impossible_fixes_are_illegal(night, fix):
    with pytest.raises(Illegal):
        night.play_round().table.game.play(fix)


@pytest.mark.parametrize(
    ("gap", "said"),
    [(0.0004, "Di 0.4 ms ahead"), (0.249, "Di 249 ms ahead"), (0.251, "☐ Di")],
)
def test_a_photo_finish_says_who_was_ahead_and_by_how_much(night, gap, said):
    night.flip().box.contact(Button(4), True)
    night.wait(gap).tap(Button(2)).box.contact(Button(4), False)
    assert night.let_sand_run_out().daemon.frame.page.rows[-1].text == said


def test_in_a_fix_a_players_own_button_points_at_them_for_a_marker(night):
    night.play_round(locks=["Ben"], correct=["Ben", "Di"])
    night.dial(1).choose("Fix a round", "1. Ann", "Gold")
    assert "▶ Ben" in night.text
    night.press("Di", "ok").choose("Save")
    assert night.scores == {"Ann": 2, "Ben": 1, "Cy": 0, "Di": 3}


def test_in_a_fix_giving_the_holder_of_gold_silver_swaps_the_two(night):
    night.play_round(["Ben", "Cy"]).dial(1).choose("Fix a round", "1. Ann", "Silver", "Ben", "Save")
    assert night.tv["view"]["played"][0]["holders"] == {"gold": "Cy", "silver": "Ben"}


def test_the_host_cannot_name_one_player_for_both_markers(night):
    host = night.play_round(["Ben", "Cy"]).host()
    both = {"gold": "Ben", "silver": "Ben"}
    assert "named twice" in host.amend(move="fix", round=1, value=1, correct=[], holders=both)
    assert night.tv["view"]["played"][0]["holders"] == {"gold": "Ben", "silver": "Cy"}
