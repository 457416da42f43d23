"""Phones are buttons, as fair as wires."""

import pytest

from companion.remote import wire
from companion.testing import Night
from tests.networks import NETWORKS, duel, table_for_duels
from tests.rig import BACK, FOUR, OK

PARTY = {"table": {"phone_buttons": True}}


@pytest.fixture
def night(tmp_path):
    """The sand runs, and everybody has a phone."""
    night = Night(tmp_path).start("balloon", settings=PARTY)
    for name in FOUR:
        night.phone(name)
    yield night.flip().wait(2)
    night.store.close()


def locked(night):
    return night.status["locked"]


def photo_finish(night):
    return night.tv["view"]["close"]["gold"]["verdict"]


def touch(night, name, ago=0.0):
    night.phone(name).handset.touch(night.now - ago, True, True)
    return night.wait(0)


def test_the_earlier_finger_wins_although_its_message_comes_later(night):
    night.phone("Ben").handset.delay = 0.4
    touch(touch(night, "Ben").wait(0.05), "Cy").wait(1)
    assert (locked(night), photo_finish(night)) == (["Ben", "Cy"], "ahead")
    assert night.tv["view"]["close"]["gold"]["gap"] == pytest.approx(0.05, abs=0.005)


@pytest.mark.parametrize(("head_start", "order"), [(0.015, "Ben Cy"), (0.025, "Cy Ben")])
def test_a_phone_is_credited_20_ms_against_a_wire(night, head_start, order):
    night.box.contact(night.button("Cy"), True)
    touch(night.wait(head_start), "Ben").wait(1)
    assert (locked(night), photo_finish(night)) == (order.split(), "unsure")


@pytest.mark.parametrize(("gap", "ms"), [(0.0088, "8.8"), (0.028, "28")])
def test_the_oled_says_when_a_gap_is_too_close_to_be_sure(night, gap, ms):
    touch(touch(night, "Ben").wait(gap), "Cy")
    assert f"{ms} ms: too close to be sure" in night.wait(90).press(OK).text


def test_the_marker_follows_as_soon_as_the_rivals_have_answered(night):
    assert locked(touch(night, "Ben").wait(0.015)) == []
    assert locked(night.wait(0.01)) == ["Ben"]


def test_a_silent_phone_costs_one_second_once_and_counts_again_when_it_answers(night):
    night.phone("Di").handset.asleep = True
    assert locked(touch(night, "Ben").wait(0.9)) == []
    assert locked(night.wait(0.1)) == ["Ben"]
    assert locked(touch(night, "Cy").wait(0.01)) == ["Ben", "Cy"]
    night.press(BACK, BACK).phone("Di").handset.asleep = False
    night.wait(1).phone("Di").handset.delay = 0.1
    assert locked(touch(night, "Ben").wait(0.1)) == []


@pytest.mark.parametrize("who", ["the explainer", "one who is in", "one who left long ago"])
def test_nobody_waits_for_a_phone_that_cannot_press(night, who):
    silent = {"the explainer": "Ann"}.get(who, "Di")
    if who == "one who is in":
        night.phone("Di").press()
    night.phone(silent).handset.asleep = True
    night.wait(4 if who == "one who left long ago" else 0)
    assert "Ben" in locked(touch(night, "Ben").wait(0.03))


def test_ok_never_waits_and_takes_the_press_before_it_along(night):
    night.phone("Di").handset.asleep = True
    touch(night, "Ben").wait(0.1).tap(OK, hold=0.01, then=0)
    assert (night.screen, locked(night)) == ("paused", ["Ben"])


def test_a_pause_from_a_phone_does_not_cut_a_race_short(night):
    night.phone("Ben").handset.delay = 0.3
    touch(touch(night, "Ben").wait(0.05), "Cy")
    mark = night.phone("Cy").view["menu"][0]["mark"]
    night.daemon.submit(wire.Order(0, night.phone("Cy").key, wire.Tap(mark)))
    assert (night.wait(1).screen, locked(night)) == ("paused", ["Ben", "Cy"])


def test_ticks_never_wait(night):
    night.let_sand_run_out().wait(1).phone("Di").handset.asleep = True
    night.phone("Ben").press(hold=0)
    assert night.tv["view"]["right"] == ["Ben"]


def test_a_press_that_comes_after_the_verdict_takes_the_next_marker_and_says_so(night):
    night.phone("Ben").handset.delay = 1.3
    touch(touch(night, "Ben").wait(0.1), "Cy").wait(2)
    assert (locked(night), photo_finish(night)) == (["Cy", "Ben"], "late")
    assert "Ben: Wi-Fi late" in night.wait(90).press(OK).text


