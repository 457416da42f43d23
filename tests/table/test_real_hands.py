"""People who press together, twice, by accident, or too soon."""

import json

import pytest

from companion.table.messages import Cue
from companion.table.opening import Wish
from companion.testing import Night
from companion.widgets.tunes import TUNES
from hardware.inputs import Button
from tests.rig import BACK, EIGHT, FOUR, GOLD, OK, SILVER, balloon, race

WORDS = {"balloon": {"words": True}}
SIX = (*FOUR, "Ed", "Flo")


def ticked(night):
    return night.table.screen.sheet.right


def heard(night, cue):
    tones, night.tones = night.wait(0.5).tones, []
    return tones[-len(TUNES[cue]) :] == [hertz for hertz, _ in TUNES[cue]]


def ever_shown(night, secret):
    return any(secret.upper() in page.text.upper() for page in night.pages)


@pytest.mark.parametrize("after", [0, 0.3, 2])
@pytest.mark.parametrize("host_too", [False, True])
def test_five_who_cheer_at_the_revealed_word_get_five_ticks(tmp_path, after, host_too):
    night = Night(tmp_path, WORDS, balloon(SIX)).press(OK, OK, OK).flip().let_sand_run_out()
    night.press(OK).wait(after)
    for seat in range(2, 7):
        night.tap(Button(seat), hold=0.03, then=0.01)
        if host_too and seat == 3:  # OK, for "who was right?", must not count as Done
            night.tap(OK, hold=0.03, then=0.01)
    assert (night.screen, ticked(night)) == ("answers", SIX[1:])
    assert night.text.startswith(night.table.screen.sheet.word.upper())


def test_a_tick_that_comes_together_with_done_counts(night):
    night.flip().let_sand_run_out().press("Ben", OK).tap(Button(2)).tap(Button(3))
    assert (night.screen, ticked(night)) == ("answers", ("Ben", "Cy"))


def test_at_nobody_right_a_guesser_can_still_tick_and_silver_scores_nothing(tmp_path):
    night = Night(tmp_path, WORDS, balloon()).press(OK, OK, OK).flip().let_sand_run_out()
    assert "Nobody right?" in night.press(OK, OK, OK, SILVER).wait(5).text
    assert (night.box.lit, night.press("Di", OK).scores["Di"]) == ((False, False), 1)


def test_ticks_count_at_once_after_ok_at_the_revealed_word_and_after_back_to_it(tmp_path):
    night = Night(tmp_path, WORDS, balloon()).press(OK, OK, OK).flip().let_sand_run_out()
    night.press(OK, OK).tap(Button(2)).tap(BACK).tap(Button(3))
    assert ticked(night) == ("Ben", "Cy")


def test_an_ok_that_comes_just_as_the_countdown_ends_does_not_pause(tmp_path):
    night = Night(tmp_path, {"table": {"countdown": True}}, balloon()).press(OK).wait(3)
    assert (night.tap(OK).tap(Button(2)).screen, night.status["locked"]) == ("running", ["Ben"])


def test_a_knock_shows_no_word_on_any_screen(tmp_path):
    night = Night(tmp_path, WORDS, balloon())
    for hold in (0.05, 0.55):
        night.tap(Button(1), hold).wait(1)
    night.press(OK).tap(OK).wait(1).tap(Button(1), 0.05).wait(1)
    words = night.table.screen.hand(night.table).words
    assert not any(ever_shown(night, word) for word in words)
    night.tap(Button(1), 1.5).pages.clear()
    night.tap(Button(1), 0.05).flip().tap(Button(1), 0.05).let_sand_run_out()
    night.press("Ann").wait(2)
    word = night.table.screen.sheet.word
    assert (word in words, ever_shown(night, word)) == (True, False)
    assert ever_shown(night.tap(Button(1), 0.7), word)


def test_words_hide_themselves_but_not_while_the_dial_turns(tmp_path):
    night = Night(tmp_path, WORDS, balloon()).press(OK, OK)
    assert night.wait(14).dial(1).wait(14).screen == "words"
    assert night.wait(1.1).tap(OK).screen == "ready"
    night.press(OK, OK, OK).flip().box.contact(Button(1), True)  # and it sticks
    word = night.table.screen.sheet.word
    assert [word in night.wait(seconds).text for seconds in (1, 8)] == [True, False]


def test_a_card_is_not_shown_by_a_double_press_and_hides_itself(tmp_path):
    night = Night(tmp_path).choose("Great").press(Button(1), Button(2), OK).tap(OK)
    assert "shield" in night.text
    assert "Bring these" in night.press(OK).tap(OK).wait(7).text
    assert "Player 1,\nshield" in night.wait(1.1).text
    night.press(OK, OK, OK, OK).dial(1).choose("Look at my card").tap(OK)
    assert "shield" in night.text
    assert night.press(OK).wait(8).tap(OK).screen == "roll"


def test_a_hold_for_a_card_outlasts_the_computers_move(tmp_path):
    night = Night(tmp_path, wish=race(["Ann", "Ben"], computers={"Ann": "easy"})).press(OK, OK)
    night.wait(0.4).box.contact(Button(2), True)
    assert "Bring these" in night.wait(0.7).text


@pytest.mark.parametrize("pause", [0.15, 0.4, 0.7])
def test_a_quick_repeat_is_no_untick(night, pause):
    night.flip().let_sand_run_out().wait(1)
    for _ in range(4):
        night.tap(Button(2), then=pause)
    assert ticked(night) == ("Ben",)
    assert ticked(night.wait(1).tap(Button(2))) == ()


