"""The track sheet, measured in the PDF itself."""

import re
from math import atan2, degrees, hypot, nan

import pytest

from companion.errors import Mistake
from companion.games.race.board import Board
from companion.games.race.boards import FULL, SHORT
from companion.games.race.printouts.track import track_sheet, track_words, usual_diameter
from companion.games.race.ring_track import track_leds
from companion.language import words_in
from companion.typesetting.paper import PAPERS, text_width
from tests.pdf import Page, Text

ENGLISH = track_words(words_in("en"), "great")

TINY = Board("Tiny", SHORT.track[:10])
LONGEST = Board("Longest", (FULL.track * 4)[:158])


class TrackPage(Page):
    @property
    def hole(self):
        (hole,) = (circle for circle in self.circles if circle.dashed)
        return hole

    def shows(self, point: complex) -> bool:
        """A point on the seam of two pages counts for one of them."""
        return self.frame is None or self.frame.holds(point + 0.01 + 0.01j)

    def numbers(self) -> list[Text]:
        """Those that the page shows, each placed by its middle from the ring's centre."""
        numbers = []
        for words, at, size in self.texts:
            middle = at + complex(text_width(words, size, bold=True), 0.73 * size) / 2
            if words.isdigit() and self.shows(middle):
                numbers.append(Text(words, middle - self.hole.at, size))
        return numbers


def pages(board, leds, diameter, paper="a4", names=ENGLISH) -> list[TrackPage]:
    return TrackPage.all_in(track_sheet(board, leds, diameter, names, paper))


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
        assert page.hole.size == pytest.approx(complex(diameter, diameter), abs=0.02)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("diameter", [156, 161, 167, 300, 850])
def test_every_page_has_a_true_ruler_and_stays_clear_of_the_edge(diameter, paper):
    width, height = PAPERS[paper]
    for page in pages(SHORT, 60, diameter, paper):
        start, end = page.lines[0]
        assert end - start == pytest.approx(100, abs=0.01)
        ends = [point for line in page.lines for point in line if page.shows(point)]
        if page.frame:
            ends += [page.frame.at + way * page.frame.size / 2 for way in (-1, 1)]
        assert all(7 < p.real < width - 7 and 7 < p.imag < height - 7 for p in ends)


def test_pages_inside_a_large_ring_are_left_out():
    assert len(pages(LONGEST, 160, 850)) == 1 + 14  # of five columns by four rows


def test_every_word_comes_from_the_names():
    names = {key: f"<{key}>" for key in ENGLISH}
    sheet = pages(LONGEST, 160, 416, names=names)
    words = " ".join(page.words for page in sheet)
    assert set(re.findall(r"<(\w+)>", words)) == set(ENGLISH)
    assert set(re.findall(r"[A-Za-z]+", re.sub(r"<\w+>", "", words))) == {"Longest"}


def test_a_long_rule_shrinks_to_stay_on_the_page():
    rule = "Ein Ballon bleibt hier stehen, solange noch ein anderer hinter ihm ist. " * 2
    (page,) = pages(SHORT, 24, 66, names={**ENGLISH, "deflated_rule": rule})
    (text,) = (text for text in page.texts if text.words == rule.strip())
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
    assert [usual_diameter(leds) for leds in (12, 24, 60, 160)] == [37, 66, 158, 421]
    diameters = [usual_diameter(leds) for leds in range(12, 161)]
    assert diameters == sorted(diameters)