def test_a_press_just_before_the_end_of_the_sand_counts(night):
    night.wait(night.status["seconds_left"] - 0.05).phone("Ben").handset.delay = 0.4
    assert (touch(night, "Ben").wait(1).screen, locked(night)) == ("last_chance", ["Ben"])


def test_a_lock_in_that_comes_after_the_round_is_no_tick(night):
    night.phone("Ben").handset.delay = 5
    touch(night, "Ben").press(OK).choose("End round").press(OK).wait(6)
    assert (night.screen, night.tv["view"]["right"]) == ("answers", [])


def test_a_press_from_before_the_flip_takes_no_marker(night):
    night.press(BACK).wait(1).phone("Ben").handset.delay = 0.5
    night.phone("Ben").press()
    assert locked(night.flip().wait(2)) == []


@pytest.mark.parametrize("slept", [0.5, 30, 4000, -0.1, -1e6])
def test_a_clock_that_has_slept_or_jumped_gains_nothing(night, slept):
    night.phone("Ben").handset.ahead -= slept
    assert locked(touch(touch(night, "Cy").wait(0.05), "Ben").wait(1)) == ["Cy", "Ben"]


@pytest.mark.parametrize("slept", [0.06, 0.1, 0.3])
@pytest.mark.parametrize("after", [0.0, 0.1, 0.2, 0.3])
def test_nor_does_a_short_sleep_that_the_page_or_a_beat_has_shown(night, slept, after):
    ben = night.wait(after).phone("Ben").handset
    ben.ahead -= slept
    ben.delay = 0.2  # so that it has seen no beat since Cy's press
    touch(night, "Cy").wait(0.05)
    ben.send(wire.Touch(ben.stamp(night.now), 1, True))  # in a new epoch
    assert locked(night.wait(2)) == ["Cy", "Ben"]
    night.press(BACK, BACK).phone("Di").handset.ahead -= slept
    assert locked(touch(touch(night.wait(0.5), "Cy").wait(0.05), "Di").wait(2)) == ["Cy", "Di"]


def test_a_claim_from_before_a_beat_that_the_phone_has_answered_gains_nothing(night):
    night.phone("Di").handset.delay = 0.3  # so that the verdict is still open
    touch(touch(night, "Cy").wait(0.1), "Ben", ago=0.15).wait(1)
    assert locked(night) == ["Cy", "Ben"]


def test_a_bug_in_a_screens_racing_seats_costs_no_press(night, monkeypatch, caplog):
    monkeypatch.setattr(type(night.table.screen), "racing_seats", lambda screen, table: [99])
    assert locked(night.press("Cy")) == ["Cy"]
    assert "a bug in racing_seats" in caplog.text


def test_a_tap_whose_end_is_delayed_is_no_hold(tmp_path):
    night = Night(tmp_path).start("race", settings=PARTY)
    phones = [night.phone(name) for name in FOUR]
    handset = phones[1].handset
    handset.touch(night.wait(1).now, True)
    handset.delay = 0.8
    handset.touch(night.wait(0.05).now, False)
    assert "card" not in {night.wait(0.05).screen for _ in range(40)}
    handset.delay = 0
    handset.touch(night.wait(2).now, True)
    assert night.wait(1).screen == "card"


def test_a_phone_is_its_seats_button_on_a_box_that_has_none(tmp_path):
    night = Night(tmp_path).start("balloon", settings=PARTY | {"pins": {"seats": False}})
    assert not night.table.has_a_button("Ben")
    night.phone("Ben")
    assert night.table.has_a_button("Ben")


def test_with_the_setting_off_a_phone_is_no_button_and_holds_nothing_up(tmp_path):
    night = Night(tmp_path).start("balloon")
    night.phone("Ben").handset.asleep = True
    night.flip().phone("Ben").press()
    assert (locked(night.tap(night.button("Cy"), 0.003, 0)), night.phone("Ben").menu) == (
        ["Cy"],
        [],
    )


@pytest.mark.parametrize("network", NETWORKS)
@pytest.mark.parametrize("wire", [False, True])
def test_seeded_duels_across_a_model_of_wifi(tmp_path, network, wire):
    """The benchmark `wifi` plays a thousand at each gap."""
    table, keys = table_for_duels(tmp_path)
    duels = [duel(table, keys, NETWORKS[network], 0.02, seed, wire) for seed in range(40)]
    assert not any(each.wrong for each in duels)
    assert network == "quiet" or any(each.wrong_by_arrival for each in duels)
