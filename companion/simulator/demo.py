"""Play a game's demo through the mock pins, faster than life."""

import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from companion.daemon.start import Launch
from companion.simulator.scripted import ScriptedDevice
from companion.table.match import Match
from companion.table.opening import Wish
from companion.table.script import Demo


def play_demo(game: str, demo: Demo, tell: Callable[[str], None]) -> Match:
    """Play the demo in a state folder of its own, so that no saved game is touched."""
    wish = Wish(game, demo.players, demo.choices)
    with tempfile.TemporaryDirectory() as folder:
        device = ScriptedDevice(Path(folder), Launch(wish=wish), seed=1)
        with closing(device.daemon):
            for text in demo.script(device):
                tell(text)
            tell(device.describe("The game is over."))
            return device.table.game
