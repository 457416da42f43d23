"""Each fault strikes in the same game, whose result must be what it is without the fault."""

import sqlite3

import pytest

from companion.games.balloon.screens.running import Running
from companion.storage import database
from companion.testing import Night
from hardware.errors import HardwareError
from hardware.inputs import Button
from hardware.parts import Glow
from tests.rig import BACK, GOLD, OK, balloon


def play_on(night):
    """From the first round, with the sand running, to the result."""
    night.press("Ben", "Di").let_sand_run_out().score(2, ["Ben", "Cy", "Di"])
    night.play_round(value=1, correct=["Cy"]).play_round().play_round(value=2)
    night.press(BACK, BACK).score(2, [])
    assert night.screen == "result"
    return night.scores


LOSSY = {"pins": {"backend": "lgpio"}}
RESULT = {"Ann": 6, "Ben": 4, "Cy": 2, "Di": 2}


def faults(night):
    return night.status["faults"]


def warns(night, text):
    return any(text in night.wait(1).text for _ in range(4))


def test_the_game_with_no_fault(night):
    assert (play_on(night.flip()), faults(night)) == (RESULT, [])


def test_without_the_oled(night):
    night.flip().box.oled.plug(False)
    assert (play_on(night), faults(night)) == (RESULT, ["display"])
    night.box.oled.plug(True)
    assert (faults(night.wait(1.1)), night.box.oled.glow) == ([], Glow.BRIGHT)


def test_a_dropout_of_the_oled_that_nobody_saw(night):
    night.press(BACK).wait(0.01).box.oled.plug(True)
    assert night.box.oled.picture is None
    assert night.wait(1.1).box.oled.picture is not None


def test_without_the_ring(night):
    night.flip().box.leds.plugged = False
    assert warns(night, "ring is not working")
    assert (play_on(night), faults(night)) == (RESULT, ["ring"])
    night.wait(10).box.leds.plugged = True
    assert faults(night.wait(0.6)) == []


@pytest.mark.parametrize("button", [Button(1), Button(8)])
def test_a_button_that_sticks(night, button):
    night.flip().box.contact(button, True)
    assert warns(night.wait(20), f"Check button: Seat {button.seat}")
    assert (play_on(night), faults(night)) == (RESULT, ["buttons"])
    night.box.contact(button, False)
    assert faults(night.wait(0.15)) == []


@pytest.mark.parametrize("closing", [True, False])
def test_a_button_that_loses_an_edge(night, closing):
    night.start("balloon", settings=LOSSY)
    night.flip().box.contact(Button(2), True, lose_edge=closing)
    night.wait(0.08).box.contact(Button(2), False, lose_edge=not closing)
    assert (night.wait(0.2).status["locked"], faults(night)) == (["Ben"], ["buttons"])
    assert (play_on(night), faults(night)) == (RESULT, [])


@pytest.mark.parametrize("refusal", ["max_page_count = 1", "query_only = ON"])
def test_a_disk_that_is_full_or_read_only(night, monkeypatch, refusal):
    """SQLite itself refuses, with the errors that such a disk gives."""
    connect = database.connect

    def failing(path, mode, *patience):
        connection = connect(path, mode, *patience)
        if mode != "ro":
            connection.execute("CREATE TEMP TABLE filler (x)")
            connection.execute(
                "CREATE TEMP TRIGGER fill BEFORE INSERT ON games "
                "BEGIN INSERT INTO filler VALUES (zeroblob(100000)); END"
            )
            connection.execute(f"PRAGMA {'temp.' * ('page' in refusal)}{refusal}")
        return connection

    night.store.close()
    with monkeypatch.context() as patch:
        patch.setattr(database, "connect", failing)
        assert warns(night.flip(), "not saving")
        assert (play_on(night), faults(night)) == (RESULT, ["storage"])
        night.press(OK).choose("Rematch").flip()
        assert [match.moves for match in night.stored] == [()]
    assert faults(night.wait(1.3)) == []
    assert [match.state.scores for match in night.stored] == [dict.fromkeys(RESULT, 0), RESULT]
    assert not list(night.folder.glob("damaged*"))


def test_a_state_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "in the way").touch()
    night = Night(tmp_path / "in the way" / "state", wish=balloon())
    assert (play_on(night.flip()), faults(night)) == (RESULT, ["storage"])
    (tmp_path / "in the way").unlink()
    assert night.wait(1.3).after_a_power_cut().scores == RESULT


def test_a_disk_that_hangs(night):
    night.disk.slow = True
    assert (play_on(night.flip()), faults(night)) == (RESULT, ["storage"])
    night.disk.slow = False
    night.disk.finish()
    assert night.wait(0.1).after_a_power_cut().scores == RESULT


def test_a_slow_reading_of_history_is_no_disk_fault(tmp_path):
    night = Night(tmp_path)
    night.disk.slow = True
    assert faults(night.choose("History").wait(20)) == []


def test_a_database_that_is_deleted_in_mid_game(night):
    night.flip()
    for path in night.folder.glob("games.*"):
        path.unlink()
    assert play_on(night) == night.after_a_power_cut().scores == RESULT


