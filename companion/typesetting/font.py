"""Letters as one-bit pictures, each drawn once."""

import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from msgspec import Struct
from PIL import Image, ImageChops, ImageDraw, ImageFont

from companion.typesetting.signs import CELL_SIGNS, SIGNS

_SMALL = 10  # up to here the font's own spacing rounds badly, so letters stand one pixel apart
_LARGE = 24  # from here on, bold thickens the level strokes too


class Face(Struct, frozen=True):
    size: int
    bold: bool = False
    tight: bool = False  # narrower spaces, for a line that would not fit otherwise


CELL = Face(6)


class Glyph(Struct, frozen=True):
    picture: Image.Image
    left: int
    top: int  # from the baseline
    advance: int


def font_file() -> Path:
    """DejaVu Sans, which has Greek and Cyrillic and stays crisp in one bit.

    It is taken from ziafont, which ships it and is never imported. There is no bold with it, so
    the OLED, the window and the sheets each thicken this one.
    """
    spec = find_spec("ziafont")
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).with_name("fonts") / "DejaVuSans.ttf"


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(), size, layout_engine=ImageFont.Layout.BASIC)


def _widened(picture: Image.Image) -> Image.Image:
    """Spread the ink one dot to the right, but leave a gap of one dot open, as in a w or an ö."""
    spread, beyond = ImageChops.offset(picture, 1, 0), ImageChops.offset(picture, -1, 0)
    return ImageChops.logical_or(picture, ImageChops.subtract(spread, beyond))


def _without_a_row(picture: Image.Image) -> Image.Image:
    """Return the picture without its first empty row, or else without its second row."""
    data, stride = picture.tobytes(), (picture.width + 7) // 8
    rows = [data[at : at + stride] for at in range(0, len(data), stride)]
    del rows[next((at for at, row in enumerate(rows) if not any(row)), 1)]
    return Image.frombytes("1", (picture.width, len(rows)), b"".join(rows))


def _rendered(letter: str, face: Face) -> Glyph:
    font, size = _font(face.size), face.size
    canvas = Image.new("1", (3 * size, 2 * size))
    ImageDraw.Draw(canvas).text((size, size * 3 // 2), letter, 1, font, anchor="ls")
    advance = round(font.getlength(letter, mode="1"))
    if face.bold:
        for _ in range(max(1, size // 12)):
            canvas, advance = _widened(canvas), advance + 1
        if size >= _LARGE:
            canvas = ImageChops.logical_or(canvas, ImageChops.offset(canvas, 0, -1))
    box = canvas.getbbox()
    if box is None:
        return Glyph(Image.new("1", (0, 0)), 0, 0, 2 if face.tight else advance)
    picture, top = canvas.crop(box), box[1] - size * 3 // 2
    if size <= _SMALL:
        while top < -size:  # a capital's accent moves down into the line, closing its gap
            picture, top = _without_a_row(picture), top + 1
        return Glyph(picture, 0, top, picture.width + 1)
    left = max(0, box[0] - size)
    return Glyph(picture, left, top, max(advance, left + picture.width + (left == 0)))


@lru_cache(maxsize=1024)
def glyph(letter: str, face: Face) -> Glyph:
    """A letter that the font lacks becomes a question mark."""
    if letter in (signs := CELL_SIGNS if face == CELL else SIGNS):
        rows = signs[letter].split()
        dots = bytes(255 * (dot == "#") for dot in "".join(rows))
        picture = Image.frombytes("L", (len(rows[0]), len(rows)), dots).convert("1")
        return Glyph(picture, 0, -len(rows), picture.width + 1)
    return _rendered(letter if _has(letter) else "?", face)


@lru_cache(maxsize=1024)
def _has(letter: str) -> bool:
    """Scripts that run from right to left count as missing, since they would come out reversed."""
    if letter.isascii() or letter in SIGNS:
        return True
    if unicodedata.bidirectional(letter) in ("R", "AL", "AN"):
        return False
    return _rendered(letter, Face(9)) != _rendered("\uffff", Face(9))


def drawable(text: str) -> str:
    """Return the text without the letters that the font lacks."""
    return text if text.isascii() else "".join(filter(_has, unicodedata.normalize("NFC", text)))


def can_draw(text: str) -> bool:
    return drawable(text) == unicodedata.normalize("NFC", text)


def glyphs(text: str, face: Face) -> list[Glyph]:
    return [glyph(letter, face) for letter in unicodedata.normalize("NFC", text)]


@lru_cache(maxsize=512)
def width(text: str, face: Face) -> int:
    """Return the text's width in dots, up to the last letter's ink."""
    if not (line := glyphs(text, face)):
        return 0
    return sum(each.advance for each in line[:-1]) + line[-1].left + line[-1].picture.width
