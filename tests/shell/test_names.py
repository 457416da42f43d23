from companion.shell.names import WHEEL
from companion.testing import Night
from hardware.inputs import Button
from tests.rig import BACK, GOLD, OK, balloon


def spell(night, text):
    for letter in (*text.lower(), "✓"):
        night.dial(WHEEL.index(letter) - night.table.screen.at).press(OK)
    return night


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
