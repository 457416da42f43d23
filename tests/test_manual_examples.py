"""The examples that a reader would copy from the manual work as they stand."""

import json
import re
from pathlib import Path
from textwrap import dedent

import pytest

DOCS = Path(__file__).parents[1] / "docs"


def example(page, language, number=0):
    blocks = re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    return dedent(blocks[number])


@pytest.mark.parametrize("page", ["build/install.md", "build/settings.md", "play/race.md"])
def test_the_settings_and_the_board_pass_the_check(companion, tmp_path, page):
    (path := tmp_path / "example.toml").write_text(example(page, "toml"), "utf-8")
    assert companion("check", path)[0] == 0


def test_the_record_replays(companion, tmp_path):
    (path := tmp_path / "record.json").write_text(example("extend/formats.md", "json"), "utf-8")
    summary = json.loads(companion("replay", path, "--json")[1])
    assert summary["scores"] == {"Ann": 4, "Ben": 1, "Cy": 3, "Di": 0}


@pytest.mark.parametrize("number", [0, 1])
def test_the_tests_of_a_round_and_of_phones_pass(night, number):
    names = {}
    exec(example("extend/testing.md", "python", number), names)
    (test,) = (value for name, value in names.items() if name.startswith("test_"))
    test(night)
