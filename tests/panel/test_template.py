"""The drilling template, measured in the PDF that `companion print panel` writes."""

import re
from cmath import phase
from itertools import combinations, product
from math import degrees

import pytest
from pytest import approx

from companion.panel.drilling import plan_drilling, recess
from companion.panel.layout import lay_out, ledge, window
from companion.panel.sizes import BUTTONS, OLEDS, RINGS, Ring
from companion.typesetting.paper import PAPERS, text_width
from hardware.wiring import Wiring
from tests.pdf import Page, Shape


class PanelPage(Page):
    @property
    def diamonds(self):
        return [sum(corners) / len(corners) for corners in self.polygons]

    @property
    def outline(self):
        """On a page of the lid, the inside of the box."""
        return self.rectangles[0]

    @property
    def holes(self):
        """Each solid circle with the name nearest to it, and the size that is written there."""
        labels = [
            (name, size, at + text_width(name, type_size, bold=True) / 2)
            for (name, at, type_size), (size, _, _) in zip(self.texts, self.texts[1:], strict=False)
            if re.fullmatch(r"[\d.,]+ mm", size)
        ]
        return [
            (*min(labels, key=lambda label: abs(label[2] - circle.at))[:2], circle)
            for circle in self.circles
            if not circle.dashed
        ]


class Sheet:
    def __init__(self, pdf, said):
        self.pages = PanelPage.all_in(pdf)
        self.said, (self.advice, *tiles) = said, self.pages
        self.lid = [page for page in tiles if re.search("Lid, |Deckel, ", page.words)]
        self.sides = tiles[len(self.lid) :]

    @property
    def lid_holes(self):
        """By name: the place from the lid's middle, and the diameter."""
        page = self.lid[0]
        return {name: (hole.at - page.outline.at, hole.size.real) for name, _, hole in page.holes}

    @property
    def seats(self):
        return sorted(int(name[5:]) for name, _, _ in self.sides[0].holes if name != "Air")


@pytest.fixture
def panel(companion, tmp_path):
    def printed(*flags, settings=""):
        config, pdf = tmp_path / "settings.toml", tmp_path / "panel.pdf"
        config.write_text(settings)
        status, said, errors = companion("print", "panel", "--config", config, "-o", pdf, *flags)
        assert (status, errors) == (0, "")
        return Sheet(pdf.read_bytes(), said)

    return printed


def near(value):
    return approx(value, abs=0.01)


def test_gold_and_silver_are_284_mm_apart_once_the_two_pages_are_joined(panel):
    left, right = panel().lid
    (gold,) = (hole for name, _, hole in left.holes if name == "Gold")
    (silver,) = (hole for name, _, hole in right.holes if name == "Silver")
    assert left.frame.holds(gold.at) and right.frame.holds(silver.at)
    apart = silver.at - right.frame.at + left.frame.size.real + left.frame.at - gold.at
    assert (apart, gold.size, silver.size) == near((284, 25 + 25j, 25 + 25j))


@pytest.mark.parametrize(
    ("name", "ring", "inches", "middle"),
    [
        ("60", RINGS[60], "2.42", "60"),
        ("24", RINGS[24], "1.3", "30"),
        ("12", RINGS[12], "0.96", "28"),
        ("172x156", Ring(172, 156), "2.42", "30"),
    ],
)
def test_the_lid_has_the_layouts_places_and_the_parts_sizes(panel, name, ring, inches, middle):
    sheet = panel("--ring", name, "--oled", inches, "--middle", middle)
    layout = lay_out(ring, OLEDS[inches], BUTTONS[middle])
    ring_at, oled_at = complex(*layout.ring_at), complex(*layout.oled_at)
    drill = {"60": 25, "30": 30, "28": 28}[middle]
    assert sheet.lid_holes == {
        "Dial": near((complex(*layout.dial_at), 7)),
        "Back": near((complex(*layout.back_at), 12)),
        "Gold": near((complex(*layout.gold_at), drill)),
        "Silver": near((complex(*layout.silver_at), drill)),
        "Ring's wires": near((ring_at + 1j * (ring.outer + ring.inner) / 4, 6)),
    }
    page = sheet.lid[0]
    outline, cut, board = page.rectangles
    diameters = [c.size.real for c in page.circles if c.at - outline.at == near(ring_at)]
    assert diameters == near([ring.inner, ring.outer, 2 * ledge(ring)])
    assert (cut.at - outline.at, board.at - outline.at) == near((oled_at, oled_at))
    assert (cut.size, cut.dashed) == (near(complex(*window(layout.oled))), False)
    assert (board.size, board.dashed) == (near(complex(*layout.oled.board)), True)
    assert all(outline.holds(circle.at, circle.size.real / 2) for circle in page.circles)
    assert f"at least {outline.size.real:.0f} {outline.size.imag:.0f} " in sheet.advice.words


