"""A game by the buttons, inside the service's sandbox."""

from companion.table.page import Page, centred
from tests.standin.pi import GOLD_LAMP, OK, SEATS, SILVER_LAMP, tap
from tests.vm.box import NAMES, UNIT

STOP = Page(
    rows=centred("No answer yet?", "Write a word now."), hint="OK: all have written", big="STOP"
)


def test_a_whole_game_through_gpiod_with_the_buzzer_on_hardware_pwm(box):
    process = box.unit("MainPID")
    confined = box.run(f"grep -E '^(CapEff|NoNewPrivs|Seccomp):' /proc/{process}/status").split()
    assert confined[1::2] == ["0" * 16, "1", "2"]
    assert box.run(f"ps -o user:30= {process}").strip() == UNIT
    box.begin_game()
    assert f"|{UNIT}" in box.run("grep gpio- /sys/kernel/debug/gpio")  # lgpio would be "lg"
    box.tones()

    box.press(OK)
    box.until(lambda: box.lamp(GOLD_LAMP) and box.lamp(SILVER_LAMP))
    box.until(lambda: sum(blue > red for red, _, blue in box.ring()) > 50)
    bouncy = tap(SEATS[2], hold=0.2, bounce=(0.0003, 0.0006))
    box.play(bouncy + tap(SEATS[1], at=0.001, hold=0.2))
    box.until(lambda: not box.lamp(GOLD_LAMP) and not box.lamp(SILVER_LAMP))
    assert box.status["locked"] == [NAMES[2], NAMES[1]]
    box.press(OK)
    box.reach("paused")
    box.choose(1)  # End the round
    box.until(lambda: box.shows(STOP))
    box.reach("last_chance")
    box.press(OK)
    box.reach("answers")
    box.press(SEATS[1], SEATS[2], OK)
    box.reach("value")
    assert list(box.score()["scores"].values()) == [4, 2, 3, 0]
    box.reach("ready")
    for _ in range(3):
        game = box.play_round()
    assert (list(game["scores"].values()), game["winners"]) == ([7, 4, 8, 5], [NAMES[2]])

    tones = box.tones()
    assert len({hertz for hertz in tones if 200 < hertz < 5000}) >= 5
    box.until(lambda: tones.extend(box.tones()) or tones[-1] == 0)
    assert (box.status["faults"], box.unit("MainPID")) == ([], process)
    assert "companion:" not in box.log()
