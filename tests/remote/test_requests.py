import pytest

from companion.table.edits import edited_memory
from companion.table.memory import Memory, Person
from companion.table.messages import MergeMemory
from companion.table.seats import sitter_at
from companion.table.web import HOST
from tests.rig import EIGHT


def phones(night):
    """The key of the phone at each seat that has one."""
    keys = {seat: sitter_at(night.table, seat).phone for seat in range(1, 9)}
    return {seat: key for seat, key in keys.items() if key}


def asks(night, seat):
    """Returns a new browser that has just asked for this seat, or to be the host."""
    browser = night.browser(host=seat == HOST)
    assert browser.send("ask", seat=seat) is None
    return browser


def test_a_seats_own_button_lets_its_phone_in_and_does_nothing_else(night):
    phone = asks(night, 1)
    night.wait(3)
    assert (night.screen, "Ann: yours?\nIt will see your secrets." in night.text) == (
        "request",
        True,
    )
    night.tap(night.button(1)).tap(night.button(1))  # the explainer's button would flip
    assert (night.screen, phones(night)) == ("ready", {1: phone.key})


def test_another_seats_button_lets_nobody_in(night):
    asks(night, 2)
    night.press(3, "gold")
    assert (night.screen, phones(night)) == ("request", {})


def test_an_ok_that_was_already_on_its_way_lets_nobody_in(night):
    asks(night, HOST)
    night.press("ok")
    assert (night.screen, night.table.memory.hosts) == ("request", ())


def test_a_double_ok_lets_in_only_the_request_that_was_shown(night):
    phone = asks(night, 2)
    asks(night, HOST)
    night.wait(1).tap(night.button("ok")).tap(night.button("ok"))
    assert (phones(night), night.table.memory.hosts) == ({2: phone.key}, ())


def test_eight_phones_can_ask_at_once_and_be_let_in_in_any_order(night):
    keys = {seat: asks(night, seat).key for seat in range(1, 9)}
    night.press(5, 2, 8, 1, 7, 3, 6, 4)
    assert phones(night) == keys


def test_a_second_phone_cannot_slip_in_on_the_first_ones_press(night):
    phone = asks(night, 2)
    assert "Another browser" in night.browser().send("ask", seat=2)
    assert phones(night.press(2)) == {2: phone.key}


@pytest.mark.parametrize("end", ["back", "time", "cancel", "server"])
def test_a_request_that_ends_unanswered_leaves_the_screen_as_it_was(night, end):
    before = night.text
    phone = asks(night, 2)
    {
        "back": lambda: night.press("back"),
        "time": lambda: night.wait(30.1),
        "cancel": lambda: phone.send("leave"),
        "server": night.close_browsers,
    }[end]()
    night.tap(night.button("back" if end == "back" else "ok"))  # a moment too late
    assert (night.text, phones(night)) == (before, {})


def test_a_request_waits_from_the_flip_until_the_score(night):
    night.flip()
    phone = asks(night, 2)
    assert phone.view["waiting"]
    night.press("Ben").let_sand_run_out().score(value=1, correct=["Ben"])
    assert (night.scores["Ben"], night.screen, phones(night)) == (3, "request", {})


def test_a_request_steps_aside_when_the_explainer_flips(night):
    asks(night, 2)
    night.wait(2).press("Ann", "Ben")
    assert (night.screen, night.status["locked"]) == ("running", ["Ben"])


def test_a_grant_outlives_a_power_cut_and_can_be_ended_from_the_box(night):
    phone, host = night.phone("Ben"), night.host()
    night.power_cut()
    assert (phone.view["player"], host.view["seat"]) == ("Ben", HOST)
    night.dial(1).choose("Phones and TV").dial(1).choose("Seat 2", "Host")
    assert (phone.view, host.view) == (None, None)


def test_a_new_phone_takes_the_seat_from_the_old_one(night):
    night.phone("Ben")
    new = asks(night, 2)
    assert phones(night.press(2)) == {2: new.key}


def test_a_phone_loses_its_seat_when_somebody_else_sits_there(night):
    ann = night.phone("Ann")
    night.phone("Ben")
    night.start("race", players=["Ann", "Zoe"])
    assert phones(night) == {1: ann.key}


def test_another_boxs_backup_lets_nobody_in():
    theirs = Memory(people={"c": Person("Ann")}, phones={1: "a"}, hosts=("b",), roster=("Ann",))
    assert edited_memory(Memory(), MergeMemory(theirs)) == Memory(roster=("Ann",))


def test_taking_a_seat_by_phone_joins_the_game(night):
    night.dial(1).choose("Quit", "Yes").choose("Great Balloon Race").phone(6)
    assert [each["seat"] for each in night.tv["seats"] if each["playing"]] == [1, 2, 3, 4, 6]


def test_without_the_server_the_box_is_as_it_was(night):
    night.start("race", settings={}).browser()
    night.close_browsers()
    assert "shield the screen" in night.text
    with pytest.raises(AssertionError, match="no 'Phones and TV'"):
        night.dial(1).point_at("Phones and TV")


def test_a_player_cannot_ask_for_another_players_seat(night):
    assert "another player's seat" in night.phone("Ben").send("ask", seat=1)


def test_a_phone_that_mends_a_wrong_seat_takes_its_name_and_its_place_along(night):
    phone = night.dial(1).choose("Quit", "Yes").phone(7)
    phone.send("name", name="Zoe")
    phone.send("ask", seat=5)
    night.press(5).choose("Great Balloon Race")
    playing = [each["name"] for each in night.tv["seats"] if each["playing"]]
    assert (playing, phone.view["seat"]) == (["Ann", "Ben", "Cy", "Di", "Zoe"], 5)


def test_the_question_fits_with_the_longest_names(night):
    night.start("balloon", players=EIGHT)
    for seat, name in enumerate(EIGHT, 1):
        asks(night, seat)
        assert name[:11] in night.text
        night.press(seat)


@pytest.mark.parametrize("phones", range(2, 9))
def test_several_phones_that_ask_in_a_game_are_all_named_with_the_warning(night, phones):
    night.start("balloon", players=EIGHT)
    for seat in range(1, phones + 1):
        asks(night, seat)
    assert [name for name in EIGHT if name[:11] in night.text] == list(EIGHT[:phones])
    assert night.text.count("Phones see your secrets.") == 1


def test_a_players_seat_brings_the_warning_also_behind_a_free_one(night):
    asks(night, 7)
    asks(night, 8)
    assert "secrets" not in night.text
    asks(night, 2)
    assert "Phones see your secrets.\nYours? Press your button." in night.text
