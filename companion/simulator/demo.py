"""A whole scripted game through the mock pins, faster than life."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from companion.daemon.start import Launch
from companion.games.base import Match
from companion.games.race import computer
from companion.simulator.virtual import VirtualDevice
from companion.table.opening import Wish
from companion.table.race.base import state_of
from companion.table.race.turns import Choose
from hardware.inputs import Button

_PLAYERS = ("Ann", "Ben", "Cy", "Di")

# Who locks in after how many more seconds, who is right, and the word's value.
_ROUNDS = (
    ((("Ben", 31), ("Cy", 12)), ("Ben", "Di"), 2),
    ((("Di", 24), ("Ann", 3), ("Cy", 20)), ("Ann", "Cy", "Di"), 1),
    ((), (), 2),
    ((("Cy", 47), ("Ben", 9)), ("Ann", "Ben", "Cy"), 2),
)

Tell = Callable[[str], None]


def _show(device: VirtualDevice, tell: Tell, happening: str) -> None:
    lines = device.text.splitlines()
    tell("\n".join([happening, *(f"    | {line}" for line in lines), ""]))


def _seat(name: str) -> Button:
    return Button(_PLAYERS.index(name) + 1)


def _balloon(device: VirtualDevice, tell: Tell) -> None:
    for number, (locks, right, value) in enumerate(_ROUNDS, 1):
        _show(device.wait(1), tell, f"Round {number}.")
        _show(device.tap(Button.OK), tell, "OK flips the hourglass.")
        for name, seconds in locks:
            _show(device.wait(seconds).tap(_seat(name)), tell, f"{name} locks in.")
        if device.status["screen"] == "running":
            _show(device.wait(device.status["seconds_left"] + 0.1), tell, "The sand runs out.")
            device.wait(2).tap(Button.OK)
        device.wait(2)
        for name in right:
            device.tap(_seat(name))
        _show(device, tell, "Those who were right press their buttons.")
        device.tap(Button.OK).wait(1).dial(value - 1)
        _show(device, tell, f"It was the {value}-point word.")
        device.tap(Button.OK)


def _race(device: VirtualDevice, tell: Tell) -> None:
    """Ann's hand is on the dial. She chooses as a hard computer would."""
    _show(device, tell, "The deal: Ann is the only person, and three computers race her.")
    _show(device.tap(Button.OK), tell, "She looks at her card.")
    device.wait(2).tap(Button.OK)
    while (screen := device.status["screen"]) != "result":
        assert screen != "error", "a screen has a bug, which is logged above"
        table = device.daemon.table
        if isinstance(table.screen, Choose):
            balloon = computer.choose("hard", table.game, table.screen.die)
            _show(device.dial(state_of(table).movable.index(balloon)), tell, "Ann chooses.")
        elif screen == "flight":
            heading, *story = device.text.splitlines()[:-3]
            tell(f"{heading}: {' '.join(story)}")
        device.tap(Button.OK, then=0.04)
        device.wait(max(0, device.daemon.table.guarded_until - device.now))


_SCRIPTS: dict[str, tuple[Callable[[VirtualDevice, Tell], None], dict[str, object]]] = {
    "balloon": (_balloon, {}),
    "race": (_race, {"computers": {"Ben": "easy", "Cy": "hard", "Di": "easy"}}),
}


def play_demo(game: str, tell: Tell) -> Match:
    """It has a state folder of its own, so no saved game is touched."""
    script, choices = _SCRIPTS[game]
    wish = Wish(game, _PLAYERS, choices)
    with tempfile.TemporaryDirectory() as folder:
        device = VirtualDevice(Path(folder), Launch(wish=wish), seed=1)
        try:
            script(device, tell)
            _show(device, tell, "The game is over.")
            return device.daemon.table.game
        finally:
            device.daemon.close()
