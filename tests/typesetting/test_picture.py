from itertools import combinations
from string import ascii_letters, digits

import pytest

from companion.table.page import Page, Row
from companion.typesetting.font import Face, glyph, glyphs
from companion.typesetting.picture import draw, layout, wrapped

GREEK = "αβγδεζηθικλμνξοπρςστυφχψωΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"
RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяАБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"


def ink(picture):
    return picture.convert("L").tobytes().count(255)


@pytest.mark.parametrize("text", ["Björn-Émile", "ÅÄÖÜ gjpqy", "W" * 40])
def test_every_pixel_of_every_letter_reaches_the_picture(text):
    for page in (Page(rows=(Row(text, "12"),)), Page(corner="ÉÄgy"), Page(big="188")):
        letters = [each for placed in layout(page) for each in glyphs(placed.text, placed.face)]
        assert ink(draw(page)) == sum(ink(each.picture) for each in letters)


def test_text_that_cannot_fit_ends_in_an_ellipsis_and_leaves_the_score():
    score, name = [each for each in layout(Page(rows=(Row("W" * 40, "12"),))) if each.text]
    assert (score.text, name.text[-2:], name.cut) == ("12", "W…", True)


def test_a_letter_that_the_font_lacks_becomes_a_question_mark():
    face = Face(9)
    assert glyph("?", face) not in [glyph(letter, face) for letter in "őłΩήЖёї"]
    assert glyph("龍", face) == glyph("?", face)


@pytest.mark.parametrize("alphabet", [ascii_letters + digits + "äöüß", GREEK, RUSSIAN])
def test_bold_letters_are_heavier_and_no_two_are_alike(alphabet):
    plain, bold = ([glyph(each, Face(9, bold)) for each in alphabet] for bold in (False, True))
    assert all(ink(a.picture) < ink(b.picture) for a, b in zip(plain, bold, strict=True))
    assert all(a != b for a, b in combinations(bold, 2))


@pytest.mark.parametrize("size", [9, 12, 14, 18, 24, 32, 38])
def test_a_bold_umlaut_keeps_its_two_dots(size):
    picture = glyph("Ö", Face(size, bold=True)).picture
    top_row = "".join(" #"[bool(picture.getpixel((x, 0)))] for x in range(picture.width))
    assert len(top_row.split()) == 2


def test_wrapping_keeps_every_letter():
    text = "pins.gold: pin 2 is taken; see /etc/balloon-companion/settings.toml now"
    lines = wrapped(text)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert not any(placed.cut for line in lines for placed in layout(Page(rows=(Row(line),))))
