"""Each game from the first request for a seat to its result, with three phones."""

import json

import pytest

from tests.rig import HOP

NAMES = ("Jana", "<img src=x onerror=a()>", "Zoë")


def sit_down(night, settings, *lines):
    """Returns the phones by name, at the first screen of the game that these lines lead to."""
    night.start(None, settings=settings)
    phones = {name: night.phone(seat) for seat, name in enumerate(NAMES, 1)}
    assert [phone.send("name", name=name) for name, phone in phones.items()] == [None] * 3
    night.choose(*lines).press("ok")
    return phones


@pytest.fixture
def night(empty_night):
    yield empty_night
    assert not any("shield" in page.text for page in empty_night.pages)


def explain(night, phones):
    """One round, in which both guessers lock in and the first is right."""
    explainer, (first, second) = night.game["explainer"], night.table.game.state.guessers
    words = phones[explainer].secrets["words"]
    assert phones[explainer].act("pick 1") is None
    night.flip().press(first, second)
    told = json.dumps([night.tv, phones[first].view, phones[second].view], ensure_ascii=False)
    assert [word for word in words if f'"{word}"' in told] == []
    night.press("ok", "ok", first)
    assert night.tv["view"]["revealed"]["word"] == words[1]
    night.press("ok")


def test_balloon(night):
    phones = sit_down(night, {"balloon": {"words": True}}, "It's a Balloon!?")
    for _ in range(6):
        explain(night, phones)
    assert (night.tv["scores"], night.screen) == (dict.fromkeys(NAMES, 8), "result")


def test_balloon_together(night):
    phones = sit_down(night, {"balloon": {"words": True}}, "Balloon co-op")
    for _ in range(6):
        explain(night, phones)
    assert night.game["team"] == {"points": 12, "tier": 3}


@pytest.mark.parametrize("title", ["Great Balloon Race", "Himmelsstürmer"])
def test_race(night, title):
    (night.folder / "boards").mkdir()
    (night.folder / "boards/hop.toml").write_text(HOP)
    phones = sit_down(night, {"race": {"board": "hop"}}, title)
    if night.screen == "roll_off":
        night.press("ok")
    setup = night.table.game.setup
    while not (state := night.table.game.state).over:
        assert '"card"' not in json.dumps(night.tv)
        phone = phones[state.turn]
        own = [setup.balloons.index(balloon) for balloon in setup.cards[state.turn]]
        assert phone.act("roll") is None
        if night.screen == "move":
            flights = [state.flight(each, night.table.screen.die) for each in state.movable]
            best = max(flights, key=lambda flight: sum(flight.after[each] for each in own))
            assert phone.act(f"fly {best.balloon}") is None
        night.wait(4)
    home = {name for name, at in night.game["positions"].items() if at > len(setup.track)}
    assert set(setup.cards[night.game["winners"][0]]) <= home
