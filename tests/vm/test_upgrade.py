"""From the first release to this checkout."""

import json

from tests.standin.pi import BACK
from tests.vm import cards
from tests.vm.box import NAMES, ROSTER, SETTINGS, UNIT

FIRST_RELEASE = "6201614"


def _card_of_the_first_release(pi):
    def install(folder):
        pi.insert(fresh)
        pi.run("echo 'compile = false' >>/etc/pip.conf")  # which saves minutes
        pi.install(commit=FIRST_RELEASE)
        pi.run("sed -i /compile/d /etc/pip.conf")
        pi.reboot_onto(folder)

    fresh = cards.fresh_card(pi.release)
    return cards.kept(pi.release, FIRST_RELEASE, fresh.name, install)


def _history(box):
    games = json.loads(box.run("companion history --json", "pi"))
    return [(game["number"], game["started"], game["over"], game["scores"]) for game in games]


def test_an_upgrade_that_ends_in_a_power_cut_keeps_the_games_and_the_settings(pi):
    box, settings = pi, ROSTER + "ring.leds = 24\n"
    box.insert(_card_of_the_first_release(box))
    box.begin_afresh("ring.leds = 24\n")
    box.choose(-3)  # Settings
    box.reach("settings")
    box.choose(2)  # Sound: off
    box.press(BACK)
    box.reach("home")
    box.turn(3)
    box.begin_game()
    for _ in NAMES:
        box.play_round()
    box.rematch()
    game, history = box.play_round(), _history(box)
    assert [over for _, _, over, _ in history] == [False, True]
    old = box.run(f"readlink /opt/{UNIT}/current")

    said = box.install()
    box.cut()
    assert "Start the service afresh" in said and "A reboot is needed" in said
    assert "dtoverlay=pwm,pin=18,func=2" in box.boot_file().splitlines()
    box.power_on()
    assert old not in box.run(f"ls /opt/{UNIT}")
    status = box.reach("ready")
    assert {key: status["game"][key] for key in game} == game
    assert (status["faults"], _history(box)) == ([], history)
    assert (box.read(SETTINGS).decode(), len(box.ring())) == (settings, 24)
    assert box.play_round()["round"] == 3
    assert not any(box.tones())
    assert "ok    buzzer: hardware PWM" in box.run("companion doctor", "pi")
    box.cut()  # the next test gets the usual card
