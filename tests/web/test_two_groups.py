"""Two groups play one after the other, on the pages, and trade seats in between."""

import json

import pytest

from tests.web.chromium import TV
from tests.web.conftest import host_tab

SCHMIDT, SCHULZ = "Maximiliane Schmidt", "Maximiliane Schulz"


def type_name(phone, label, name):
    phone.shows(label).page.get_by_label(label).fill(name)
    phone.connected().page.keyboard.press("Enter")


def press_for(night, phone, seat):
    phone.shows(f"press the button of seat {seat}")
    night.press(seat).wait(1)


def cards_sent(phone):
    views = (json.loads(message).get("you") or {} for message in phone.heard)
    return {tuple(card) for view in views if (card := view.get("secrets", {}).get("card"))}


def assert_told_apart(tab):
    """The ends of the two long names are there, and nothing of them is cut off."""
    whole = "(all) => all.filter((e) => e.scrollWidth <= e.clientWidth).map((e) => e.textContent)"
    assert {*tab.page.locator(".alike > :last-child").evaluate_all(whole)} == {"hmidt", "hulz"}


def host_types(host, seat, name):
    field = host.page.get_by_label(f"Name for seat {seat}")
    field.fill(name)
    field.press("Tab")
    return host


@pytest.fixture
def night(empty_night):
    return empty_night


def test_two_groups_in_a_row(night, serve, tab):
    served = serve()
    url, host = served.server.url, host_tab(night, served, tab)
    tv = tab(f"{url}/tv", TV, served.until)
    ann, ben, schmidt = (tab(url, waiting=served.until) for _ in range(3))
    for seat, (phone, name) in enumerate([(ann, "Ann"), (ben, "Bne"), (schmidt, SCHMIDT)], 1):
        press_for(night, phone.tap(f"Seat {seat}"), seat)
        type_name(phone, "What is your name?", name)
        phone.shows("Choose a game")
    night.choose("It's a Balloon!?", "Yes, we").press("ok").play_round(["Bne"], 1, ["Bne"])
    night.dial(1).choose("Finish now", "Yes")
    host.shows("★ Bne")

    type_name(ben.tap("Correct my name"), "How is your name spelled?", "Ben")
    ben.shows("Change Bne to Ben in all earlier games too?").check("phone-earlier")
    ben.tap("Yes, correct it").shows("Ben wins!")
    host.shows("★ Ben")
    press_for(night, ann.tap("Change seat").shows("Which seat is yours?").tap("Ben"), 2)
    ann.shows("2 Ann")
    ben.shows("1 Ben")

    schulz = tab(url, waiting=served.until).tap("Ben").shows("Who takes seat 1?").check("phone-who")
    type_name(schulz, "Somebody else? Type your name.", SCHULZ)
    press_for(night, schulz, 1)
    assert_told_apart(ben.shows("Which seat is yours?").check("phone-seatless"))
    host_types(host, 4, "Zoe")
    served.until(lambda: night.tv["places"][3]["name"] == "Zoe")
    host_types(host, 4, "Ann").shows("Ann has seat 2.").check("host-swap").tap("Swap Ann and Zoe")
    ann.shows("4 Ann")
    host_types(host, 4, "Anne").shows("Seat 4 has a phone.").check("host-owner").tap("Cancel")
    tv.shows("Ben wins!")

    night.press("ok").choose("Home", "Great Balloon Race").press("ok")
    setup = night.table.game.setup
    assert setup.seating == {1: SCHULZ, 3: SCHMIDT, 4: "Ann"}
    for name, phone in (SCHULZ, schulz), (SCHMIDT, schmidt), ("Ann", ann):
        assert cards_sent(phone.shows("Your secret card")) == {setup.cards[name]}
    assert_told_apart(tv.shows("to roll").check("tv-alike"))
    schulz.tap("Roll")
    served.until(lambda: night.screen != "roll")
    night.press("ok").wait(4).dial(1).choose("Finish now", "Yes")
    assert_told_apart(tv.shows(f"Flight {SCHMIDT}").check("tv-alike-result"))
    host.shows(f"{SCHULZ}, {SCHMIDT}, Ann").shows("★ Ben")
    assert cards_sent(ben) == set()
    assert night.stored[1].state.scores == {"Ann": 1, "Ben": 2, SCHMIDT: 0}
