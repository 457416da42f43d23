"""Rename and delete on the dial."""

from companion.testing import Night
from tests.rig import BACK, GOLD, OK, balloon
from tests.storage.evenings import games, store


def test_a_game_is_deleted_after_asking(tmp_path):
    store(tmp_path, [100, 101, 102])
    night = Night(tmp_path).choose("History", "Delete a game").dial(1).press(OK)
    assert "Delete game 2?" in night.text
    assert len(night.press(OK).stored) == 3
    assert (night.press(OK).choose("Yes").screen, list(games(tmp_path))) == ("history", [3, 1])
    assert "Ben 2 of 2" in night.press(OK).text
    assert night.press(BACK, BACK).screen == "home"


def test_a_deleted_game_cannot_be_continued(night):
    night.play_round().dial(1).choose("Quit", "Yes", "History", "Delete a game").press(OK)
    assert "No games yet" in night.choose("Yes").text
    assert ("Continue" in night.press(OK).text, night.restart().stored) == (False, [])


def test_a_player_is_renamed_in_every_game_and_on_their_seat(night):
    night.play_round().dial(1).choose("Quit", "Yes", "Names", "Rename somebody", "Ben", "New name")
    night.press(OK).dial(-1).press(OK).dial(2).press(OK).dial(2).press(OK, GOLD)
    assert "Rename in every game?\nBen →\nBo" in night.text
    assert "Bo seat 2" in night.choose("Yes").text
    assert list(night.press(BACK).choose("Continue").scores) == ["Ann", "Bo", "Cy", "Di"]
    assert night.after_a_power_cut().game == night.game


def test_two_spellings_are_merged_but_not_two_people(night):
    night = night.play_round().restart(balloon(["Ann", "Benny", "Cy"])).play_round()
    night.dial(1).choose("Quit", "Yes", "History", "Rename somebody", "Benny", "Ann", "Yes")
    assert "they are two people" in night.text.replace("\n", " ")
    night.press(OK).choose("History", "Rename somebody", "Benny", "Ben")
    assert "Make them one person?" in night.text
    assert [match.setup.players[1] for match in night.choose("Yes").stored] == ["Ben", "Ben"]
