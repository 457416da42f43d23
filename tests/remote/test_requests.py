import pytest

from companion.remote import commands
from companion.remote.wire import Ask, Leave, Name
from companion.table.edits import edited_memory
from companion.table.memory import Memory
from companion.table.messages import MergeMemory
from companion.table.web import HOST
from tests.browsers import Browsers
from tests.rig import EIGHT


@pytest.fixture
def browsers(night):
    return Browsers(night)


def test_a_seats_own_button_lets_its_phone_in_and_does_nothing_else(night, browsers):
    browsers.send("a", Ask(1))
    night.wait(3)
    assert (night.screen, "Ann: yours?\nIt will see your secrets." in night.text) == (
        "request",
        True,
    )
    night.tap(night.button(1)).tap(night.button(1))  # the explainer's button would flip
    assert (night.screen, night.table.memory.phones) == ("ready", {1: "a"})


def test_another_seats_button_lets_nobody_in(night, browsers):
    browsers.send("a", Ask(2))
    night.press(3, "gold")
    assert (night.screen, night.table.memory.phones) == ("request", {})


def test_an_ok_that_was_already_on_its_way_lets_nobody_in(night, browsers):
    browsers.send("a", Ask(HOST))
    night.press("ok")
    assert (night.screen, night.table.memory.hosts) == ("request", ())


def test_a_double_ok_lets_in_only_the_request_that_was_shown(night, browsers):
    browsers.send("a", Ask(2))
    browsers.send("stranger", Ask(HOST))
    night.wait(1).tap(night.button("ok")).tap(night.button("ok"))
    assert (night.table.memory.phones, night.table.memory.hosts) == ({2: "a"}, ())


def test_eight_phones_can_ask_at_once_and_be_let_in_in_any_order(night, browsers):
    for seat in range(1, 9):
        browsers.send(seat, Ask(seat))
    night.press(5, 2, 8, 1, 7, 3, 6, 4)
    assert night.table.memory.phones == {seat: str(seat) for seat in range(1, 9)}


def test_a_second_phone_cannot_slip_in_on_the_first_ones_press(night, browsers):
    browsers.send("a", Ask(2))
    assert "Another browser" in browsers.send("stranger", Ask(2))
    assert night.press(2).table.memory.phones == {2: "a"}


@pytest.mark.parametrize("end", ["back", "time", "cancel", "server"])
def test_a_request_that_ends_unanswered_leaves_the_screen_as_it_was(night, browsers, end):
    before = night.text
    browsers.send("a", Ask(2))
    {
        "back": lambda: night.press("back"),
        "time": lambda: night.wait(30.1),
        "cancel": lambda: browsers.send("a", Leave()),
        "server": lambda: browsers.do(commands.detached),
    }[end]()
    night.tap(night.button("back" if end == "back" else "ok"))  # a moment too late
    assert (night.text, night.table.memory.phones) == (before, {})


def test_a_request_waits_from_the_flip_until_the_score(night, browsers):
    night.flip()
    browsers.send("a", Ask(2))
    assert browsers.own("a")["waiting"]
    night.press("Ben").let_sand_run_out().score(value=1, correct=["Ben"])
    assert (night.scores["Ben"], night.screen, night.table.memory.phones) == (3, "request", {})


def test_a_request_steps_aside_when_the_explainer_flips(night, browsers):
    browsers.send("a", Ask(2))
    night.wait(2).press("Ann", "Ben")
    assert (night.screen, night.status["locked"]) == ("running", ["Ben"])


def test_a_grant_outlives_a_power_cut_and_can_be_ended_from_the_box(night, browsers):
    browsers.seat(2).host()
    night.power_cut()
    browsers.attach()
    assert (browsers.own(2)["player"], browsers.own("host")["seat"]) == ("Ben", HOST)
    night.dial(1).choose("Phones and TV").dial(1).choose("Seat 2", "Host")
    assert (browsers.own(2), browsers.own("host")) == (None, None)


def test_a_new_phone_takes_the_seat_from_the_old_one(night, browsers):
    browsers.seat(2).send("new", Ask(2))
    assert night.press(2).table.memory.phones == {2: "new"}


def test_a_phone_loses_its_seat_when_somebody_else_sits_there(night, browsers):
    browsers.seat(1, 2)
    night.start("race", players=["Ann", "Zoe"])
    assert night.table.memory.phones == {1: "1"}


def test_another_boxs_backup_lets_nobody_in():
    theirs = Memory(phones={1: "a"}, hosts=("b",), roster=("Ann",))
    assert edited_memory(Memory(), MergeMemory(theirs)) == Memory(roster=("Ann",))


def test_taking_a_seat_by_phone_joins_the_game(night):
    browsers = Browsers(night.dial(1).choose("Quit", "Yes").choose("Great Balloon Race"))
    browsers.seat(6)
    assert [each["seat"] for each in browsers.public["seats"] if each["playing"]] == [1, 2, 3, 4, 6]


def test_without_the_server_the_box_is_as_it_was(night, browsers):
    night.start("race", settings={})
    browsers.attach().do(commands.detached)
    assert "shield the screen" in night.text
    with pytest.raises(AssertionError, match="no 'Phones and TV'"):
        night.dial(1).point_at("Phones and TV")


def test_a_player_cannot_ask_for_another_players_seat(browsers):
    assert "another player's seat" in browsers.seat(2).send(2, Ask(1))


def test_a_phone_that_mends_a_wrong_seat_takes_its_name_and_its_place_along(night):
    browsers = Browsers(night.dial(1).choose("Quit", "Yes")).seat(7)
    browsers.send(7, Name("Zoe"))
    browsers.send(7, Ask(5))
    night.press(5).choose("Great Balloon Race")
    playing = [each["name"] for each in browsers.public["seats"] if each["playing"]]
    assert (playing, browsers.own(7)["seat"]) == (["Ann", "Ben", "Cy", "Di", "Zoe"], 5)


def test_the_question_fits_with_the_longest_names(night):
    browsers = Browsers(night.start("balloon", players=EIGHT))
    for seat, name in enumerate(EIGHT, 1):
        browsers.send(seat, Ask(seat))
        assert name[:11] in night.text
        night.press(seat)


@pytest.mark.parametrize("phones", range(2, 9))
def test_several_phones_that_ask_in_a_game_are_all_named_with_the_warning(night, phones):
    browsers = Browsers(night.start("balloon", players=EIGHT))
    for seat in range(1, phones + 1):
        browsers.send(seat, Ask(seat))
    assert [name for name in EIGHT if name[:11] in night.text] == list(EIGHT[:phones])
    assert night.text.count("Phones see your secrets.") == 1


def test_a_players_seat_brings_the_warning_also_behind_a_free_one(night, browsers):
    browsers.send("a", Ask(7))
    browsers.send("b", Ask(8))
    assert "secrets" not in night.text
    browsers.send("c", Ask(2))
    assert "Phones see your secrets.\nYours? Press your button." in night.text
