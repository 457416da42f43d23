import json
import sqlite3
from pathlib import Path

import pytest

from companion.storage.database import FILE_NAME
from tests.rig import GOLD

CASES = sorted(Path(__file__).parents[1].glob("cases/*.json"))
GOOD = {"format": 1, "game": "balloon", "players": ["Zoë", "Ben", "Cy"], "moves": []}


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_each_case_gives_its_summary_or_is_refused_at_its_move(companion, refusal, path):
    case = json.loads(path.read_text(encoding="utf-8"))
    if "refuse" in case:
        assert f"move {case['refuse']} is illegal" in refusal("replay", path)
    else:
        assert json.loads(companion("replay", path, "--json")[1]) == case["expect"]


def test_an_export_replays_to_what_the_device_shows(companion, night, tmp_path):
    night.play_round(["Cy"], 2, ["Cy"]).flip().press(GOLD)
    record = tmp_path / "game.json"
    record.write_text(companion("export", "--state-dir", night.folder)[1])
    assert json.loads(companion("replay", record, "--json")[1]) == night.game
    assert "Ann 2, Ben 0, Cy 3, Di 0" in companion("replay", record)[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_record_is_read_as_editors_save_it(companion, tmp_path, encoding, line_end):
    text = json.dumps(GOOD, indent=1, ensure_ascii=False).replace("\n", line_end)
    (tmp_path / "r").write_bytes(text.encode(encoding))
    assert json.loads(companion("replay", tmp_path / "r", "--json")[1])["explainer"] == "Zoë"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (json.dumps(GOOD)[:40], "cut short"),
        ("{'format': 1}", "line 1, column 2"),
        ("[]", "a JSON object"),
        pytest.param("[" * 100_000, "nested", id="nested"),
        ("\0\0\1\2", "not a text file"),
        ({"format": 2}, "upgrade"),
        ({"game": "chess"}, "unknown game 'chess'"),
        ({"mode": "solo"}, "mode: unknown value 'solo'; use competitive or coop"),
        ({"players": ["A", "B"]}, "3 to 8 players, not 2"),
        ({"players": ["A", "B", "a"]}, "a is named twice"),
        ({"players": ["A", "B", 3]}, "players, entry 3: expected text"),
        ({"moves": [{"move": "flip"}, {"move": "jump"}]}, "move 2 is illegal: move: unknown value"),
        ({"moves": [{"move": "void"}, {"move": "jump"}]}, "move 1 is illegal"),
        ({"moves": [{"move": "flip"}, {"move": "lock"}]}, "missing key player"),
        ({"moves": [{"move": "score", "value": 3, "correct": []}]}, "use 1 or 2"),
    ],
)
def test_a_bad_record_gets_one_line(refusal, tmp_path, content, cause):
    path = tmp_path / "bad.json"
    path.write_text(content if isinstance(content, str) else json.dumps(GOOD | content))
    line = refusal("replay", path)
    assert cause in line
    assert "bad.json" in line


def test_missing_files_and_games_get_one_line(refusal, tmp_path):
    assert "No such file" in refusal("replay", tmp_path / "nope.json")
    assert "no game is saved" in refusal("export", "--state-dir", tmp_path / "nope")
    assert not (tmp_path / "nope").exists()


def test_a_database_from_a_newer_version_is_left_untouched(refusal, night):
    night.flip().daemon.close()
    path = night.folder / FILE_NAME
    database = sqlite3.connect(path)
    database.execute("PRAGMA user_version = 99")
    database.close()
    before = path.read_bytes()
    assert "newer version" in refusal("export", "--state-dir", night.folder)
    with pytest.raises(Exception, match="newer version"):
        night.after_a_power_cut()
    assert path.read_bytes() == before
