import csv
import json
import sqlite3
from pathlib import Path

import pytest

from companion.storage.database import FILE_NAME, FORMAT
from tests.rig import BACK, OK, Night, balloon

SAVED = Path(__file__).parents[1] / "storage/saved"


@pytest.fixture
def evening(tmp_path):
    """A game that "=1+1" wins, and an unfinished one."""
    night = Night(tmp_path, wish=balloon(["Ann", "=1+1", "Cy", "Di"]))
    night.flip().wait(9.89).press("=1+1").wait(5).press("Cy").let_sand_run_out()
    night.score(2, ["=1+1", "Cy"]).play_round(["Cy"], 1, ["Ann", "Di"])
    night.dial(1).choose("Fix a round", "2.", "Ann", "Cy").wait(1).choose("Cy", "Save")
    night.dial(1).choose("Fix a round", "1.", "value", "Save").dial(1).choose("Finish now", "Yes")
    night = night.restart(balloon(["=1+1", "ann", "Ben"])).play_round(correct=["ann", "Ben"])
    return night.restart(balloon())  # in which nobody moves


def test_history_as_text_json_and_csv(companion, evening):
    def history(*flags):
        return companion("history", "--state-dir", evening.folder, *flags)[1]

    games = json.loads(history("--json"))
    assert [(g["number"], g["over"], g["winners"]) for g in games] == [
        (2, False, []),
        (1, True, ["=1+1"]),
    ]
    assert "Ann 2, =1+1 4, Cy 2, Di 1" in history()
    rows = list(csv.DictReader(history("--csv").splitlines()))
    assert (rows[0]["players"], rows[1]["winners"]) == ("'=1+1, ann, Ben", "'=1+1")
    assert not any(cell.startswith("=") for row in rows for cell in row.values())


def test_export_takes_a_games_number(companion, refusal, evening):
    record = json.loads(companion("export", 1, "--state-dir", evening.folder)[1])
    assert record["players"] == ["Ann", "=1+1", "Cy", "Di"]
    assert "no game 9" in refusal("export", 9, "--state-dir", evening.folder)


def test_stats(companion, evening):
    stats = json.loads(companion("stats", "--json", "--state-dir", evening.folder)[1])
    players = {player.pop("name"): player for player in stats.pop("players")}
    assert list(players) == ["=1+1", "Ben", "ann", "Cy", "Di"]
    best = players["=1+1"]
    assert (best["games"], best["wins"], best["points_a_round"]) == (1, 1, 2)
    assert (best["gold_share"], players["Cy"]["gold_share"], best["understood"]) == (1, 0, 0.6)
    assert best["fastest_right"] == 10
    assert stats == {"best_explainer": ["ann"], "fastest": ["=1+1"]}
    assert "Best explainer: ann" in companion("stats", "--state-dir", evening.folder)[1]


def test_no_games_is_no_error(companion, tmp_path):
    assert companion("history", "--json", "--state-dir", tmp_path)[:2] == (0, "[]\n")
    assert "No games" in companion("stats", "--state-dir", tmp_path)[1]


def test_the_device_shows_standings_and_past_games_and_continues_one(evening):
    night = evening.press(BACK, BACK).choose("History", "Standings")
    assert "=1+1 1 of 1\nBen 0 of 0" in night.text
    assert "★ =1+1 4\nAnn 2" in night.press(OK).choose("★ =1+1").text
    night.press(OK).choose("unfinished").press(OK)
    assert night.scores == night.power_cut().scores == {"=1+1": 2, "ann": 1, "Ben": 1}


@pytest.mark.parametrize("dump", sorted(SAVED.glob("*.sql")), ids=lambda path: path.stem)
def test_games_saved_in_every_format_open_whole(companion, tmp_path, dump):
    """Each dump was written by the program of its day. Never change one: add one."""
    database = sqlite3.connect(tmp_path / FILE_NAME)
    database.executescript(dump.read_text(encoding="utf-8"))
    database.close()
    summaries = json.loads(dump.with_suffix(".json").read_text(encoding="utf-8"))
    listed = json.loads(companion("history", "--json", "--state-dir", tmp_path)[1])
    assert all(
        summary.items() <= game.items() for game, summary in zip(listed, summaries, strict=True)
    )
    night = Night(tmp_path)
    assert (night.screen, night.status["locked"], night.status["faults"]) == ("paused", ["Cy"], [])
    assert round(night.status["seconds_left"]) == 40
    assert [match.summary() for match in night.choose("Resume").stored] == summaries


def test_the_present_format_has_a_dump():
    assert (SAVED / f"format-{FORMAT}.sql").exists()