def test_a_database_that_is_damaged_in_mid_game(night):
    night.flip().store.close()
    with sqlite3.connect(night.store.path) as other:
        other.execute("DROP TABLE moves")
    other.close()
    assert faults(night.wait(1.1)) == ["database"]
    assert play_on(night) == night.after_a_power_cut().scores == RESULT


@pytest.mark.parametrize("place", [(Running, "press"), (Running, "due"), (Running, "lamps")])
def test_a_bug_in_a_screen(night, monkeypatch, caplog, place):
    night.flip().wait(10).bugs_expected = True
    working = getattr(*place)
    with monkeypatch.context() as patch:
        patch.setattr(*place, lambda it, *a: 1 / 0 if type(it) is Running else working(it, *a))
        night.press("Ann")
    assert (night.screen, "Your game is safe" in night.text.replace("\n", " ")) == ("error", True)
    assert "ZeroDivisionError" in caplog.text
    assert round(night.press(OK).status["seconds_left"]) == 80
    assert play_on(night.choose("Resume")) == RESULT


@pytest.mark.parametrize(
    "place",
    ["companion.games.balloon.screens.entry.read_checkpoint", "companion.widgets.lights.paused"],
)
def test_a_bug_in_the_screen_that_comes_back_does_not_stop_the_start(night, monkeypatch, place):
    night.flip().bugs_expected = True
    with monkeypatch.context() as patch:
        patch.setattr(place, lambda *_: 1 / 0)
        night = night.power_cut().wait(0.1)
        assert night.screen == "error"
        assert night.press(BACK).screen == "home"
    assert play_on(night.choose("Continue", "Resume")) == RESULT


def test_idle_the_oled_dims_and_blanks_and_the_waking_press_does_nothing_else(night):
    glows = [night.wait(seconds).box.oled.glow for seconds in (119, 2, 478, 2)]
    assert glows == [Glow.BRIGHT, Glow.DIM, Glow.DIM, Glow.OFF]
    assert (night.press(OK).screen, night.box.oled.glow) == ("ready", Glow.BRIGHT)
    assert night.flip().press(OK).wait(700).box.oled.glow is Glow.OFF
    assert play_on(night.press(OK).choose("Resume")) == RESULT


@pytest.mark.parametrize("screen", ["paused", "last_chance", "holder", "answers", "value"])
def test_oled_and_ring_rest_on_every_screen_of_a_round_where_no_sand_runs(night, screen):
    night.flip().press(GOLD, OK).point_at("End round")
    while night.screen != screen:
        night.press("Ben", OK) if night.screen == "holder" else night.press(OK)
    bright = night.box.leds.brightness
    assert (night.wait(121).box.oled.glow, night.box.leds.brightness < bright) == (Glow.DIM, True)
    assert (night.wait(480).box.oled.glow, set(night.ring)) == (Glow.OFF, {(0, 0, 0)})
    assert (night.press(OK).screen, night.box.leds.brightness) == (screen, bright)


def test_nothing_rests_while_sand_runs_but_a_paused_hourglass_does(tmp_path):
    night = Night(tmp_path, {"hourglass": {"seconds": 900}, "ring": {"leds": 12}})
    assert night.choose("Hourglass").press(OK).wait(700).box.oled.glow is Glow.BRIGHT
    assert night.press(OK).wait(700).box.oled.glow is Glow.OFF


@pytest.mark.parametrize("idle", [3, 700])
def test_a_glitch_on_the_ring_is_gone_within_a_second(night, idle):
    shown = night.wait(idle).ring
    night.box.leds.colours = [(255, 255, 255)] * 60
    assert night.wait(1.01).ring == shown


@pytest.mark.parametrize("part", ["buzzer", "lamps", "controls", "ring", "_factory"])
def test_a_part_that_fails_to_close_costs_neither_the_last_save_nor_the_others(night, caplog, part):
    left = night.flip().wait(12.34).status["seconds_left"]
    getattr(night.box, part).close = lambda: 1 / 0
    leds, lamps = night.box.leds, (night.box._pin(25), night.box._pin(12))
    assert night.restart().status["seconds_left"] == left
    assert "did not close cleanly" in caplog.text
    assert (set(leds.colours), any(lamp.state for lamp in lamps)) == ({(0, 0, 0)}, False)


def test_edges_that_stop_arriving_count_as_a_dead_input_thread(night):
    night.start("balloon", settings=LOSSY)
    for press in range(3):
        assert night.box.controls.alive, press
        for closed in (True, False):
            night.box.contact(GOLD, closed, lose_edge=True)
            night.wait(0.4)
    assert not night.box.controls.alive
    assert night.press(GOLD).box.controls.alive


def test_power_off_asks_first_and_keeps_the_game(night):
    night.flip().press("Ben", OK).choose("Power off", "No")
    assert night.box.powered
    assert not night.choose("Power off", "Yes").box.powered
    assert play_on(night.restart().choose("Resume")) == RESULT


def test_a_refused_power_off_is_shown(night):
    def refuse():
        raise HardwareError("no")

    night.box.power_off = refuse
    assert "Still on" in night.dial(1).choose("Power off", "Yes").text
    assert night.press(OK, BACK).screen == "ready"
