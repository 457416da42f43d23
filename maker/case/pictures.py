"""The manual's renders: the box whole, from below, in section and exploded, and its prints."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from manifold3d import Manifold
from msgspec.structs import replace
from PIL import ImageDraw, ImageFont

from companion.panel.layout import pod_radius, polar, seat_angle
from companion.table.page import GOLD, SILVER, Page, Row
from companion.typesetting.font import font_file
from companion.typesetting.picture import draw
from companion.widgets import lights
from maker.case import bought
from maker.case.assembly import Kind, Piece, housings, pieces_of
from maker.case.design import Design
from maker.case.prints import Print
from maker.case.render import Array, Colour, Glow, Shape, render

_SHELL, _DARK, _INK = (104, 138, 200), (48, 50, 58), (30, 34, 44)
_COLOURS: dict[str, Colour] = {
    **{
        f"seat {n}": lights.mixed(each, lights.SILVER, 0.2)
        for n, each in enumerate(lights.RAINBOW, 1)
    },
    **dict.fromkeys(("Pi", "soldered board"), (50, 150, 90)),
    **dict.fromkeys(("hood", "ring", "foot", "dial"), _DARK),
    "gold": (255, 200, 40),
    "silver": (235, 238, 245),
    "diffuser": (250, 250, 250),
    "clamp": (230, 130, 50),
    "Back": (220, 70, 60),
    "OLED": (40, 90, 200),
}
_ROUND = Page(
    "3/8",
    (Row(f"{GOLD} Gold", "Karola", bold=True), Row(f"{SILVER} Silver", "free")),
    "OK: pause",
    big="58",
)
_LIFTS = {
    "diffuser": 115,
    "ring": 80,
    "hood": 45,
    "Back": 25,
    "gold": 95,
    "silver": 95,
    "seat 3": 70,
    "OLED": -125,
    "clamp": -165,
    "hood screw": -185,
    "soldered board": -220,
    "spacer": -235,
    "Pi": -250,
    "drum-base": -285,
}
_LABELS = (*_LIFTS, "drum", "silver wing", "seat 3 pod", "silver base", "socket 4")


def _colour(piece: Piece) -> Colour:
    other = _SHELL if piece.kind is Kind.PRINTED else (190, 190, 195)
    return _COLOURS.get(piece.name, other)


def _lit(design: Design) -> dict[str, Glow]:
    """As in the middle of a round."""
    layout, dots = design.layout, np.array(draw(_ROUND))

    def ring(points: Array) -> Array:
        x, y = (points[:, :2] - layout.ring_at).T
        left = (np.arctan2(x, y) / (2 * np.pi) % 1 < 58 / 90)[:, None]
        return np.where(left, (90.0, 205, 255), (225, 228, 235))

    def oled(points: Array) -> Array:
        x, y = ((points[:, :2] - layout.oled_at) / design.oled.picture * (128, -64) + (64, 32)).T
        inside = (x >= 0) & (x < 128) & (y >= 0) & (y < 64)
        lit = inside & dots[y.astype(int).clip(0, 63), x.astype(int).clip(0, 127)]
        return np.where(lit[:, None], (215.0, 240, 255), (6, 8, 12))

    return {"diffuser": ring, "OLED": oled}


def _cables(design: Design, seats: tuple[int, ...]) -> Iterator[Shape]:
    radius, (thick, long) = design.layout.radius, bought.JACK_PLUG
    for seat, pod in zip(seats, housings(design, seats)[2:], strict=True):
        end, z = float(np.hypot(*pod.at)) - pod_radius(pod.button) + 4, design.socket_height

        def ball(size: float, away: float, z: float, seat: int = seat) -> Manifold:
            return Manifold.sphere(size / 2, 16).translate((*polar(away, seat_angle(seat)), z))

        yield Shape((ball(thick, radius + 8, z) + ball(thick - 3, radius + long, z)).hull(), _DARK)
        shares = np.linspace(0, 1, 17)
        heights = 2.5 + (z - 2.5) * (1 + np.cos(np.pi * shares)) / 2
        balls = map(ball, [4] * 17, radius + long + (end - radius - long) * shares, heights)
        for one, other in pairwise(balls):
            yield Shape((one + other).hull(), _DARK)


def _save(
    folder: Path,
    name: str,
    shapes: Sequence[Shape],
    view: tuple[float, float],
    size: tuple[int, int] = (1100, 620),
    labels: dict[str, Manifold] | None = None,
) -> None:
    picture, camera = render(shapes, *view, size)
    pen, font = ImageDraw.Draw(picture), ImageFont.truetype(font_file(), 15)
    pen.text((10, size[1] - 8), "A render. Nothing has been printed.", _INK, font, "ld")
    for label, body in (labels or {}).items():
        corners = body.to_mesh().vert_properties[:, :3]
        x, y = max(map(camera.place, corners[:: 1 + len(corners) // 300]))
        x = min(x, size[0] - 20 - font.getlength(label))
        pen.line((x, y, x + 12, y), _INK)
        pen.text((x + 15, y), label, _INK, font, "lm", stroke_width=3, stroke_fill="white")
    picture.save(folder / f"{name}.jpg", quality=88)


def _shapes(pieces: Sequence[Piece], lit: dict[str, Glow] | None = None) -> list[Shape]:
    solid = (each for each in pieces if not each.body.is_empty())
    return [Shape(each.body, (lit or {}).get(each.name) or _colour(each)) for each in solid]


def _exploded(design: Design, pieces: Sequence[Piece]) -> list[Piece]:
    def lift(piece: Piece) -> float:
        if piece.kind in (Kind.FOOT, Kind.SCREW) and piece.on_a_base:
            middle = np.reshape(piece.body.bounding_box(), (2, 3)).mean(axis=0)
            return -305 if np.hypot(*middle[:2]) < design.layout.radius else -55
        return _LIFTS.get(piece.name, -35 * piece.on_a_base)

    return [replace(each, body=each.body.translate((0, 0, lift(each)))) for each in pieces]


def _bed(prints: dict[str, Print]) -> dict[str, Manifold]:
    """In two rows, the widest first."""
    laid, ends = {}, [0.0, 0.0]
    for name, each in sorted(
        prints.items(), key=lambda item: -item[1].on_the_bed.bounding_box()[3]
    ):
        half = each.on_the_bed.bounding_box()[3]
        row = int(half < 60)
        laid[name] = each.on_the_bed.translate(
            (ends[row] + half, -230 * row + 60 * (half > 120), 0)
        )
        ends[row] += 2 * half + 105
    return laid


def draw_all(design: Design, prints: dict[str, Print], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    seats, lit = (1, 4, 6, 8), _lit(design)
    whole = _shapes(pieces_of(design, prints, seats), lit) + list(_cables(design, seats))
    _save(folder, "whole", whole, (-12, 42), (1200, 760))
    pieces = pieces_of(design, prints, ())
    _save(folder, "behind", _shapes(pieces, lit), (165, 24))
    _save(folder, "below", _shapes(pieces), (170, -50))
    _save(folder, "inside", _shapes([each for each in pieces if not each.on_a_base]), (10, -62))
    y = design.layout.oled_at[1]
    cut = [replace(each, body=each.body.trim_by_plane((0, 1, 0), y)) for each in pieces]
    _save(folder, "section", _shapes(cut), (0, 8), (1200, 420))
    apart = _exploded(design, pieces_of(design, prints, (3,)))
    labels = {each.name: each.body for each in apart if each.name in _LABELS}
    _save(folder, "exploded", _shapes(apart), (8, 20), (1100, 1100), labels)
    bed = _bed(prints)
    _save(
        folder, "prints", [Shape(each, _SHELL) for each in bed.values()], (0, 50), (1300, 560), bed
    )
