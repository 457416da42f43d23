"""Decks as spreadsheets save them, with a column of easy words and one of hard words."""

import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import Mistake
from companion.games.balloon.deck_file import DECKS
from companion.games.balloon.word_lists.shapes import deck_from
from companion.reading.text import MEGABYTE
from companion.storage.game_files import read_file

DECK = (("Tür", "Känguru"), ("Ice cream", "Föhn"))
ROWS = "Tür,Känguru\nIce cream,Föhn\n"
CLEAN = "easy,hard\n" + ROWS
SEMICOLONS = CLEAN.replace(",", ";")

SAME_DECK = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "no last line end": CLEAN.strip(),
    "sep line": "sep=;\n" + SEMICOLONS,
    "sep line with its own delimiter": "sep=|\n" + CLEAN.replace(",", "|"),
    "empty rows": "\n,\n" + CLEAN.replace("\n", '\n\n,,,\n , \n"",""\n'),
    "title": "Our words\n\n" + CLEAN,
    "title with other delimiters": "Words; by Jana\tMay, June\n" + CLEAN,
    "title that says easy and hard": "Some easy, some hard\n" + CLEAN,
    "title like a header": "Our words, easy, hard\nby Jana\n" + CLEAN,
    "title like a header with commas": "Easy, hard\n" + SEMICOLONS,
    "title with a stray quote": '"Our words\n' + CLEAN,
    "title of two lines": '"Our\nwords",\n' + CLEAN,
    "header in capitals and padded": " EASY ,\u00a0Hard \n" + ROWS,
    "header in German": "Leicht,Schwer\n" + ROWS,
    "header in other German": "einfach,schwierig\n" + ROWS,
    "columns swapped": "hard,easy\nKänguru,Tür\nFöhn,Ice cream\n",
    "extra columns": 'no,easy,note,hard\n1,Tür,"a,\nb",Känguru\n2,Ice cream,,Föhn\n3,,,\n',
    "empty columns": ",easy,,hard,\n,Tür,,Känguru,\n,Ice cream,,Föhn,,,\n",
    "numbered rows": ",easy,hard\n0,Tür,Känguru\n1,Ice cream,Föhn\n",
    "quoted": '"easy","hard"\n"Tür" , "Känguru" \n"Ice\ncream","Föhn"\n',
    "repeated header": "easy,hard\nTür,Känguru\n\ufeffEasy,Hard\nIce cream,Föhn\n",
    "repeated header, swapped": "easy,hard\nTür,Känguru\nhard,easy\nFöhn,Ice cream\n",
    "repeated cards": CLEAN + ROWS,
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "odd blanks": "easy,hard\n Tür\u200b ,Kän\u00adguru\nIce \u00a0\tcream,Föhn\n",
}


@pytest.mark.parametrize("kind", SAME_DECK)
def test_everyday_forms_give_the_same_deck(kind):
    assert deck_from(SAME_DECK[kind]).cards == DECK


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_give_the_same_deck(tmp_path, encoding, end):
    path = tmp_path / "deck.csv"
    path.write_bytes(SEMICOLONS.replace("\n", end).encode(encoding))
    assert read_file(DECKS, path).cards == DECK


def test_a_zero_width_space_does_not_garble_a_file_in_utf_8(tmp_path):
    (path := tmp_path / "deck.txt").write_text("sock\u200b\nmug\nowl\nkite\n", "utf-8")
    assert read_file(DECKS, path).cards == (("sock", "mug"), ("owl", "kite"))


