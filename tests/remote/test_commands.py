import pytest

from companion.remote import commands
from companion.remote.wire import Act, Amend, Name, Reseat, Reset, Set, Swap, Unseat
from tests.browsers import Browsers

WORDS = {"balloon": {"words": True}}
FIX = {"move": "fix", "round": 1, "value": 2, "correct": ["Cy"], "holders": {"gold": "Cy"}}


def names(browsers):
    return [each["name"] for each in browsers.public["seats"]][:4]


def test_the_explainer_picks_on_the_phone_and_the_oled_never_shows_a_word(night):
    browsers = Browsers(night.start("balloon", settings=WORDS)).seat(1, 2)
    words = browsers.own(1)["secrets"]["words"]
    assert (browsers.own(2)["can"], browsers.own(2)["secrets"]) == ([], {})
    assert "look at your phone" in night.press("ok").text
    assert browsers.act(1, "pick 3") is None
    night.flip()
    assert browsers.own(1)["secrets"] == {"word": words[3]}
    shown = "\n".join(page.text for page in night.pages)
    assert [text for text in (*words, "shield") if text in shown] == []


def test_an_explainer_whose_phone_has_gone_is_asked_to_shield_the_screen(night):
    browsers = Browsers(night.start("balloon", settings=WORDS)).seat(1)
    browsers.do(lambda table: commands.with_phones(table, frozenset()))
    assert "Ann,\nshield the screen" in night.press("ok").text


def test_the_deal_passes_over_those_who_have_a_phone(night):
    browsers = Browsers(night).seat(1, 3)
    night.start("race")
    browsers.attach()
    assert "Ben,\nshield" in night.text
    assert "Di,\nshield" in night.press("ok", "ok").text
    assert night.press("ok", "ok").screen == "roll"


@pytest.fixture
def racers(night):
    return Browsers(night.start("race", players=["Ann", "Ben"])).seat(1, 2)


def test_only_the_racer_whose_turn_it_is_can_roll_and_fly(night, racers):
    assert racers.send(2, Act("roll", racers.own(1)["stamp"])) == "You cannot do that now."
    assert racers.send("stranger", Act("roll", racers.own(1)["stamp"])) == "Take a seat first."
    racers.act(1, "roll")
    preview = racers.public["view"]["choices"][5]
    racers.act(1, "fly 5")
    assert list(night.game["positions"].values()) == preview["after"] != preview["before"]


def test_a_command_for_a_turn_that_has_passed_is_dropped(night, racers):
    stale = Act("roll", racers.own(1)["stamp"])
    night.press("ok", "ok")
    while (night.game["turn"], night.screen) != ("Ann", "roll"):
        night.press("ok")
    assert "moved on" in racers.send(1, stale)
    assert night.screen == "roll"


def test_a_real_die_is_tapped_in(night):
    browsers = Browsers(night.start("race", players=["Ann", "Ben"], dice="real")).seat(1, 2)
    assert (browsers.act(1, "roll"), browsers.act(1, "roll 4")) == ("You cannot do that now.", None)
    assert browsers.public["view"]["die"] == 4


def test_a_phone_at_a_computers_seat_sees_no_card(night):
    browsers = Browsers(night.start("race", computers={"Ben": "easy"})).seat(2)
    assert (browsers.own(2)["secrets"], "card" in night.view_for("Ben")) == ({}, False)


def test_no_phone_can_lock_in(night):
    browsers = Browsers(night).seat(1, 2, 3)
    night.flip()
    assert [browsers.own(seat)["can"] for seat in (1, 2, 3)] == [[], [], []]


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("  ", "Type a name."),
        ("Player 5", "That is what the box calls a seat. Type a name."),
        ("x" * 61, "Use 60 letters at most."),
        ("A,B", "A name cannot hold a comma."),
        (" ANN ", "Somebody else is called ANN."),
        ("a\0b", "the name 'a\\x00b' holds a control character; remove it"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(night, typed, refusal):
    browsers = Browsers(night).seat(2)
    assert (browsers.send(2, Name(typed)), names(browsers)[1]) == (refusal, "Ben")


def test_a_name_changes_between_rounds_and_keeps_its_points_and_its_phone(night):
    browsers = Browsers(night).seat(2)
    night.play_round(locks=["Ben"], correct=["Ben"]).flip()
    assert "after this round" in browsers.send(2, Name("Zoë"))
    night.press("back")
    assert browsers.send(2, Name(" Zoe\u0308  K ")) is None
    assert (night.scores["Zoë K"], browsers.own(2)["player"]) == (3, "Zoë K")


def test_last_weeks_name_moves_to_this_weeks_seat_unless_its_owner_is_here(night):
    browsers = Browsers(night.dial(1).choose("Quit", "Yes")).seat(1, 4)
    browsers.do(lambda table: commands.with_phones(table, frozenset({1, 4})))
    assert (browsers.send(1, Name("Di")), browsers.send(1, Name("Cy"))) == (
        "Somebody else is called Di.",
        None,
    )
    assert names(browsers) == ["Cy", "Ben", "Player 3", "Di"]


@pytest.mark.parametrize(
    "command",
    [Reseat(1, "X"), Swap((1, 2)), Unseat(1), Set("table.sound", False), Reset(), Amend(FIX, "")],
)
def test_a_phone_cannot_do_the_hosts_work(night, command):
    assert Browsers(night).seat(2).send(2, command) == "Only the host may do that."


def test_the_host_fixes_a_round_and_can_make_no_other_move(night):
    browsers = Browsers(night.play_round(locks=["Ben"], correct=["Ben"])).host()
    stamp = browsers.own("host")["stamp"]
    assert "only fix" in browsers.send("host", Amend({"move": "skip"}, stamp))
    assert "is the explainer" in browsers.send("host", Amend(FIX | {"correct": ["Ann"]}, stamp))
    assert "$.value" in browsers.send("host", Amend(FIX | {"value": 7}, stamp))
    assert browsers.send("host", Amend(FIX, stamp)) is None
    assert night.power_cut().scores == {"Ann": 2, "Ben": 0, "Cy": 3, "Di": 0}


def test_the_host_swaps_seats_between_games_and_the_phones_go_along(night):
    browsers = Browsers(night).seat(1).host()
    assert "until the game ends" in browsers.send("host", Swap((1, 2)))
    night.dial(1).choose("Quit", "Yes")
    browsers.send("host", Swap((1, 2)))
    assert (names(browsers), browsers.own(1)["seat"]) == (["Ben", "Ann", "Cy", "Di"], 2)


def test_the_host_sets_only_what_the_dial_could(night):
    browsers = Browsers(night).host()
    for key, value in ("pins.gold", 3), ("ring.brightness", 1000), ("table.language", "fr"):
        assert browsers.send("host", Set(key, value)) == "You cannot do that now."
    browsers.send("host", Set("table.sound", 0))
    browsers.send("host", Set("table.language", "de"))
    assert night.power_cut().table.memory.changes == {"table.sound": False, "table.language": "de"}
    browsers.send("host", Reset())
    assert night.table.memory.changes == {}
