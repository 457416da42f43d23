from hardware.inputs import Button
from tests.rig import BACK, GOLD, OK


def test_the_plain_hourglass_shows_the_first_and_second_press(night):
    night.press(BACK, BACK).choose("Hourglass").dial(-6).press(OK).wait(9.89)
    assert night.box.lit == (True, True)
    night.tap(Button(3), then=0.16).tap(Button(3)).tap(GOLD).tap(Button(1))
    assert "20\n1. Cy 10.0 s\n2. Gold +0.320 s" in night.text
    assert (night.box.lit, night.game) == ((False, False), None)
    assert night.press(OK).wait(50).press(OK).wait(20).daemon.frame.page.big == "0"
    assert "1. Cy" in night.text
    assert round(night.press(OK).status["seconds_left"]) == 30
    assert night.after_a_power_cut().choose("Hourglass").daemon.frame.page.big == "30"
