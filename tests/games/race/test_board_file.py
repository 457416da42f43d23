import pytest

from companion.cli.launch_flags import launch
from companion.games.race.board import Board
from companion.games.race.board_file import BOARD_FILES
from companion.games.race.screens.track_lights import colours_of
from companion.storage.game_files import read_file

TEXT = """name = "Höhenflug"
track = ["forward", "sun", "lightning", "deflated", "back", "forward"]
balloons = ["red", "black", "grün", "pink"]
cards = [["red", "black", "grün"], ["red", "grün", "pink"]]
"""
BOARD = Board(
    "Höhenflug",
    ("forward", "sun", "lightning", "deflated", "back", "forward"),
    ("red", "black", "grün", "pink"),
    (("red", "black", "grün"), ("red", "grün", "pink")),
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_case_encoding_and_line_ends_make_no_difference(tmp_path, encoding, line_end):
    text = TEXT.upper().replace("HÖHENFLUG", "Höhenflug").replace("LIGHTNING", "Bad Weather")
    (tmp_path / "b").write_bytes(text.replace("\n", line_end).encode(encoding))
    assert read_file(BOARD_FILES, tmp_path / "b") == BOARD


def test_every_balloon_gets_a_colour_of_its_own():
    assert len(set(colours_of(BOARD.balloons))) == 4


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"sun"', '"sunn"', "space 2 is 'sunn', which is unknown; did you mean sun?"),
        ('"grün", "pink"]]', '"grün", "RED"]]', "card 2 shows red twice"),
        ('"grün", "pink"]]', '"grün", "teal"]]', "card 2 shows 'teal'"),
        ('"grün", "pink"]]', '"grün"]]', "card 2 shows 2 balloons"),
        ('"lightning",', '"lightning", "back",' * 3, "cannot finish, as spaces 3 to 8"),
        ('"sun",', '"forward",' * 154, "159 spaces"),
        ("track", "trak", "did you mean track?"),
        ('name = "Höhenflug"', "", "missing key name"),
    ],
)
def test_check_names_the_fault(refusal, tmp_path, old, new, fault):
    (tmp_path / "b.toml").write_text(TEXT.replace(old, new), encoding="utf-8")
    assert fault in refusal("check", tmp_path / "b.toml")


def test_boards_come_from_the_flag_and_from_beside_the_settings(companion, refusal, tmp_path):
    (tmp_path / "boards").mkdir()
    (tmp_path / "boards/bad.toml").write_text("track = 5")
    (path := tmp_path / "boards/Ours.toml").write_text(TEXT, encoding="utf-8")
    (config := tmp_path / "s.toml").write_text("race.board = 'ours'")
    assert "6 spaces, 4 balloons, 2 cards" in companion("check", path)[1]
    flags = dict.fromkeys(("game", "players", "mode", "seconds", "rules", "board", "computers"))
    assert list(launch(config, **flags).game_files[BOARD_FILES]) == ["short", "full", "ours"]
    flags |= {"players": "Ann,Ben", "board": str(path), "computers": "ben:HARD"}
    wish = launch(None, **flags).wish
    assert (wish.game, wish.choices["track"]) == ("race", BOARD.track)
    assert wish.choices["computers"] == {"Ben": "hard"}
    config.write_text("race.board = 'ourz'")
    (tmp_path / "boards/bad.toml").unlink()
    assert "did you mean ours?" in refusal("check", config)


def test_check_warns_of_a_board_that_jams(companion, tmp_path):
    spaces = ["deflated", "lightning", "lightning", "back", "lightning", "lightning"]
    for track, jams in ((spaces, True), (spaces[1:], False)):
        (tmp_path / "b.toml").write_text(f"name = 'Jam'\ntrack = {track}")
        assert ("did not end" in companion("check", tmp_path / "b.toml")[1]) == jams


def test_a_balloon_keeps_its_sharp_s():
    assert BOARD_FILES.parse(TEXT.replace("grün", "Weiß")).balloons[2] == "weiß"
