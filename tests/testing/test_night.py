import pytest

from companion.errors import Mistake
from companion.games.balloon.screens.ready import Ready
from companion.games.balloon.screens.ready_menu import ReadyMenu
from companion.storage.game_store import GameStore
from companion.table.page import Page
from companion.typesetting.picture import draw


def test_buttons_go_by_player_seat_or_name(night):
    assert night.press("OK", "Cy", 2, "back").status["locked"] == ["Cy"]
    assert night.lamps == (False, True)
    with pytest.raises(ValueError, match=r"no button 'Bob'.*'Ben'"):
        night.press("Bob")


def test_a_hold_is_held(night):
    assert night.flip().press("Ben", "Cy").hold("gold", 1.1).screen == "last_chance"


def test_the_picture_is_the_oleds(night):
    assert night.picture.size == (128, 64)
    assert night.picture.tobytes() == draw(night.daemon.frame.page).tobytes()


def test_a_power_cut_loses_what_a_slow_disk_has_not_written(night):
    night.flip().disk.slow = True
    night.press("Ben").power_cut()
    assert (night.screen, night.status["locked"]) == ("paused", [])


def test_an_unknown_game_or_step_is_named(night):
    with pytest.raises(Mistake, match="unknown game 'chess'; install it, or use balloon"):
        night.start("chess")
    with pytest.raises(AttributeError, match="'flop'"):
        night.flop()
    with pytest.raises(AssertionError, match="expected the answers screen, but this is ready"):
        night.score(1)


def test_a_page_that_does_not_fit_fails_the_test(night, monkeypatch):
    monkeypatch.setattr(Ready, "page", lambda *_: Page(hint="far too long " * 5))
    with pytest.raises(AssertionError, match="does not fit"):
        night.press("gold")


def test_random_presses_find_a_dead_end(night, monkeypatch):
    for way_out in ("ok", "back"):
        monkeypatch.setattr(ReadyMenu, way_out, lambda self, table: table)
    with pytest.raises(AssertionError, match="no way home"):
        night.dial(1).press_at_random()


def test_random_presses_find_a_move_that_is_not_saved(night, monkeypatch):
    monkeypatch.setattr(GameStore, "save", lambda *_: None)
    with pytest.raises(AssertionError, match="but its disk gives"):
        night.play_round(correct=["Ben"]).press_at_random()
