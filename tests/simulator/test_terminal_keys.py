import pytest

from companion.simulator.hands import Hands
from companion.simulator.terminal_keys import TerminalKeys
from hardware.inputs import Button, Press
from hardware.mock import MockBox
from hardware.wiring import Wiring

GOLD, SILVER, OK = Button.GOLD, Button.SILVER, Button.OK


def presses(*keys, until=4):
    """What the debouncer makes of keys, each given with its time."""
    now, keys, made = 0.0, list(keys), []
    box = MockBox(Wiring(), lambda: now)
    keyboard = TerminalKeys(hands := Hands(box, print))
    while now < until:
        now += 0.005
        while keys and keys[0][0] <= now:
            keyboard.type(keys.pop(0)[1], "", now)
        keyboard.tend(now)
        hands.tend()
        made += [each.button for each in box.controls.poll(now).gestures if isinstance(each, Press)]
    return made, hands.held


@pytest.mark.parametrize(
    ("delay", "every"), [(0.25, 0.033), (0.5, 0.03), (0.66, 0.04), (0.375, 0.085), (0.03, 0.03)]
)
@pytest.mark.parametrize("seconds", [0.71, 3])
@pytest.mark.parametrize("key", ["g", " "])
def test_a_held_key_is_one_press(key, seconds, delay, every):
    repeats = [(delay + n * every, key) for n in range(int((seconds - delay) / every) + 1)]
    assert len(presses((0, key), *repeats)[0]) == 1


@pytest.mark.parametrize("gap", [0, 0.12, 0.3, 0.66, 1.1])
def test_keys_that_are_typed_are_each_a_press_in_their_order(gap):
    keys = [(n * gap, key) for n, key in enumerate("ggg3s")]
    assert presses(*keys, until=6)[0] == [GOLD, GOLD, GOLD, Button(3), SILVER]


@pytest.mark.parametrize("keys", ["gs2", "GS2", "γσ2", "ΓΣ2", "пы2", "пі2", "gsé", "gsě", "עד2"])
def test_a_key_counts_by_its_place(keys):
    assert presses(*((0, key) for key in keys))[0] == [GOLD, SILVER, Button(2)]


def test_a_stray_h_locks_nothing_up():
    seat = Button(1)
    assert presses((0, "h"), (0.3, "1")) == ([seat], {seat})
    assert presses((0, "h"), (0.3, "1"), until=16) == ([seat], set())
    assert presses((0, "h"), (2.5, "1")) == ([seat], set())
    assert presses((0, "h"), (0.3, "g"), (3, "g")) == ([GOLD, GOLD], set())
    assert presses((0, "h"), (0.3, " "), (2, " ")) == ([OK, OK], set())
