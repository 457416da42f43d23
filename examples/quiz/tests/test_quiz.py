import pytest

from balloon_quiz.rules import Ask, Buzz, Judge, QuizSetup
from companion.api import Illegal, Match

PLAYERS = ["Ann", "Ben", "Cy"]


def test_the_first_to_press_answers_and_gold_scores_it(night):
    night.start("quiz", PLAYERS).press("ok", "Ben", "Ann")
    assert (night.game["answering"], night.lamps) == ("Ben", (True, True))
    night.press("gold")
    assert night.scores == {"Ann": 0, "Ben": 1, "Cy": 0}


def test_silver_locks_a_player_out_of_this_question_only(night):
    night.start("quiz", PLAYERS).press("ok", "Ben", "silver", "Ben")
    assert (night.screen, night.game["locked_out"]) == ("question", ["Ben"])
    assert [(0, 0, 0) not in night.wait(1).arc_of(name) for name in PLAYERS] == [True, False, True]
    night.press("Cy", "gold", "ok", "Ben")
    assert night.game["answering"] == "Ben"


def test_a_question_ends_when_all_are_wrong_or_nobody_knows(night):
    night.start("quiz", ["Ann", "Ben"]).press("ok", "Ann", "silver", "Ben", "silver")
    assert "Question 2" in night.press("ok").text
    assert (night.press("ok").screen, night.scores) == ("scores", {"Ann": 0, "Ben": 0})


def test_a_press_before_the_question_does_nothing(night):
    assert night.start("quiz", PLAYERS).press("Ann", "ok").game["answering"] is None


def test_from_the_menu_to_a_win_that_outlasts_a_power_cut(night):
    night.start(settings={"quiz": {"points": 1}}).choose("Quiz").press(1, 4, "ok")
    night.press("ok", 4, "gold").power_cut()
    assert "Player 4 wins!" in night.text


def test_back_takes_a_point_back(night):
    night.start("quiz", PLAYERS).press("ok", "Cy", "gold", "back").power_cut()
    assert (night.screen, night.scores["Cy"]) == ("answering", 0)


def test_it_speaks_german(night):
    night.start("quiz", PLAYERS, settings={"table": {"language": "de"}})
    assert "Frage 1" in night.press("ok").text


def test_the_rules_refuse_a_player_who_is_locked_out():
    with pytest.raises(Illegal, match="move 4 is illegal: Ann may not answer"):
        moves = [Ask(), Buzz("Ann"), Judge(right=False), Buzz("Ann")]
        Match.replay(0, QuizSetup(players=tuple(PLAYERS)), moves)


@pytest.mark.parametrize("seed", range(3))
def test_no_presses_crash_it_or_lose_a_move(night, seed):
    assert night.start("quiz", PLAYERS).press_at_random(seed=seed) > 0
