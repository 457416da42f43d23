import pytest

from companion.testing import Night
from hardware.inputs import Button
from tests.rig import BACK, EIGHT, GOLD, OK, SILVER, balloon


def test_four_friends_play_a_whole_game_from_the_home_screen(tmp_path):
    night = Night(tmp_path).press(OK)
    assert night.screen == "join"
    night.press(Button(7), Button(2), Button(3)).wait(1).press(Button(3), OK)
    assert night.screen == "join"  # two are too few
    night.press(Button(4), Button(5), OK)
    a, b, c, d = "Player 2", "Player 4", "Player 5", "Player 7"
    night.play_round([b, c], 2, [b, d]).play_round([a, c, d], 1, [a, c, d])
    night.flip().let_sand_run_out().score(2).play_round([c], 2, [a, b, c])
    assert night.screen == "result"
    assert night.scores == {a: 8, b: 7, c: 5, d: 8}
    assert night.game["winners"] == [a, d]
    night.press(OK).choose("Rematch")
    assert (night.screen, night.game["round"], set(night.scores.values())) == ("ready", 1, {0})


def test_the_dial_ok_and_the_middle_buttons_are_enough(tmp_path):
    night = Night(tmp_path).press(OK).dial(2).press(OK).flip()
    night.press(SILVER).wait(1).press(SILVER).let_sand_run_out()
    assert (night.screen, night.status["locked"]) == ("holder", [None, None])
    night.choose("Player 4")
    assert "Player 4" not in night.text
    night.choose("Player 2").press(GOLD, SILVER, GOLD, OK).dial(1).press(OK)
    assert night.scores == {"Player 1": 4, "Player 2": 2, "Player 3": 0, "Player 4": 3}


def test_a_coop_game_ends_in_a_verdict(tmp_path):
    night = Night(tmp_path, wish=balloon(mode="coop"))
    assert night.flip().box.lit == (False, False)
    night.press("Ben", "Cy", "Di").score(2, ["Ben", "Cy", "Di"])
    for right in (["Ann", "Cy"], ["Ann"], []):
        night.play_round(value=2, correct=right)
    assert night.game["team"] == {"points": 12, "tier": 3}
    assert "Up in the sky!" in night.text


def test_the_settings_replace_the_coop_tiers(tmp_path):
    settings = {"balloon": {"tiers": {"4": [1, 2, 3, 4]}}}
    night = Night(tmp_path, settings, balloon(mode="coop")).play_round(correct=["Ben", "Cy"])
    assert night.game["team"] == {"points": 2, "tier": 3}


def test_eight_long_names_fit_through_a_whole_game(tmp_path):
    night = Night(tmp_path, wish=balloon(EIGHT, seconds=120))
    for explainer in EIGHT:
        others = [name for name in EIGHT if name != explainer]
        night.wait(7).play_round(others[:3], 2, others)
    assert night.wait(7).scores[EIGHT[0]] == 27
    shown = "\n".join(page.text for page in night.pages)
    assert "Björn-Émile explains" in shown
    assert "Anna-Magdal…" in shown


def test_lamps_are_lit_exactly_while_their_marker_is_free(night):
    assert night.box.lit == (False, False)
    lit = [night.flip().box.lit]
    lit += [night.press(what).box.lit for what in ("Ann", "Cy", "Cy", "Ben", BACK, OK, OK)]
    both, silver, none = (True, True), (False, True), (False, False)
    assert lit == [both, both, silver, silver, none, silver, none, silver]


def test_three_players_have_only_silver(tmp_path):
    night = Night(tmp_path, wish=balloon(["Ann", "Ben", "Cy"])).flip()
    assert night.box.lit == (False, True)
    assert night.press(GOLD).game["markers"] == {"silver": None}


def test_only_the_same_middle_buttons_repeat_is_ignored(night):
    assert night.flip().press(GOLD, GOLD).status["locked"] == [None]
    assert night.press(SILVER).status["locked"] == [None, None]


def test_holding_a_middle_button_ends_the_round_only_once_no_marker_is_left(night):
    night.flip().press(GOLD).tap(SILVER, hold=1.5)
    assert night.tap(GOLD, hold=0.9).wait(1).screen == "running"
    assert night.tap(GOLD, hold=1.1).screen == "last_chance"


def test_an_empty_seat_and_a_pause_take_no_marker(night):
    night.flip().press(Button(8), OK, "Ben", GOLD)
    assert night.status["locked"] == []