def test_each_hole_has_a_centre_cross_and_says_its_true_size(panel):
    sheet = panel()
    for page, count in ((sheet.lid[0], 5), (sheet.sides[0], 8 + 12)):
        assert len(page.holes) == count
        for _, size, hole in page.holes:
            assert float(size.removesuffix(" mm")) == near(hole.size.real)
            arms = [end - start for start, end in page.lines if (start + end) / 2 == near(hole.at)]
            assert [degrees(phase(arm)) for arm in arms] == near([0, 90])


def test_on_the_box_the_sockets_run_clockwise_in_the_middles_of_their_arcs(panel):
    sheet = panel()
    (page,), inside = sheet.sides, sheet.lid[0].outline.size
    strips = [each for each in page.rectangles if each.dashed]
    assert re.findall(r"Side at (\w+)", page.words) == ["twelve", "three", "six", "nine"]
    angles = {}
    for strip, outwards in zip(strips, (1j, 1, -1j, -1), strict=True):
        wall = outwards * (inside.real if outwards.real else inside.imag) / 2
        to_the_right = outwards * 1j  # of somebody who faces that side from outside
        for name, _, hole in page.holes:
            if strip.holds(hole.at) and name != "Air":
                place = wall + to_the_right * (hole.at - strip.at).real
                angles[name] = (90 - degrees(phase(place))) % 360
                assert hole.size.real == near(6)
    assert angles == {f"Seat {n}": near(45 * n - 22.5) for n in range(1, 9)}
    (notch,) = (each for each in page.rectangles if not each.dashed)
    top_edge = strips[0].at + 1j * strips[0].size.imag / 2
    assert (notch.at, notch.size) == near((top_edge - 4j, 8 + 8j))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("ring", ["12", "60", "172x156", "416x396"])
def test_the_pages_have_true_rulers_and_join_without_a_gap(panel, ring, paper):
    sheet = panel("--ring", ring, "--paper", paper, "--language", "de")
    size = complex(*PAPERS[paper])
    printable = Shape(size / 2, size - (14 + 14j), False)
    for page in sheet.pages:
        start, end = page.lines[0]
        assert end - start == near(100)
    assert all(printable.holds(at) for _, at, _ in sheet.advice.texts)
    assert all(printable.holds(box.at - box.size / 2) for box in sheet.advice.rectangles)
    for pages in (sheet.lid, sheet.sides):
        frames = [page.frame._replace(at=page.frame.at - page.outline.at) for page in pages]
        for page in pages:
            assert all(printable.holds(page.frame.at + s * page.frame.size / 2) for s in (-1, 1))
        first = pages[0]
        marks = [mark - first.outline.at for mark in first.diamonds]
        assert [sum(frame.holds(mark) for frame in frames) for mark in marks] == [2] * len(marks)
        assert all(any(frame.holds(mark) for mark in marks) for frame in frames[1:])
        for shape in (*first.circles, *first.rectangles):
            for corner in (shape.at - shape.size / 2, shape.at + shape.size / 2):
                assert any(frame.holds(corner - first.outline.at) for frame in frames)
        assert not any(a.holds(b.at) for a, b in combinations(frames, 2))


def test_the_advice_gives_the_least_box_and_the_thickest_wood(panel):
    sheet = panel()
    assert "at least 354 x 202 x 75 mm inside" in sheet.said
    for fact in (
        "at least 354 202 75 mm inside",
        "Seat sockets 6 mm 2.5 mm",
        "Dial 7 mm 4 mm",
        "thread is 7 mm long",
        "If your wood is thicker",
        "Nobody has built",
    ):
        assert fact in sheet.advice.words


