"""The track sheet, measured in the PDF itself."""

import re
import zlib
from base64 import a85decode
from math import atan2, degrees, hypot, nan
from typing import NamedTuple

import pytest

from companion.errors import Mistake
from companion.games.race.board import Board
from companion.games.race.boards import FULL, SHORT
from companion.games.race.printouts.track import track_sheet, usual_diameter
from companion.games.race.printouts.track_words import track_words
from companion.games.race.ring_track import track_leds
from companion.language import words_in
from companion.typesetting.paper import PAPERS, text_width

ENGLISH = track_words(words_in("en"), "great")

MM = 72 / 25.4
TINY = Board("Tiny", SHORT.track[:10])
LONGEST = Board("Longest", (FULL.track * 4)[:158])


class Text(NamedTuple):
    words: str
    at: complex
    size: float


class Page:
    """What a page draws, in millimetres from its lower left corner."""

    def __init__(self, stream: str):
        self.texts, self.lines, self.hole, self.frame = [], [], [], None
        origin, unit, saved, operands, dashed = 0j, 1 / MM + 0j, [], [], False
        for token in re.findall(r"\((?:\\.|[^\\)])*\)|\[.*?\]|\S+", stream):
            if not re.fullmatch(r"[A-Za-z*]+", token):
                operands.append(token)
                continue
            if token in ("cm", "Tm", "m", "l", "c"):
                point = origin + unit * complex(*map(float, operands[-2:]))
            match token:
                case "q":
                    saved.append((origin, unit))
                case "Q":
                    origin, unit = saved.pop()
                case "cm":
                    origin, unit = point, unit * complex(*map(float, operands[:2]))
                case "d":
                    dashed = operands[0] != "[]"
                case "Tm" | "m":
                    pen = point
                case "l":
                    self.lines.append((pen, point))
                case "c" if dashed:
                    self.hole.append(point)
                case "re":
                    x, y, width, height = map(float, operands)
                    box = (origin + unit * complex(x, y), unit * complex(width, height))
                case "W" | "W*":
                    self.frame = box
                case "Tf":
                    size = float(operands[1]) * abs(unit)
                case "Tj":
                    self.texts.append(Text(operands[0][1:-1], pen, size))
            operands = []

    @property
    def centre(self) -> complex:
        return sum(self.hole) / len(self.hole)

    def shows(self, point: complex) -> bool:
        if self.frame is None:
            return True
        corner, size = self.frame
        return 0 <= (point - corner).real < size.real and 0 <= (point - corner).imag < size.imag

    def numbers(self) -> list[Text]:
        """Those that the page shows, each placed by its middle from the ring's centre."""
        numbers = []
        for words, at, size in self.texts:
            middle = at + complex(text_width(words, size, bold=True), 0.73 * size) / 2
            if words.isdigit() and self.shows(middle):
                numbers.append(Text(words, middle - self.centre, size))
        return numbers


def pages(board, leds, diameter, paper="a4", names=ENGLISH) -> list[Page]:
    pdf = track_sheet(board, leds, diameter, names, paper)
    packed = re.findall(rb"\bstream\r?\n([!-z\s]*~>)\s*endstream", pdf)
    streams = [zlib.decompress(a85decode(data, adobe=True)).decode("latin-1") for data in packed]
    return [Page(stream) for stream in streams if " cm" in stream]


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("board", "leds", "diameter", "count"),
    [
        (TINY, 12, 37, 1),
        (SHORT, 24, 66, 1),
        (SHORT, 60, 156, 1),
        (FULL, 60, 156, 1),
        (FULL, 60, 172, 3),
        (LONGEST, 160, 110, 5),
        (LONGEST, 160, 416, 7),
    ],
)
def test_each_space_is_legible_beside_its_leds(board, leds, diameter, count, paper):
    sheet = pages(board, leds, diameter, paper)
    assert len(sheet) == count
    parts = sheet[1:] or sheet
    numbers = [number for page in parts for number in page.numbers()]
    assert sorted(int(n.words) for n in numbers) == list(range(1, len(board.track) + 1))
    positions = track_leds(leds, len(board.track), len(board.balloons))
    for words, at, size in numbers:
        lit = positions[int(words)]
        clockwise = degrees(atan2(at.real, at.imag)) % 360
        assert clockwise == pytest.approx((lit[0] + lit[-1]) / 2 * 360 / leds, abs=0.05)
        assert hypot(at.real, at.imag) > diameter / 2
        assert size >= 2
    for page in parts:
        radii = [abs(point - page.centre) for point in page.hole]
        assert radii == pytest.approx([diameter / 2] * 4, abs=0.01)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("diameter", [156, 161, 167, 300, 850])
def test_every_page_has_a_true_ruler_and_stays_clear_of_the_edge(diameter, paper):
    width, height = PAPERS[paper]
    for page in pages(SHORT, 60, diameter, paper):
        start, end = page.lines[0]
        assert end - start == pytest.approx(100, abs=0.01)
        ends = [point for line in page.lines for point in line if page.shows(point)]
        if page.frame:
            ends += [page.frame[0], sum(page.frame)]
        assert all(7 < p.real < width - 7 and 7 < p.imag < height - 7 for p in ends)


def test_pages_inside_a_large_ring_are_left_out():
    assert len(pages(LONGEST, 160, 850)) == 1 + 14  # of five columns by four rows


def test_every_word_comes_from_the_names():
    names = {key: f"<{key}>" for key in ENGLISH}
    sheet = pages(LONGEST, 160, 416, names=names)
    words = " ".join(text.words for page in sheet for text in page.texts)
    assert set(re.findall(r"<(\w+)>", words)) == set(ENGLISH)
    assert set(re.findall(r"[A-Za-z]+", re.sub(r"<\w+>", "", words))) == {"Longest"}


def test_a_long_rule_shrinks_to_stay_on_the_page():
    rule = "Ein Ballon bleibt hier stehen, solange noch ein anderer hinter ihm ist. " * 2
    (page,) = pages(SHORT, 24, 66, names={**ENGLISH, "deflated_rule": rule})
    (text,) = (text for text in page.texts if text.words == rule)
    assert text.at.real + text_width(rule, text.size) == pytest.approx(202, abs=0.1)


def test_a_ring_with_too_few_leds_is_refused():
    with pytest.raises(Mistake, match=r"20 LEDs is too small for 19 spaces.*at least 21 LEDs"):
        track_sheet(SHORT, 20, 60, ENGLISH, "a4")
    assert len(pages(SHORT, 21, 60)) == 1


@pytest.mark.parametrize("diameter", [6.2, 0, -156, 15600, nan])
def test_a_diameter_that_is_not_millimetres_is_refused(diameter):
    with pytest.raises(Mistake, match="in millimetres, from 39 to 2000"):
        track_sheet(SHORT, 60, diameter, ENGLISH, "a4")


def test_an_unknown_paper_is_refused():
    with pytest.raises(Mistake, match="use a4 or letter"):
        track_sheet(SHORT, 60, 156, ENGLISH, "a3")


def test_usual_diameters_grow_with_the_ring():
    assert [usual_diameter(leds) for leds in (12, 24, 60, 160)] == [50, 86, 156, 416]
    diameters = [usual_diameter(leds) for leds in range(12, 161)]
    assert diameters == sorted(diameters)
