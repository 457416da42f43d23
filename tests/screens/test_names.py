from companion.screens.speller import GROUPS
from companion.testing import Night
from companion.typesetting.font import can_draw
from hardware.inputs import Button
from tests.rig import BACK, GOLD, OK, balloon


def shortest(clicks, round):
    return (clicks + round // 2) % round - round // 2


def spell(night, text):
    """Returns how many clicks and presses it took."""
    inputs = 0
    for letter in (*text.lower(), "✓"):
        group = next(at for at, letters in enumerate(GROUPS) if letter in letters)
        night.dial(clicks := shortest(group - night.table.screen.group, len(GROUPS))).press(OK)
        inputs += abs(clicks) + 1
        if letter != "✓":
            way = GROUPS[group].index(letter) - night.table.screen.letter
            night.dial(clicks := shortest(way, len(GROUPS[group]))).press(OK)
            inputs += abs(clicks) + 1
    return inputs


def test_a_name_is_spelled_with_the_dial_and_kept(tmp_path):
    night = Night(tmp_path).choose("Names", "Player 2", "New name").press(OK, BACK)
    spell(night, "björn-émile")
    night = night.power_cut().choose("Balloon!?").dial(1).press(OK)
    assert list(night.scores) == ["Player 1", "Björn-Émile", "Player 3"]


def test_the_roster_from_the_file_fills_the_seats_and_a_name_moves(tmp_path):
    night = Night(tmp_path, {"table": {"roster": ["Ann", "Ben", "Cy"]}}).press(OK).dial(2)
    assert "Ann seat 1\nBen seat 2\nCy seat 3\nPlayer 4 seat 4" in night.text
    night.press(GOLD, Button(4), OK).choose("Ann", "Done").press(OK)
    assert list(night.scores) == ["Player 1", "Ben", "Cy", "Ann"]


def test_the_same_group_starts_again_in_two_presses(tmp_path):
    night = Night(tmp_path, wish=balloon()).press(BACK, BACK).choose("co-op")
    night.press(Button(2), Button(7), OK).dial(1).choose("Finish now", "Yes")
    night = night.restart().press(OK, OK)
    assert night.table.game.setup.seating == {1: "Ann", 3: "Cy", 4: "Di", 7: "Player 7"}
    assert (night.screen, night.table.game.setup.mode) == ("ready", "coop")


def test_back_before_the_first_flip_keeps_the_names(night):
    assert list(night.press(BACK, OK).scores) == ["Ann", "Ben", "Cy", "Di"]


def test_the_table_picks_who_begins_and_everyone_keeps_their_button(night):
    night = night.dial(1).choose("Who begins", "Cy").power_cut(balloon())
    assert list(night.scores) == ["Cy", "Di", "Ann", "Ben"]
    assert night.flip().press(Button(3), Button(1)).status["locked"] == ["Ann"]


def test_a_name_like_a_default_one_is_never_doubled(tmp_path):
    night = Night(tmp_path, wish=balloon(["player 4", "Ben", "Cy"])).press(BACK).dial(1).press(OK)
    assert list(night.scores) == ["player 4", "Ben", "Cy", "Player 12"]


def test_whoever_loses_a_seat_stays_on_the_roster_until_forgotten(night):
    night.dial(1).choose("Names", "Ben", "No name", "Player 2")
    assert "Ben" in night.text
    night.press(BACK).choose("Forget a name", "Ben", "Yes", "Player 2")
    assert "Ben" not in night.text


def test_home_offers_the_game_that_was_played_last_even_by_flags(tmp_path):
    night = Night(tmp_path, wish=balloon(mode="coop")).dial(1).choose("Finish now", "Yes")
    assert "▶ Balloon co-op" in night.press(OK).choose("Home").text


def test_join_takes_no_more_than_a_game_allows(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.games.balloon.Setup.player_counts", range(3, 5))
    assert len(Night(tmp_path).press(OK).dial(9).press(Button(8), OK).scores) == 4


SIX = ["Jana", "Karola", "Claudio", "Petra", "Tom", "Yusuf"]


def test_six_names_on_the_dial_take_under_six_inputs_a_letter(tmp_path):
    night = Night(tmp_path).choose("Names")
    inputs = sum(2 + spell(night.press(OK, OK), name) for name in SIX)
    assert list(night.table.memory.seats.values()) == SIX
    assert inputs < 6 * len("".join(SIX)) + 30


def test_on_a_pc_names_are_typed_one_after_another(tmp_path):
    night = Night(tmp_path).choose("Names").type("jana\nΔημήτρης\nжанна, \nMcKay 2\n")
    assert list(night.table.memory.seats.values()) == ["Jana", "Δημήτρης", "Жанна", "McKay 2"]
    assert "Δημήτρης seat 2" in night.type("1").text


def test_once_all_who_have_joined_are_named_the_cursor_is_on_done_and_typing_goes_on(tmp_path):
    night = Night(tmp_path).press(OK, 1, 2, 3, GOLD).type("ann\nben\ncy\n")
    assert "▶ Done" in night.text
    assert night.type("di\n").table.memory.seats[4] == "Di"


def test_typing_does_nothing_on_other_screens(night):
    assert night.flip().type("gs12").status["locked"] == []


def test_a_name_that_cannot_be_drawn_shows_its_seat_on_every_screen(tmp_path):
    players = ["李明", "Zoë 🎈", "דוד", "Жанна"]
    night = Night(tmp_path).start("balloon", players).play_round(["דוד"], 2, players[1:])
    assert night.text.startswith("Zoë explains")
    assert ("1. Seat 1" in night.text, "2. Seat 3" in night.text) == (True, True)
    night.dial(1).choose("Finish now", "Yes").press(OK).choose("Home", "History").press(OK, OK)
    night.dial(1).press(OK, BACK, BACK).choose("Names").press(OK)
    night.start("race", players).press_at_random(150)
    assert [page.text for page in night.pages if not can_draw(page.text.replace("\n", ""))] == []


def test_a_name_changes_in_mid_game_and_in_no_other(tmp_path):
    night = Night(tmp_path).start("balloon", ["Ann", "Ben", "Player 3"]).play_round()
    night.start("balloon", ["Ben", "Ann", "Player 3"]).play_round(["Player 3"], 1, ["Player 3"])
    night.dial(1).choose("Change a name", "Player 3").type("ann\n")
    assert "is called Ann" in night.text.replace("\n", " ")
    night.press(OK, BACK, BACK, BACK).type("Cy\n").power_cut()
    assert night.scores == {"Ben": 1, "Ann": 0, "Cy": 2}
    assert (night.stored[1].state.players[2], night.table.memory.seats[3]) == ("Player 3", "Cy")


def test_typing_a_name_that_has_a_seat_unseats_nobody(tmp_path):
    night = Night(tmp_path).choose("Names").type("Gus\ngus\n")
    assert "Gus has seat 1 already" in night.text
    assert night.type("\n B\n").table.memory.seats == {1: "Gus", 2: "Gus B"}