def test_german_comes_from_the_settings_and_has_decimal_commas(panel):
    sheet = panel(settings="table.language = 'de'")
    assert "Buchsen der Pltze 6 mm 2,5 mm" in sheet.advice.words
    assert set(sheet.lid_holes) == {"Rad", "Zurck", "Gold", "Silber", "Ringkabel"}


def test_the_settings_choose_the_ring_and_the_oled_unless_flags_do(panel):
    settings = "ring.leds = 24\ndisplay.driver = 'sh1106'"
    sheet = panel(settings=settings)
    assert "65.5x52.3" in sheet.said and "1.3-inch" in sheet.said
    assert sheet.lid_holes == panel("--ring", "24", "--oled", "1.3").lid_holes != panel().lid_holes
    assert panel("--ring", "60", "--oled", "0.96", settings=settings).lid_holes == panel().lid_holes


@pytest.mark.parametrize(
    ("settings", "gone"),
    [
        ("pins.back = false", {"Back"}),
        ("pins.gold = false", {"Gold"}),
        ("pins.gold_lamp = false", set()),
        ("pins.back = 0", set()),
        ("ring.enabled = false\nring.leds = 33", {"Ring's wires"}),
    ],
)
def test_a_part_that_is_left_out_gets_no_hole(panel, settings, gone):
    others = {name: near(hole) for name, hole in panel().lid_holes.items() if name not in gone}
    assert panel(settings=settings).lid_holes == others


def test_with_no_dial_ok_is_a_plain_button_in_its_place(panel):
    holes = panel(settings="pins.dial_a = false\npins.dial_b = false").lid_holes
    assert "Dial" not in holes
    assert holes["OK"] == near((panel().lid_holes["Dial"][0], 12))


def test_a_box_with_no_ring_oled_or_middle_buttons_is_bare_and_smaller(panel):
    left_out = ("ring.enabled", "display.enabled", "pins.gold", "pins.silver")
    sheet = panel(settings="".join(f"{key} = false\n" for key in left_out))
    (outline,) = sheet.lid[0].rectangles
    assert (outline.size, len(sheet.lid[0].circles)) == (near(202 + 202j), 2 * 2)
    assert "no ring" in sheet.said and "no OLED" in sheet.said


@pytest.mark.parametrize(
    ("pins", "seats"), [("[5, 6, 13]", [1, 2, 3]), ("[5, false, 13]", [1, 3]), ("false", [])]
)
def test_only_wired_seats_get_sockets(panel, pins, seats):
    sheet = panel(settings=f"pins.seats = {pins}")
    assert (sheet.seats, "Seat sockets" in sheet.advice.words) == (seats, bool(seats))


def test_no_recess_runs_into_another_hole_or_a_wall():
    for ring, oled, middle in product(RINGS.values(), OLEDS.values(), BUTTONS.values()):
        box = plan_drilling(lay_out(ring, oled, middle), Wiring())
        for holes in (box.lid, *box.sides.values()):
            discs = [(complex(*h.at), recess(h.control) if h.control else h.drill) for h in holes]
            assert all(abs(a - b) > (d + e) / 2 for (a, d), (b, e) in combinations(discs, 2))
        inside = Shape(0j, complex(*box.inside[:2]), False)
        assert all(inside.holds(complex(*h.at), recess(h.control) / 2) for h in box.lid[:-1])


def test_bad_sizes_get_one_line_and_no_file(refusal, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.toml").write_text("ring.leds = 32")
    assert "such as --ring 172x156" in refusal("print", "panel", "--config", "own.toml")
    assert "--ring: a ring's outer diameter" in refusal("print", "panel", "--ring", "156x172")
    assert "such as 172x156" in refusal("print", "panel", "--ring", "")
    assert "'0.96', '1.3', '2.42'" in refusal("print", "panel", "--oled", "2")
    assert "'30', '28', '60'" in refusal("print", "panel", "--middle", "100")
    assert not list(tmp_path.glob("*.pdf"))
