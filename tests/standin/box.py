"""The stand-in Pi with `companion run` on it."""

import subprocess
import sys
import time
from pathlib import Path

from companion.daemon.status import ask_status
from companion.typesetting.picture import draw
from tests.standin.pi import StandInPi

COMPANION = (sys.executable, "-m", "companion")
BALLOON = ("--game", "balloon", "--players", "Ann,Ben,Cy,Di")


class StandInBox(StandInPi):
    MOCK_LIBRARIES = Path(__file__).with_name("libraries")

    def __init__(self, settings="", **options):
        super().__init__(**options)
        self.state = self.root / "state"
        self.settings = self.root / "settings.toml"
        self.settings.write_text(settings)

    def command(self, name, *flags):
        folders = "--state-dir", str(self.state), "--config", str(self.settings)
        return [*COMPANION, name, *folders, *flags]

    def boot(self, *flags):
        self.start(self.command("run", *flags), timeout=60)
        return self

    def call(self, name, *flags):
        command, folder = self.command(name, *flags), self.root / "cwd"
        return subprocess.run(
            command, env=self.env, cwd=folder, capture_output=True, text=True, timeout=60
        )

    @property
    def status(self):
        return ask_status(self.state)

    def until(self, condition, patience=15):
        """Waits for a thing to happen, and makes no claim on how long it takes."""
        deadline = time.monotonic() + patience
        while not (result := condition()):
            assert time.monotonic() < deadline, f"{self.status}\n{self.log()}"
            time.sleep(0.02)
        return result

    def reach(self, screen, guard=0.0):
        self.until(lambda: self.status["screen"] == screen)
        time.sleep(guard)
        return self

    def lamp(self, pin):
        return bool(self.output(pin)[-1][1])

    def shows(self, page):
        return self.oled().image(1).convert("1").tobytes() == draw(page).tobytes()

    def maps(self):
        """The libraries that the program has loaded."""
        return Path(f"/proc/{self.process.pid}/maps").read_text()