def test_the_host_and_a_guesser_ticking_together_make_one_tick(night):
    night.flip().let_sand_run_out().press(GOLD, "Ben").dial(2).press(OK, "Cy", OK)
    assert ticked(night) == ("Ben", "Cy")


def test_a_quick_repeat_does_not_reverse_a_join_a_value_or_a_fix(tmp_path):
    night = Night(tmp_path).press(OK, *(Button(seat) for seat in (1, 1, 2, 2, 3, 3)), OK)
    night.flip().let_sand_run_out().press(Button(2), OK, Button(1), Button(1), OK)
    night.dial(1).choose("Fix a round", "1.").press(Button(3), Button(3)).choose("Save")
    assert night.scores == {"Player 1": 4, "Player 2": 1, "Player 3": 1}


def test_every_change_at_answers_is_seen_and_heard(tmp_path):
    night = Night(tmp_path, wish=balloon(EIGHT)).flip().let_sand_run_out().wait(1)
    changes = [
        (Button(8), "✓", EIGHT[7], Cue.RIGHT),
        (SILVER, "✗", EIGHT[1], Cue.WRONG),
        (Button(8), "✗", EIGHT[7], Cue.WRONG),
        *((GOLD, "✓", name, Cue.RIGHT) for name in EIGHT[2:5]),
    ]
    for button, sign, name, cue in changes:
        ring = night.wait(4).ring
        page = night.tap(button).daemon.frame.page
        assert page.hint.startswith(f"{sign} {name[:11]}")
        assert any(name[:11] in cell.text for row in page.rows for cell in row.columns)
        assert (night.ring != ring, heard(night, cue)) == (True, True)
    assert f"⍰ {EIGHT[5]}" in night.wait(1.1).text


@pytest.mark.parametrize("flipper", [OK, "Ann"])
def test_back_undoes_an_accidental_flip(night, flipper):
    night.wait(2).press(flipper).wait(4.5)
    assert "Back: undo" in night.text
    assert (night.press(BACK).screen, heard(night, Cue.UNDO)) == ("ready", True)
    assert night.after_a_power_cut().table.game.moves == ()


def test_back_undoes_a_flip_that_a_double_press_has_paused(night):
    assert [night.tap(button).screen for button in (OK, OK, BACK)] == ["running", "paused", "ready"]


def test_an_undone_flip_keeps_the_word_also_across_a_power_cut(tmp_path):
    night = Night(tmp_path, WORDS, balloon()).press(OK, OK, OK).flip()
    sheet = night.table.screen.sheet
    night = night.press("Ben").power_cut().press(OK, BACK, BACK).flip()
    assert night.table.screen.sheet == sheet


def test_after_five_seconds_back_only_pauses_also_on_the_plain_hourglass(night):
    assert night.flip().wait(5).press(BACK).screen == "paused"
    night.choose("Quit", "Yes", "Hourglass")
    assert night.press(OK).wait(2).press(BACK).screen == "hourglass"
    assert night.press(OK).wait(5).press(BACK).screen == "hourglass_running"


@pytest.mark.parametrize(
    ("wish", "way"),
    [
        (balloon(), ()),
        (balloon(), ("Skip explainer", "Yes")),
        (balloon(mode="coop"), ()),
        (race(computers=dict.fromkeys(FOUR[1:], "easy")), ()),
        (race(computers=dict.fromkeys(FOUR[1:], "easy"), play_on=True), ()),
        (Wish("cardboard", FOUR), ()),
    ],
)
def test_a_game_finished_before_any_round_has_no_winner(tmp_path, companion, wish, way):
    night = Night(tmp_path, wish=wish)
    while night.screen == "deal":
        night.press(OK)
    if way:
        night.dial(1).choose(*way)
    night.choose("Menu") if wish.game == "cardboard" else night.dial(1)
    assert "nobody wins" in night.choose("Finish now").text.replace("\n", " ")
    assert night.choose("Yes").text.startswith("Game over")
    assert (night.game["over"], night.game["winners"], "★" in night.text) == (True, [], False)
    assert json.loads(companion("stats", "--json", "--state-dir", tmp_path)[1])["players"] == []
    assert "no winner" in night.press(OK).choose("Home", "History").text


def on_a_slow_disk(night, *presses):
    """Returns the summary that was shown before the disk was done, and the one after."""
    night.disk.slow = True
    early = night.press(*presses).wait(1).game
    night.disk.slow = False
    night.disk.finish()
    assert night.wait(1).game == night.after_a_power_cut().game
    return early, night.game


def test_undoing_a_fix_is_on_the_disk_before_it_is_shown(night):
    night.play_round(correct=["Ben"]).dial(1).choose("Fix a round", "1.", "Cy", "Save")
    early, late = on_a_slow_disk(night.press(BACK).point_at("Yes"), OK)
    assert (early["scores"]["Cy"], late["scores"]["Cy"]) == (1, 0)


@pytest.mark.parametrize(("backs", "screen"), [(1, "value"), (2, "answers"), (3, "last_chance")])
def test_undoing_a_score_waits_for_the_disk_while_back_goes_on_backward(night, backs, screen):
    early, late = on_a_slow_disk(night.play_round(correct=["Ben"]), *[BACK] * backs)
    assert (early["scores"]["Ben"], late["scores"]["Ben"], night.screen) == (1, 0, screen)


def test_undoing_the_finish_of_a_race_is_on_the_disk_before_it_is_shown(tmp_path):
    night = Night(tmp_path, wish=race(FOUR[:2])).press(*[OK] * 7).dial(1)
    night.choose("Finish now", "Yes").press(BACK).point_at("Yes")
    assert [game["over"] for game in on_a_slow_disk(night, OK)] == [True, False]
