from tests.rig import OK


def test_the_sand_time_is_changed_at_the_result_for_the_rematch_alone(night):
    host = night.host()
    night.play_round(correct=["Ben"])
    assert host.send("set", key="balloon.seconds", value=45) == "You cannot do that now."
    finished = night.dial(1).choose("Finish now", "Yes").stored[0]
    assert host.send("set", key="balloon.seconds", value=45) is None
    night.press(OK).choose("Rematch").flip()
    assert round(night.status["seconds_left"]) == 45
    assert night.stored[1] == finished


def test_a_double_ok_at_the_result_starts_no_rematch(night):
    night.play_round().dial(1).choose("Finish now", "Yes").press("ok")
    assert night.tap(night.button("ok")).game["over"]
