"""What a television and three phones show of each game. tests/remote plays them to the end."""

from contextlib import closing
from pathlib import Path

import pytest

from tests.rig import EIGHT, HOP
from tests.web.chromium import TV
from tests.web.served import Served

NAMES = ("Jana", "<img src=x onerror=a()>", "Zoë")


class Evening:
    def __init__(self, night, served, tab, pictures=False):
        self.night, self.served, self.phones = night, served, {}
        self.tv = tab(f"{served.server.url}/tv", TV, served.until).shows("Scan to take a seat")
        for seat, name in enumerate(NAMES, 1):
            phone = self.phones[name] = tab(served.server.url, waiting=served.until)
            check = phone.check if pictures and seat == 2 else lambda name: None
            phone.shows("Which seat is yours?")
            check("phone-seats")
            phone.tap(f"Seat {seat}").shows(f"press the button of seat {seat}")
            check("phone-asking")
            night.press(seat).wait(1)
            phone.shows("What is your name?").page.get_by_label("What is your name?").fill(name)
            check("phone-name")
            phone.connected().page.keyboard.press("Enter")
            phone.shows("Choose a game")

    def begin(self, *lines):
        self.night.choose(*lines)
        self.tv.shows("Who plays?").shows(NAMES[1])
        self.night.press("ok")

    def heard_by_all_but(self, name):
        others = [self.tv, *(phone for each, phone in self.phones.items() if each != name)]
        return "".join(message for each in others for message in each.heard)

    def explain(self, check=lambda tab, name: None):
        """One round, in which both guessers lock in almost together and the first is right."""
        night, explainer = self.night, self.night.game["explainer"]
        first, second = night.table.game.state.guessers
        phone = self.phones[explainer].shows("Pick one")
        words = night.view_for(explainer)["words"]
        phone.tap(words[1]).shows("OK on the box flips")
        check(phone, "phone-words")
        night.flip().wait(31)
        self.phones[first].shows("Eyes on the table")
        assert self.phones[first].text == "Eyes on the table"
        check(phone.shows(f"Your word {words[1]}"), "phone-word")
        check(self.phones[first], "phone-sand")
        check(self.tv.shows(f"{explainer} explains"), "tv-sand")
        assert self.tv.page.evaluate("spoken.at(-1) ?? null") is None
        night.tap(night.button(first), hold=0.02, then=0.01).tap(night.button(second))
        self.tv.shows("Pens down!").shows("" if night.game["team"] else "Photo finish: 30 ms ahead")
        assert [word for word in words if f'"{word}"' in self.heard_by_all_but(explainer)] == []
        night.press("ok", "ok", first)
        check(self.tv.shows(words[1]).shows("✓"), "tv-reveal")
        night.press("ok")
        if night.screen == "value":
            night.press("ok")
        return words[1]


@pytest.fixture
def night(empty_night):
    return empty_night


@pytest.fixture
def evening(night, serve, tab):
    def make(settings=None, **options):
        return Evening(night.start(None, settings=settings), serve(), tab, **options)

    return make


def play_on_the_box(night, rounds):
    """Rounds that go as those of `Evening.explain` do."""
    for _ in range(rounds):
        first, second = night.table.game.state.guessers
        words = night.view_for(night.game["explainer"])["words"]
        night.press("ok", "ok").choose(words[1]).flip().press(first, second)
        night.press("ok", "ok", first, "ok")


def test_balloon(evening, night):
    table = evening({"balloon": {"words": True}}, pictures=True)
    table.tv.check("tv-lobby").tap("Voice: off")
    table.begin("It's a Balloon!?")
    word = table.explain(lambda tab, name: tab.check(name))
    table.tv.shows(f"The word was {word}.").shows("+2").check("tv-ready")
    table.phones["Jana"].shows("Round 2 of 6").check("phone-ready")
    assert f"The word was {word}." in table.tv.page.evaluate("spoken.at(-1)")
    play_on_the_box(night, rounds=5)
    for each in (table.tv, *table.phones.values()):
        each.shows(f"Jana, {NAMES[1]} and Zoë win!")
        assert each.page.locator("img:not(.code)").count() == 0
    assert table.tv.check("tv-result").page.locator(".chart polyline").count() == 3


def test_balloon_together(evening, night):
    table = evening({"balloon": {"words": True}})
    table.begin("Balloon co-op")
    table.explain()
    play_on_the_box(night, rounds=5)
    table.tv.shows("Up in the sky!").check("tv-coop")
    table.phones["Zoë"].shows("Up in the sky!").shows("Team +2 12")


