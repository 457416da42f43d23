"""Lay a page out, and draw it as the OLED's 128x64 picture."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image, ImageDraw

from companion.table.page import CURSOR, Page, Row
from companion.typesetting.font import CELL, Face, glyphs, width
from hardware.parts import HEIGHT, WIDTH

_PLAIN = (Face(9), Face(9, tight=True))
_BOLD = (Face(9, bold=True), Face(9, bold=True, tight=True), *_PLAIN)
_BIG = tuple(Face(size, bold=True) for size in (38, 32, 24, 18, 14, 12))
_HEADING, _RULE, _FIRST_ROW, _PITCH, _HINT, _BIG_LINE = 9, 11, 21, 10, 62, 30
_GAP, _INDENT, _MIDDLE = 4, 7, WIDTH // 2
BESIDE_A_CODE = WIDTH - HEIGHT - 2


class Placed(Struct, frozen=True):
    text: str
    face: Face
    x: int
    baseline: int
    cut: bool = False


def _fitted(
    text: str, faces: tuple[Face, ...], left: int, right: int, baseline: int, centred: bool = False
) -> Placed:
    """Place the text in the first face that fits, or else cut it short with an ellipsis."""
    room = right - left
    face = next((face for face in faces if width(text, face) <= room), faces[-1])
    cut = width(text, face) > room
    while len(text) > 1 and width(text, face) > room:
        text = text.removesuffix("…")[:-1].rstrip() + "…"
    indent = (room - width(text, face)) // 2 if centred else 0
    return Placed(text, face, left + indent, baseline, cut)


def _column(row: Row, left: int, right: int, baseline: int) -> Iterator[Placed]:
    faces = _BOLD if row.bold or row.cursor else _PLAIN
    if row.cursor:
        yield Placed(CURSOR, _PLAIN[0], left, baseline)
    left += 0 if row.cursor is None else _INDENT
    if row.right:
        needed = left + width(row.text, _PLAIN[0]) + _GAP + width(row.right, _PLAIN[0])
        face = _PLAIN[needed > right]
        right -= width(row.right, face)
        yield Placed(row.right, face, right, baseline)
        right -= _GAP
    yield _fitted(row.text, faces, left, right, baseline, row.centred)


def fits_half_a_row(row: Row) -> bool:
    return not _is_cut(row, half=True)


def _row(row: Row, baseline: int) -> Iterator[Placed]:
    if row.cells:
        yield _fitted(row.text, (CELL,), 0, WIDTH, baseline, centred=True)
    elif row.beside is None:
        yield from _column(row, 0, WIDTH, baseline)
    else:  # a name that is cut to half a row is no fault of the page
        halves = (0, _MIDDLE - _GAP), (_MIDDLE + _GAP - 1, WIDTH)
        for column, half in zip(row.columns, halves, strict=True):
            yield from (replace(each, cut=False) for each in _column(column, *half, baseline))


def _is_cut(row: Row, half: bool) -> bool:
    room = _MIDDLE - _GAP if half else WIDTH
    return any(placed.cut for placed in _column(row, 0, room, 0))


def _briefer(row: Row, page: Page, half: bool = False) -> Row:
    """Return the row with a briefer form of a name in it, if that keeps it from being cut."""
    half, text = half or row.beside is not None, row.text
    name, forms = next((pair for pair in page.briefer if pair[0] in text), ("", ()))
    for form in forms:
        if _is_cut(replace(row, text=text), half):
            text = row.text.replace(name, form, 1)
    return replace(row, text=text, beside=row.beside and _briefer(row.beside, page, half))


def layout(page: Page) -> Iterator[Placed]:
    if page.code:
        yield from _column(Row(page.heading, bold=True), 0, BESIDE_A_CODE, _HEADING)
        for number, row in enumerate(page.rows):
            yield from _column(row, 0, BESIDE_A_CODE, _FIRST_ROW + 2 + number * _PITCH)
        yield from _column(Row("" if page.warning else page.hint), 0, BESIDE_A_CODE, _HINT)
        return
    yield from _row(_briefer(Row(page.heading, page.corner, bold=not page.big), page), _HEADING)
    if page.big:
        margin = max(width(page.heading, _PLAIN[0]), width(page.corner, _PLAIN[0])) + 2
        yield _fitted(page.big, _BIG, margin, WIDTH - margin, _BIG_LINE, centred=True)
    for number, row in enumerate(page.rows, 2 if page.big else 0):
        yield from _row(_briefer(row, page), _FIRST_ROW + number * _PITCH)
    yield _fitted(page.hint, _PLAIN, 0, WIDTH, _HINT, centred=True)


def fits(page: Page) -> bool:
    return not any(placed.cut for placed in layout(page))


@lru_cache(maxsize=4)
def draw(page: Page) -> Image.Image:
    """Return the page's picture. It is cached and shared, so do not change it."""
    picture = Image.new("1", (WIDTH, HEIGHT))
    pen, (across, down) = ImageDraw.Draw(picture), page.shift
    if page.heading and not page.big:
        pen.line((0, _RULE + down, WIDTH, _RULE + down), 1)
    if page.warning and not page.code:
        pen.rectangle((0, _HINT - 9, WIDTH, HEIGHT), 1)
    elif page.hint:
        pen.point([(x, _HINT - 9) for x in range(across % 4, WIDTH, 4)], 1)
    for at, row in enumerate(page.rows):
        if row.beside is not None:
            pen.point([(_MIDDLE - 1, _RULE + 2 + at * _PITCH + y) for y in range(0, _PITCH, 2)], 1)
    for stroke in page.drawing:
        pen.line([(1 + round(x), _RULE + 2 + round(y)) for x, y in stroke], 1)
    number, pages = page.scroll
    if pages > 1:
        pen.line((WIDTH * number // pages, _HINT - 9, WIDTH * (number + 1) // pages, _HINT - 9), 1)
    if page.code:
        _draw_code(pen, page.code)
    for placed in layout(page):
        ink = int(not (page.warning and placed.baseline == _HINT))
        line, lower = _line(placed.text, placed.face), down if placed.baseline < _HINT else 0
        left = max(0, min(placed.x + across, WIDTH - line.width)) if across else placed.x
        pen.bitmap((left, placed.baseline + lower - 2 * placed.face.size), line, ink)
    return picture


def _draw_code(pen: ImageDraw.ImageDraw, code: tuple[str, ...]) -> None:
    """Draw a QR code dark on lit, as some readers fail on the inverse."""
    size = max(1, (HEIGHT - 4) // len(code))
    margin = (HEIGHT - size * len(code)) // 2
    pen.rectangle((WIDTH - HEIGHT, 0, WIDTH, HEIGHT), 1)
    for y, row in enumerate(code):
        for x in (x for x, module in enumerate(row) if module == "#"):
            left, top = WIDTH - HEIGHT + margin + size * x, margin + size * y
            pen.rectangle((left, top, left + size - 1, top + size - 1), 0)


@lru_cache(maxsize=32)
def _line(text: str, face: Face) -> Image.Image:
    """Draw a line with its baseline twice its size down. It is cached, as most lines recur."""
    picture, x = Image.new("1", (width(text, face), 3 * face.size)), 0
    pen = ImageDraw.Draw(picture)
    for each in glyphs(text, face):
        pen.bitmap((x + each.left, 2 * face.size + each.top), each.picture, 1)
        x += each.advance
    return picture


def wrapped(text: str, room: int = WIDTH) -> list[str]:
    """Break a text at spaces and line ends into lines that fit. A word too long is split."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split():
            if line and width(f"{line} {word}", _PLAIN[0]) > room:
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
            while width(line, _PLAIN[1]) > room:
                fit = next(n for n in range(len(line)) if width(line[: n + 1], _PLAIN[1]) > room)
                lines.append(line[:fit])
                line = line[fit:]
        lines.append(line)
    return lines


def shortened(title: str, room: int = WIDTH) -> str:
    """Return as much of a title as one line holds. Its end stays, as editions differ there."""
    cuts = (f"{title[:n].rstrip()}…{title[-n:].lstrip()}" for n in range(20, 0, -1))
    return next((text for text in (title, *cuts) if len(wrapped(text, room)) == 1), "…")
