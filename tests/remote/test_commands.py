import pytest

from companion.games.race.screens.turns import Roll
from companion.table import step

WORDS = {"balloon": {"words": True}}
FIX = {"move": "fix", "round": 1, "value": 2, "correct": ["Cy"], "holders": {"gold": "Cy"}}
BUG = "That screen has a bug. It is in the log. Your game is safe."


def names(night):
    return [each["name"] for each in night.tv["seats"]][:4]


def test_the_explainer_picks_on_the_phone_and_the_oled_never_shows_a_word(night):
    ann, ben = night.start("balloon", settings=WORDS).phone("Ann"), night.phone("Ben")
    words = ann.secrets["words"]
    assert (ben.view["can"], ben.view["secrets"]) == ([], {})
    assert "look at your phone" in night.press("ok").text
    assert ann.act("pick 3") is None
    night.flip()
    assert ann.secrets == {"word": words[3]}
    shown = "\n".join(page.text for page in night.pages)
    assert [text for text in (*words, "shield") if text in shown] == []


def test_an_explainer_whose_phone_has_gone_is_asked_to_shield_the_screen(night):
    night.start("balloon", settings=WORDS).phone("Ann").away = True
    assert "Ann,\nshield the screen" in night.press("ok").text


def test_the_deal_passes_over_those_who_have_a_phone(night):
    night.phone("Ann")
    night.phone("Cy")
    assert "Ben,\nshield" in night.start("race").text
    assert "Di,\nshield" in night.press("ok", "ok").text
    assert night.press("ok", "ok").screen == "roll"


@pytest.fixture
def racers(night):
    return night.start("race", players=["Ann", "Ben"]).phone("Ann"), night.phone("Ben")


def test_only_the_racer_whose_turn_it_is_can_roll_and_fly(night, racers):
    ann, ben = racers
    roll = {"name": "roll", "stamp": ann.view["stamp"]}
    assert ben.send("act", **roll) == "You cannot do that now."
    assert night.browser().send("act", **roll) == "Take a seat first."
    ann.act("roll")
    preview = night.tv["view"]["choices"][5]
    ann.act("fly 5")
    assert list(night.game["positions"].values()) == preview["after"] != preview["before"]


def test_a_command_for_a_turn_that_has_passed_is_dropped(night, racers):
    stale = racers[0].view["stamp"]
    night.press("ok", "ok")
    while (night.game["turn"], night.screen) != ("Ann", "roll"):
        night.press("ok")
    assert "moved on" in racers[0].send("act", name="roll", stamp=stale)
    assert night.screen == "roll"


@pytest.mark.parametrize("action", [lambda table: 1 / 0, lambda table: None])
def test_a_command_that_meets_a_bug_is_answered(night, racers, monkeypatch, action):
    night.bugs_expected = True
    monkeypatch.setattr(Roll, "commands", lambda *_: {"roll": action})
    assert racers[0].act("roll") == BUG
    assert night.screen == "error"


def test_a_command_whose_step_fails_afterwards_is_not_answered_as_done(night, monkeypatch):
    host, night.bugs_expected = night.play_round().host(), True
    with monkeypatch.context() as patch:
        patch.setattr(step, "check_storable", lambda *_: 1 / 0)
        assert host.amend(**FIX) == BUG
    assert night.press("ok").scores == {"Ann": 0, "Ben": 0, "Cy": 0, "Di": 0}


def test_a_real_die_is_tapped_in(night):
    ann = night.start("race", players=["Ann", "Ben"], dice="real").phone("Ann")
    night.phone("Ben")
    assert (ann.act("roll"), ann.act("roll 4")) == ("You cannot do that now.", None)
    assert night.tv["view"]["die"] == 4


def test_a_phone_at_a_computers_seat_sees_no_card(night):
    phone = night.start("race", computers={"Ben": "easy"}).phone("Ben")
    assert (phone.view["secrets"], "card" in night.view_for("Ben")) == ({}, False)


def test_no_phone_can_lock_in(night):
    phones = [night.phone(seat) for seat in (1, 2, 3)]
    night.flip()
    assert [phone.view["can"] for phone in phones] == [[], [], []]


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("  ", "There is no name. Type one."),
        ("Player 5", "That is what the box calls a seat. Type a name."),
        ("x" * 61, "Use 60 letters at most."),
        ("A,B", "A name cannot hold a comma."),
        (" ANN ", "Somebody else is called ANN."),
        ("a\0b", "A name cannot hold a control character."),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(night, typed, refusal):
    assert (night.phone("Ben").send("name", name=typed), names(night)[1]) == (refusal, "Ben")


def test_a_name_changes_between_rounds_and_keeps_its_points_and_its_phone(night):
    phone = night.phone("Ben")
    night.play_round(locks=["Ben"], correct=["Ben"]).flip()
    assert "after this round" in phone.send("name", name="Zoë")
    night.press("back")
    assert phone.send("name", name=" Zoe\u0308  K ") is None
    assert (night.scores["Zoë K"], phone.view["player"]) == (3, "Zoë K")


def test_last_weeks_name_moves_to_this_weeks_seat_unless_its_owner_is_here(night):
    phone = night.dial(1).choose("Quit", "Yes").phone(1)
    night.phone(4)
    assert phone.send("name", name="Di") == "Somebody else is called Di."
    assert phone.send("name", name="Cy") is None
    assert "Cy: yours?" in night.text
    assert names(night.press(1)) == ["Cy", "Ben", "Player 3", "Di"]


@pytest.mark.parametrize(
    "command",
    [
        {"do": "reseat", "seat": 1, "name": "X"},
        {"do": "swap", "seats": (1, 2)},
        {"do": "unseat", "seat": 1},
        {"do": "set", "key": "table.sound", "value": False},
        {"do": "reset"},
        {"do": "amend", "move": FIX, "stamp": ""},
    ],
    ids=lambda command: command["do"],
)
def test_a_phone_cannot_do_the_hosts_work(night, command):
    assert night.phone("Ben").send(**command) == "Only the host may do that."


def test_the_host_fixes_a_round_and_can_make_no_other_move(night):
    host = night.play_round(locks=["Ben"], correct=["Ben"]).host()
    assert "only fix" in host.amend(move="skip")
    assert "is the explainer" in host.amend(**FIX | {"correct": ["Ann"]})
    assert "did not understand" in host.amend(**FIX | {"value": 7})
    assert host.amend(**FIX) is None
    assert night.power_cut().scores == {"Ann": 2, "Ben": 0, "Cy": 3, "Di": 0}


def test_the_host_swaps_seats_between_games_and_the_phones_go_along(night):
    phone, host = night.phone("Ann"), night.host()
    assert "until the game ends" in host.send("swap", seats=(1, 2))
    night.dial(1).choose("Quit", "Yes")
    host.send("swap", seats=(1, 2))
    assert (names(night), phone.view["seat"]) == (["Ben", "Ann", "Cy", "Di"], 2)


def test_the_host_sets_only_what_the_dial_could(night):
    host = night.host()
    for key, value in ("pins.gold", 3), ("ring.brightness", 1000), ("table.language", "fr"):
        assert host.send("set", key=key, value=value) == "You cannot do that now."
    host.send("set", key="table.sound", value=0)
    host.send("set", key="table.language", value="de")
    assert night.power_cut().table.memory.changes == {"table.sound": False, "table.language": "de"}
    host.send("reset")
    assert night.table.memory.changes == {}
