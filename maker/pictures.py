"""Make the manual's pictures with the simulator: `python -m maker.pictures`."""

import os
import tempfile
from pathlib import Path

import pygame

from companion.daemon.start import Launch
from companion.simulator.legend import legend_of
from companion.simulator.virtual import VirtualDevice
from companion.simulator.window_drawing import SIZE, draw_box
from companion.table.opening import Wish
from hardware.inputs import Button
from maker import DOCS


def photograph(device: VirtualDevice, name: str) -> None:
    surface = pygame.Surface(SIZE)
    draw_box(surface, device.box, set(), legend_of(device.daemon.table))
    pygame.image.save(surface, DOCS / "play" / name)
    device.daemon.close()


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.font.init()
    players = ("Jana", "Karola", "Claudio", "Petra")
    with tempfile.TemporaryDirectory() as folder:
        device = VirtualDevice(Path(folder), Launch(wish=Wish("balloon", players)), seed=1)
        photograph(device.tap(Button.OK).wait(24).tap(Button.SEAT_2).wait(8.3), "device.png")
    with tempfile.TemporaryDirectory() as folder:
        device = VirtualDevice(Path(folder), Launch(wish=Wish("race", players)), seed=1)
        while len(device.daemon.table.game.moves) < 12 or "Bumps" not in device.text:
            choosing = device.status["screen"] == "move"
            device.dial(len(device.daemon.table.game.moves) % 5 * choosing).wait(0.5)
            if "Bumps" not in device.text or len(device.daemon.table.game.moves) < 12:
                device.tap(Button.OK)
        photograph(device, "race.png")


if __name__ == "__main__":
    main()