@pytest.mark.parametrize("title", ["Great Balloon Race", "Himmelsstürmer"])
def test_race(evening, night, title):
    (night.folder / "boards").mkdir()
    (night.folder / "boards/hop.toml").write_text(HOP)
    table = evening({"race": {"board": "hop"}})
    table.begin(title)
    if night.screen == "roll_off":
        night.press("ok")
    animated, setup = 0, night.table.game.setup
    while (state := night.table.game.state).flown <= 4:
        phone, card = table.phones[state.turn], setup.cards[state.turn]
        phone.tap("Roll")
        table.served.until(lambda: night.screen != "roll")
        if night.screen == "move":
            flights = [state.flight(each, night.table.screen.die) for each in state.movable]
            best = max(flights, key=lambda f: sum(f.after[setup.balloons.index(b)] for b in card))
            name = setup.balloons[best.balloon].capitalize()
            phone.tap(name).shows(f"Fly {name}")
            if state.flown == 4 and title == "Great Balloon Race":
                phone.check("phone-race")
                table.tv.shows("rolled").check("tv-race")
            phone.tap(f"Fly {name}")
            table.served.until(lambda: night.screen == "flight")
        animated += table.tv.page.evaluate("document.getAnimations().length")
        assert '"card"' not in "".join(table.tv.heard)
        night.wait(4)
    while not night.game["over"]:
        night.press("ok")
    night.wait(4)
    for each in (table.tv, *table.phones.values()):
        each.shows(f"{night.game['winners'][-1]} win")
    assert animated and table.tv.check("tv-race-result").page.locator(".three").count() == 3


def test_race_on_cardboard(evening, night):
    table = evening()
    table.begin("Race on cardboard", "Great Balloon Race")
    for name, button in ("Jana", "Roll"), ("Jana", "roll again"), (NAMES[1], "Roll"):
        rolls = len(night.table.game.moves)
        table.phones[name].tap(button)
        table.served.until(lambda rolls=rolls: len(night.table.game.moves) > rolls)
        table.tv.shows(f"{name} rolled {night.game['die']}")
    table.tv.check("tv-cardboard")
    table.phones["Zoë"].check("phone-cardboard")
    night.choose("Menu", "Finish now", "Zoë")
    for each in (table.tv, *table.phones.values()):
        each.shows("Zoë wins!")


def test_eight_long_names_fit_in_german(night, serve, tab):
    night.start("balloon", players=EIGHT, settings={"table": {"language": "de"}})
    served = serve()
    tv = tab(f"{served.server.url}/tv", TV, served.until)
    night.flip().wait(85).press(EIGHT[4], EIGHT[1], EIGHT[2])
    tv.shows("Runde 1 von 8").shows("fertig").check("tv-eight-sand")
    night.let_sand_run_out().score(2, EIGHT[1:5])
    for explainer in range(1, 8):
        night.play_round(
            value=1, correct=[n for n in EIGHT[explainer % 3 :: 2] if n != EIGHT[explainer]]
        )
    tv.shows("sieg").check("tv-eight-result")


def test_the_full_board_fits_with_eight_racers(night, serve, tab):
    night.start("race", players=EIGHT, settings={"race": {"board": "full"}}).press(*["ok"] * 76)
    served = serve()
    tab(f"{served.server.url}/tv", TV, served.until).shows("Goal").check("tv-full-board")


def test_a_game_without_pages_gets_a_scoreboard(plug_ins, night, serve, tab):
    plug_ins.add_quiz()
    night.start("quiz")
    served = serve()
    tv = tab(f"{served.server.url}/tv", TV, served.until)
    night.press("ok", "Cy", "gold")
    tv.shows("Cy 1 Ann 0").check("tv-quiz")


def test_the_plain_hourglass_is_on_the_television(night, serve, tab):
    served = serve()
    tv = tab(f"{served.server.url}/tv", TV, served.until)
    night.choose("Hourglass").press("ok").wait(17.5).press("ok")
    tv.shows("43 Paused").check("tv-hourglass")


def test_a_round_and_a_race_as_the_manual_shows_them(night, serve, tab):
    players = ("Jana", "Karola", "Claudio", "Petra", "Momo")
    night.start("balloon", players).play_round(["Petra", "Momo"], 2, ["Petra", "Momo", "Karola"])
    night.play_round(["Jana"], 1, ["Jana", "Claudio"]).flip().wait(31).press("Karola").wait(1)
    with closing(Served(night)) as served:
        tv = tab(f"{served.server.url}/tv", TV, served.until)
        tv.shows("Gold · 31.1 s Karola ○ Silver free").check("tv")
    night.start("race", players[:4])
    while len(night.table.game.moves) < 15 or night.screen != "move":
        night.dial(len(night.table.game.moves) % 5 * (night.screen == "move")).press("ok")
    served = serve()
    tv = tab(f"{served.server.url}/tv", TV, served.until)
    tv.shows(f"{night.game['turn']} rolled {night.table.screen.die}").check("race-tv")


@pytest.mark.parametrize("broken", [False, True])
def test_a_plug_in_brings_the_manuals_page_or_falls_back(plug_ins, night, serve, tab, broken):
    manual = (Path(__file__).parents[2] / "docs/extend/game-pages.md").read_text("utf-8")
    script = manual.split("```js")[1].split("```")[0]
    (pages := night.folder / "pages").mkdir()
    (pages / "view.js").write_text(
        script.replace("view.scores", "view.no.such") if broken else script
    )
    browser = f"BrowserView(__import__('pathlib').Path({str(pages)!r}))"
    plug_ins.add_quiz(f"GAME = replace(GAME, browser={browser})")
    night.start("quiz")
    served = serve()
    tv = tab(f"{served.server.url}/tv", TV, served.until).shows("Ann 0")
    assert ("Buzz!" in tv.text, len(tv.faults)) == (not broken, broken)
    tv.faults.clear()
