"""What the flags do to the game that was on the table."""

import pytest

from tests.rig import OK

OTHERS = ("Ed", "Flo", "Gus")


@pytest.mark.parametrize("was_quit", [False, True])
def test_other_players_set_the_game_aside_and_history_brings_it_back(night, caplog, was_quit):
    scores = night.play_round(["Ben"], 2, ["Ben"]).scores
    if was_quit:
        night.dial(1).choose("Quit", "Yes")
    assert "Last game set aside" in night.start("balloon", OTHERS).text
    assert "Continue it in History" in night.wait(2).text
    assert "game of Ann, Ben, Cy, Di (It's a Balloon!?) is set aside" in caplog.text
    night.dial(1).choose("Quit", "Yes", "History", "unfinished").press(OK)
    assert night.scores == scores


def test_the_warning_takes_no_press_and_ends_with_the_first(night):
    night.play_round().start("balloon", OTHERS).flip()
    assert not any(night.wait(1).daemon.frame.page.warning for _ in range(6))


def test_bringing_an_earlier_game_back_sets_the_later_one_aside(night, caplog):
    night.play_round().start("balloon", OTHERS).play_round()
    assert "Last game set aside" in night.start("balloon").text
    assert "game of Ed, Flo, Gus" in caplog.text


@pytest.mark.parametrize(
    "evening",
    [
        lambda night: night.play_round().start("balloon"),
        lambda night: night.play_round().start(),
        lambda night: night.start("balloon", OTHERS),
        lambda night: night.dial(1).choose("Finish now", "Yes").start("balloon", OTHERS),
    ],
    ids=["the same players", "no flags", "nothing played", "finished"],
)
def test_nothing_is_said_where_nothing_is_set_aside(night, caplog, evening):
    assert "set aside" not in evening(night).text + caplog.text