@pytest.mark.parametrize(
    ("cell", "word"),
    [
        ('"Salt, pepper"', "Salt, pepper"),
        ("Salt; pepper", "Salt; pepper"),
        ('"""Big"" wheel"', '"Big" wheel'),
        ('12" record', '12" record'),
        ("Hard hat", "Hard hat"),
        ("u\u0308" * 40, "ü" * 40),
    ],
)
def test_a_word_is_kept_as_it_was_meant(cell, word):
    assert deck_from(f"{CLEAN}Sun,{cell}\n").cards == (*DECK, ("Sun", word))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "too few cards; give at least 4 different words"),
        ("\n" + ROWS, "line 2: the words may be in column 1 .'Tür'., column 2"),
        (CLEAN + "Sun,Salt, pepper\n", "line 4: 'pepper' has no heading"),
        ("easy,hard,,\nSun,Salt, pepper,\n" + ROWS, "line 2: 'pepper' has no heading"),
        ("easy,hard\n", "too few cards"),
        ("easy,hard\nSun,Owl\nSun,Owl\n", "too few cards"),
        ("easy,hard\nSun,Owl\nHat,\x1b\n", "too few cards; .*; line 3: .* garbled"),
    ],
)
def test_a_mistake_names_its_line_and_cure(text, message):
    with pytest.raises(Mistake, match=f"^{message}"):
        deck_from(text)


@pytest.mark.parametrize(
    ("more", "warning"),
    [
        ("Sun\n", "line 4: 'Sun' is half a card"),
        ("\n,Owl\n", "line 5: 'Owl' is half a card"),
        ('"Top\nhat",Owl\nSun,\n', "line 6: 'Sun' is half a card"),
        ("Sun;Owl\n", "line 4: 'Sun;Owl' is half a card"),
        ("Sun," + "x" * 41, "line 4: 'x+...' is left out; shorten it to 40"),
        ("Sun,\x1b[32mOwl\n", "line 4: .* garbled"),
        ("Sun,O\x1fwl\n", "line 4: .* garbled"),
        ('Sun,"Owl\nHat,Bee\n', "line 4: .* a quote is not closed"),
        ('Sun,"Owl\nHat,"Bee"\n', "line 4: .* a quote is not closed"),
        ('Sun,"Owl\nHat,Bee"\n', "line 4: .* a quote is not closed"),
    ],
)
def test_a_bad_row_is_named_and_the_other_cards_stand(more, warning):
    deck = deck_from(CLEAN + more)
    assert deck.cards[:2] == DECK
    assert re.match(warning, deck.reading.warnings[0])


def test_two_columns_of_one_level_are_both_kept():
    cards = deck_from("easy,hard,easy,hard\nSun,Owl,Hat,Bee\n").cards
    assert cards == (("Sun", "Owl"), ("Hat", "Bee"))


@pytest.mark.parametrize(
    ("start", "filling", "message"),
    [
        ("easy,hard\nSun,", "x", "too few cards.*line 2: 'x+...' is left out"),
        ("", "a\n", "too many lines; keep 50000 at most"),
        ("easy,hard\n", ",", "too few cards"),
        ("easy", "x", "too few cards.*line 1: 'easyx+...' is left out; shorten it to 40"),
    ],
)
def test_a_megabyte_of_nonsense_gets_a_short_answer(start, filling, message):
    with pytest.raises(Mistake, match=f"^{message}.{{,150}}$"):
        deck_from(start + filling * (MEGABYTE // len(filling)))


def test_a_mistake_in_a_file_names_the_file(tmp_path):
    path = tmp_path / "ours.csv"
    path.write_text("easy,hard\nSun,Owl,Ant\nHat,Bee\n")
    with pytest.raises(Mistake, match=r"ours\.csv: line 2: "):
        read_file(DECKS, path)
    path.write_bytes(b"\n" * (MEGABYTE + 1))
    with pytest.raises(Mistake, match="a deck file may hold 1 MB at most"):
        read_file(DECKS, path)


@given(st.lists(st.sampled_from([CLEAN, "sep=", "easy", "hard", *',;\t"\n\r\0 ']) | st.text()))
def test_any_text_is_a_deck_or_a_mistake_of_one_line(parts):
    try:
        deck = deck_from("".join(parts)).cards
    except Mistake as mistake:
        assert str(mistake).startswith(("line ", "too few")) and str(mistake).isprintable()
    else:
        assert len(set(deck)) == len(deck) >= 2
        assert all(0 < len(word) <= 40 for card in deck for word in card)
