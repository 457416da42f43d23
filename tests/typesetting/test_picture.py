import pytest

from companion.table.page import Page, Row
from companion.typesetting.font import Face, glyph, glyphs
from companion.typesetting.picture import draw, layout, wrapped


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


def test_wrapping_keeps_every_letter():
    text = "pins.gold: pin 2 is taken; see /etc/balloon-companion/settings.toml now"
    lines = wrapped(text)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert not any(placed.cut for line in lines for placed in layout(Page(rows=(Row(line),))))
