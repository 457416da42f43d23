import pytest

from tests.rig import BACK, GOLD, OK, balloon
from tests.storage.evenings import rewrite


def test_a_score_is_not_shown_before_it_is_on_the_disk(night):
    night.flip().press("Ben", "Cy", "Di", "Ben", OK)
    night.disk.slow = True
    night.press(GOLD).wait(0.3)
    assert (night.screen, night.scores["Ben"], "Saving…" in night.text) == ("value", 0, True)
    night.disk.finish()
    assert (night.wait(0).screen, night.scores["Ben"]) == ("ready", 3)
    assert night.after_a_power_cut().scores["Ben"] == 3


def test_back_while_a_score_is_being_saved_takes_it_back(night):
    night.flip().press("Ben", "Cy", "Di", "Ben", OK)
    night.disk.slow = True
    night.press(GOLD, BACK)
    night.disk.slow = False
    night.disk.finish()
    assert (night.wait(1).screen, night.after_a_power_cut().scores["Ben"]) == ("value", 0)


def test_nothing_but_a_score_waits_for_the_disk(night):
    night.disk.slow = True
    assert night.flip().press("Ben").box.lit == (False, True)


@pytest.mark.parametrize("seconds", [0.2, 33.3, 88.9])
def test_a_running_round_comes_back_paused_with_its_sand_and_markers(night, seconds):
    left = night.flip().press("Cy").wait(seconds).status["seconds_left"]
    status = night.after_a_power_cut().status
    assert (status["screen"], status["locked"]) == ("paused", ["Cy"])
    assert status["seconds_left"] == pytest.approx(left, abs=1)


def test_a_clean_stop_keeps_the_sand_exactly(night):
    left = night.flip().wait(12.34).status["seconds_left"]
    assert night.restart().status["seconds_left"] == left


def test_flags_resume_the_same_game_and_put_a_different_one_in_front(night):
    night.play_round(["Ben"], 1, ["Ben"])
    for wish in (None, balloon(), balloon(mode="competitive", seconds=90)):
        night = night.power_cut(wish)
        assert night.scores["Ben"] == 3
    night = night.power_cut(balloon(seconds=30))
    assert night.scores["Ben"] == 0
    assert [(m.setup.seconds, len(m.moves)) for m in night.stored] == [(30, 0), (90, 4)]


def test_a_slip_in_the_flags_loses_no_game(night):
    night = night.play_round(["Ben"], 1, ["Ben"]).power_cut(balloon(["Ann", "Ben", "Cy", "Dy"]))
    night = night.flip().power_cut(balloon())
    assert night.scores["Ben"] == night.after_a_power_cut().scores["Ben"] == 3


def test_a_result_survives_a_power_cut_but_not_a_goodbye(night):
    night = night.dial(1).choose("Finish now", "Yes").power_cut(balloon())
    assert night.screen == "result"
    assert night.restart(balloon()).screen == "ready"


def test_a_game_that_was_quit_is_offered_at_home(night):
    night = night.flip().wait(10).press(OK).choose("Quit", "Yes").power_cut()
    assert night.screen == "home"
    assert round(night.choose("Continue").status["seconds_left"]) == 80


def test_a_checkpoint_that_makes_no_sense_leaves_the_moves_to_decide(night):
    night.flip().press("Ben", "Cy", "Di").store.close()
    rewrite(night.folder, """UPDATE games SET checkpoint = '{"screen": 5, "sheet": []}'""")
    assert night.after_a_power_cut().screen == "answers"


def test_the_log_flushes_every_commit(night):
    pragmas = ("journal_mode", "synchronous")
    values = [night.store._connection.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas]
    assert values == [b"wal", 2]
