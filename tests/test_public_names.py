import importlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

from companion import api
from companion.games import base
from companion.testing import Night

PROJECT = Path(__file__).parents[1]
MANUAL = (PROJECT / "docs/extend/python.md").read_text("utf-8")


def section(heading):
    return MANUAL.split(f"# {heading}\n")[1].split("\n#")[0]


def first_column(text):
    cells = " ".join(re.findall(r"^\| (`.*?) \|", text, re.MULTILINE))
    return re.findall(r"`(\w+)[`(]", cells)


def test_a_program_written_for_the_first_release_still_runs():
    program = PROJECT / "tests/released/program.py"
    done = subprocess.run([sys.executable, program], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("all holds\n", "")


@pytest.mark.parametrize("module", [api, base], ids=lambda module: module.__name__)
def test_the_manual_names_all_that_a_module_exports_and_no_more(module):
    assert sorted(first_column(section(f"`{module.__name__}`"))) == sorted(module.__all__)


@pytest.mark.parametrize("kind", [api.Game, api.Table, api.Screen, api.Scene, api.State, api.Setup])
def test_the_members_that_the_manual_names_exist(kind, night):
    example = api.Scene(night.table, night.now) if kind is api.Scene else kind
    names = first_column(section(f"`{kind.__name__}`"))
    assert names
    assert [n for n in names if not hasattr(example, n) and n not in kind.__annotations__] == []


def test_the_manual_names_every_field_of_a_game():
    assert set(api.Game.__struct_fields__) <= set(first_column(section("`Game`")))


def test_what_the_manual_says_of_night_exists(night):
    names = first_column((PROJECT / "docs/extend/testing.md").read_text("utf-8"))
    assert isinstance(night, Night) and names
    assert [name for name in names if not hasattr(night, name)] == []


def test_the_other_public_names_can_be_imported():
    rows = re.findall(r"^\| `([\w.]+)` \| (.*) \|", section("Other modules"), re.MULTILINE)
    assert rows
    for module, names in rows:
        for name in re.findall(r"`(\w+)`", names):
            assert hasattr(importlib.import_module(module), name)


def test_no_file_outside_the_games_is_named_for_one_or_spells_its_name():
    for path in (PROJECT / "companion").rglob("*.py"):
        if "games" not in path.relative_to(PROJECT).parts[:2]:
            assert not re.search("balloon|race|cardboard|deck", path.stem), path
            assert not re.search(r'"(balloon|race|cardboard)["\\.]', path.read_text("utf-8")), path


def test_the_guides_excerpts_are_the_quizs_own_code():
    guide = (PROJECT / "docs/extend/adding-a-game.md").read_text("utf-8")
    code = "".join(path.read_text("utf-8") for path in (PROJECT / "examples/quiz").rglob("*.py"))
    blocks = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    parts = [part for block in blocks for part in block.split("\n\n\n")]
    own = ["class Waiting", "class Peeking", "def parse", "QUESTIONS = FileKind[list[str]]"]
    assert [part.split("(")[0] for part in parts if part not in code] == own
