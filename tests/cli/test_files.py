import pytest

from companion.games.balloon.deck_file import DECKS


def test_check_counts_the_cards_of_a_deck_or_names_the_line(companion, refusal, tmp_path):
    assert "156 cards" in companion("check", DECKS.built_in / "de.csv")[1]
    (path := tmp_path / "words.txt").write_text("easy\thard\nSun\tCrane\nHouse\tTent\n", "utf-16")
    assert "2 cards" in companion("check", path)[1]
    path.write_text("easy;hard\nSun;Crane\nHouse;\n")
    assert "line 3" in refusal("check", path)


@pytest.mark.parametrize("name", ["a.csv", "a.toml"])
def test_a_file_past_the_limit_is_refused(refusal, tmp_path, name):
    with (tmp_path / name).open("wb") as file:
        file.truncate(1 << 24)
    assert "1 MB at most" in refusal("check", tmp_path / name)


@pytest.mark.parametrize("sheet", ["track", "boards"])
def test_print_writes_a_pdf_and_overwrites_only_when_told(
    companion, refusal, tmp_path, monkeypatch, sheet
):
    monkeypatch.chdir(tmp_path)
    assert companion("print", sheet)[0] == companion("print", sheet)[0] == 0
    english = (path := tmp_path / f"{sheet}.pdf").read_bytes()
    assert english.startswith(b"%PDF")
    assert "--output" in refusal("print", sheet, "--language", "de")
    assert companion("print", sheet, "--language", "de", "-o", path)[0] == 0
    assert path.read_bytes() != english
