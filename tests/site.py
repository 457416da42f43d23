"""A folder on Python's path, in which plug-ins are installed as pip would leave them."""

import importlib
import shutil
import sys
import textwrap
import tomllib
from importlib.metadata import distributions
from pathlib import Path

from companion.plugins import GROUP, installed_games

QUIZ = Path(__file__).parents[1] / "examples/quiz"


class Site:
    def __init__(self, folder):
        self.folder = folder

    @property
    def entries(self):
        found = distributions(path=[str(self.folder)])
        return [entry for each in found for entry in each.entry_points]

    def _register(self, package, name, value):
        (info := self.folder / f"{package}-1.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: {package}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[{GROUP}]\n{name} = {value}\n")
        importlib.invalidate_caches()
        installed_games.cache_clear()

    def add_quiz(self, changed=None, name="quiz"):
        """`changed` is code that makes another GAME out of the quiz's."""
        shutil.copytree(QUIZ / "balloon_quiz", self.folder / "balloon_quiz")
        project = tomllib.loads((QUIZ / "pyproject.toml").read_text())["project"]
        value = project["entry-points"][GROUP]["quiz"]
        if changed:
            head = "from msgspec.structs import replace\nfrom companion.api import *\n"
            head += "from balloon_quiz import GAME, screens, rules\n"
            (self.folder / "changed_quiz.py").write_text(head + textwrap.dedent(changed))
            value = "changed_quiz:GAME"
        self._register("quiz", name, value)

    def remove_all(self):
        shutil.rmtree(self.folder)
        self.folder.mkdir()
        for module in [each for each in sys.modules if "_quiz" in each]:
            del sys.modules[module]
        installed_games.cache_clear()
