import json
import re

import pytest

from companion.plugins import installed_games
from companion.web.app import STATIC

FOLDERS = [STATIC, *(game.browser.folder for game in installed_games())]


def said_in(folder):
    code = "".join(path.read_text("utf-8") for path in folder.rglob("*.js"))
    return set(re.findall(r'\bsay\(\s*"([^"]+)"', code))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.parent.name)
def test_the_german_is_whole_and_current(folder):
    german = json.loads((folder / "de.json").read_text("utf-8"))
    sources = (*folder.parent.glob("*.py"), *folder.rglob("*.js"))
    code = "".join(path.read_text("utf-8") for path in sources)
    assert said_in(folder) - german.keys() <= (set() if folder == STATIC else said_in(STATIC))
    assert [english for english in german if f'"{english}"' not in code] == []
    for english, text in german.items():
        assert text and sorted(re.findall(r"{\w+}", text)) == sorted(re.findall(r"{\w+}", english))