def test_a_pause_keeps_the_sand(night):
    left = night.flip().wait(30).press(OK).status["seconds_left"]
    assert left == pytest.approx(59.89, abs=0.001)
    night.wait(500).press(OK).wait(left - 0.11)
    assert night.screen == "running"
    assert night.wait(0.02).screen == "last_chance"


@pytest.mark.parametrize(("before_the_end", "locked"), [(0.0005, ["Ben"]), (-0.0005, [])])
def test_a_press_counts_by_when_it_happened(night, before_the_end, locked):
    night.flip().wait(night.table.screen.glass.ends - night.now - before_the_end)
    for closed in (True, False) * 3:  # it is still bouncing well after the sand is out
        night.box.contact(Button(2), closed)
        night.wait(0.0018)
    assert night.tap(Button(2)).status["locked"] == locked
    assert night.screen == "last_chance"


def test_the_explainers_button_flips_after_two_seconds(night):
    assert night.press("Ann").screen == "ready"
    assert night.wait(2).press("Ben").screen == "ready"
    assert night.press("Ann").screen == "running"


def test_mashing_through_the_end_of_a_round_changes_nothing(night):
    night.flip().press("Ben", "Cy", "Di")
    for _ in range(2):
        night.tap(Button(4)).tap(OK).tap(GOLD).tap(Button(2))
    assert (night.screen, "✓" in night.text) == ("answers", False)
    assert night.press(OK).tap(OK).tap(GOLD).screen == "value"
    assert night.press(OK).tap(OK).screen == "ready"


def test_the_explainers_button_and_the_dial_change_the_value(night):
    night.flip().press("Ben", "Cy", "Di").press("Di", OK, "Ann", "Ben", OK)
    assert night.scores["Ann"] == 2


def test_the_dial_ticks_answers(night):
    night.flip().let_sand_run_out().dial(2).press(OK).dial(2).press(OK, OK)
    assert night.scores == {"Ann": 1, "Ben": 0, "Cy": 1, "Di": 0}


def test_back_retraces_a_round_with_its_entries_and_gives_back_no_sand(night):
    night.flip().press(GOLD).let_sand_run_out().choose("Cy").score(2, ["Cy"])
    assert "▶ 2 points" in night.press(BACK).text
    assert night.scores["Cy"] == 0
    assert "✓ Cy Gold" in night.press(BACK).text
    assert "▶ Cy" in night.press(BACK).text
    assert [night.press(BACK).screen for _ in range(3)] == ["last_chance", "paused", "paused"]
    assert night.status["seconds_left"] == 0
    night.press(OK, OK).choose("Di").press(OK, OK)
    assert night.scores == {"Ann": 2, "Ben": 0, "Cy": 1, "Di": 0}


def test_a_slip_that_ended_the_round_can_be_taken_back(night):
    night.flip().wait(10).press("Ben", "Cy", "Di").wait(20).press(BACK)
    assert (night.screen, round(night.status["seconds_left"])) == ("paused", 80)
    night.choose("Take back", "Ben", "Resume")
    assert (night.screen, night.game["markers"]) == ("running", {"gold": "Cy", "silver": "Di"})


def test_void_skip_finish_and_quit_all_ask_first(night):
    night.flip().press("Ben", OK).choose("Void round", "No")
    assert night.status["locked"] == ["Ben"]
    night.choose("Void round", "Yes")
    assert (night.screen, night.game["explainer"], night.status["locked"]) == ("ready", "Ann", [])
    assert night.dial(1).choose("Skip explainer", "Yes").game["explainer"] == "Ben"
    assert night.dial(1).choose("Finish now", "Yes").screen == "result"
    assert night.press(BACK).dial(1).choose("Quit", "Yes").game is None
    assert night.choose("Continue").game["explainer"] == "Ben"
    assert night.press(BACK).game["explainer"] == "Ann"
    assert night.press(BACK).status["locked"] == ["Ben"]


def test_back_before_the_first_flip_leads_to_who_plays(night):
    assert night.press(BACK).screen == "join"
    assert len(night.press(Button(6), OK).scores) == 5


def test_a_double_press_on_who_plays_does_not_flip(night):
    night.start().dial(1).choose("Quit", "Yes", "It's a Balloon").wait(0.2)
    assert night.screen == "join"
    assert night.press(OK).wait(0.2).tap(OK).screen == "ready"
    assert night.wait(0.5).tap(OK).screen == "running"
