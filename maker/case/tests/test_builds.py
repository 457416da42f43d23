"""The checks on whole builds, and that each of them can fail. `python3 start.py case test`."""

import csv
import subprocess
import sys
from collections import Counter
from functools import cache

import pytest
import trimesh
from msgspec.structs import replace

from companion.panel.layout import seat_angle
from maker import DOCS
from maker.case import STL, checks
from maker.case.assembly import Kind, Piece, pieces_of, screws_of
from maker.case.choices import design_from
from maker.case.design import Design
from maker.case.meshes import body, body_of
from maker.case.prints import prints_of
from maker.case.solids import block, outward, rod

BUILDS = {
    "default": ("60", "2.42", "60", "30", "4"),
    "smallest": ("12", "0.96", "30", "30", "zero"),
    "largest": ("172x156", "2.42", "60", "60", "5"),
    "a small ring and a large OLED": ("24", "2.42", "28", "28", "3"),
}


@cache
def built(name):
    design = design_from(*BUILDS[name], size=())
    prints = prints_of(design)
    return design, prints, pieces_of(design, prints)


@pytest.mark.parametrize("name", BUILDS)
def test_a_build_passes_every_check(name):
    design, prints, _ = built(name)
    assert list(checks.faults_of(design, prints)) == []


def test_the_committed_files_are_the_default_builds_and_can_be_printed():
    design, prints, _ = built("default")
    assert (design, {path.stem for path in STL.glob("*.stl")}) == (Design(), set(prints))
    for name, each in prints.items():
        stored = body_of(trimesh.load_mesh(STL / f"{name}.stl"))
        assert stored.volume() == pytest.approx(each.body.volume(), rel=1e-3)
        assert list(checks.unprintable(name, stored)) == []


def test_the_fit_test_is_a_small_print_with_six_holes_and_the_oleds_frame():
    fit_test = built("default")[1]["fit-test"].body
    assert (fit_test.volume() < 3000, fit_test.genus()) == (True, 7)


def test_the_parts_list_has_the_screws_and_feet_of_a_box_with_eight_pods():
    (design, prints, _), seats = built("default"), tuple(range(1, 9))
    needed = Counter(f"Screw M3 x {each.length}" for each in screws_of(design, seats))
    feet = [each for each in pieces_of(design, prints, seats) if each.kind is Kind.FOOT]
    with (DOCS / "build/parts.csv").open(encoding="utf-8") as file:
        listed = {row["part"]: int(row["quantity"]) for row in csv.DictReader(file)}
    assert listed.items() >= {**needed, "Self-adhesive rubber foot": len(feet)}.items()


def moved(name, by):
    pieces = built("default")[2]
    return [replace(p, body=p.body.translate(by)) if p.name == name else p for p in pieces]


def test_a_planted_collision_is_found():
    faults = list(checks.collisions(moved("soldered board", (0, -45, 12))))
    assert any("soldered board and OLED collide" in each for each in faults)


def test_a_plug_that_cannot_go_in_is_found():
    design, _, pieces = built("default")
    lump = body(outward(rod(6, 120, 130), seat_angle(3), design.socket_height))
    faults = checks.out_of_reach(design, [*pieces, Piece("a lump", lump)])
    assert list(faults) == ["a lump is in the way of socket 3"]


@pytest.mark.parametrize(
    ("check", "name", "by", "fault"),
    [
        (checks.hidden, "hood", (0, 1, 0), "a part of the OLED's picture is hidden"),
        (checks.hidden, "gold", (0, 0, 30), "a part of the ring is hidden"),
        (checks.crowding, "Back", (10, 0, 0), "dial and Back are only 11 mm apart"),
        (checks.slams, "foot", (0, 0, -1), "a slam on gold has no wall and foot under it"),
        (checks.slams, "Pi", (80, -50, 0), "a slam on silver reaches Pi"),
        (checks.loose_screws, "hood", (0, 0, 2), "hood screw grips by only 2.5 mm"),
    ],
)
def test_a_piece_out_of_place_is_found(check, name, by, fault):
    assert fault in list(check(built("default")[0], moved(name, by)))


@pytest.mark.parametrize(
    ("solid", "fault"),
    [
        (block((9, 9), 0, 5) + block((15, 9), 5, 8), "needs support, 5.1 mm above the bed"),
        (block((30, 9), 0, 8) - block((16, 9), 0, 5), "needs support, 5.1 mm above the bed"),
        (block((30, 9), 0, 8) - block((10, 9), 0, 5), None),
        (rod(20, 0, 9) - rod(18.4, 2, 9), "has a wall of only 0.8"),
        (block((230, 9), 0, 5), "is 230 mm across, and the bed 220"),
        (block((9, 9), 0, 5) + block((9, 9), 0, 5, (20, 0)), "is not one watertight solid"),
    ],
    ids=["ledge", "long bridge", "short bridge", "thin wall", "too large", "two pieces"],
)
def test_what_cannot_be_printed_is_found(solid, fault):
    faults = list(checks.unprintable("it", body(solid)))
    assert [each[: len(fault) + 3] for each in faults] == ([f"it {fault}"] if fault else [])


def test_sizes_that_do_not_work_are_refused_and_nothing_is_written(tmp_path):
    command = [sys.executable, "-m", "maker.case", "--size", "dial.height=40", "-o", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, cwd=DOCS.parent)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "the OLED's picture is hidden" in done.stderr
