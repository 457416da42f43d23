"""Upright solids by their place and their two heights, which is how the case is measured."""

from math import sqrt

from build123d import (
    Align,
    Axis,
    Box,
    Cylinder,
    Part,
    Polygon,
    Pos,
    RectangleRounded,
    Rot,
    chamfer,
    extrude,
)

from companion.panel.layout import Point
from maker.case.design import EDGE

ORIGIN: Point = 0, 0
_UPRIGHT = Align.CENTER, Align.CENTER, Align.MIN


def rod(diameter: float, bottom: float, top: float, at: Point = ORIGIN) -> Part:
    return Pos(*at, bottom) * Cylinder(diameter / 2, top - bottom, align=_UPRIGHT)


def block(size: Point, bottom: float, top: float, at: Point = ORIGIN) -> Part:
    return Pos(*at, bottom) * Box(*size, top - bottom, align=_UPRIGHT)


def rounded_block(size: Point, radius: float, bottom: float, top: float) -> Part:
    return Pos(0, 0, bottom) * extrude(RectangleRounded(*size, radius), top - bottom)


def tube(outer: float, inner: float, bottom: float, top: float, at: Point = ORIGIN) -> Part:
    return rod(outer, bottom, top, at) - rod(inner, bottom, top, at)


def bore(diameter: float, bottom: float, top: float) -> Part:
    """A hole to lay `outward` through a wall that prints upside down.

    A round one would overhang, so the side that prints last has shoulders at 45° and a flat bridge.
    """
    radius = diameter / 2
    shoulder, flat = radius * sqrt(0.5), radius * (sqrt(2) - 1)
    corners = (-shoulder, -shoulder), (-flat, -radius), (flat, -radius), (shoulder, -shoulder)
    roof = extrude(Polygon(*corners, align=None), top - bottom, dir=(0, 0, 1))
    return rod(diameter, bottom, top) + Pos(0, 0, bottom) * roof


def with_soft_top(solid: Part, size: float = EDGE) -> Part:
    return chamfer(solid.edges().group_by(Axis.Z)[-1], size)


def outward(solid: Part, degrees: float, height: float) -> Part:
    """Lay an upright solid down, so that its heights become distances from the middle."""
    return Pos(0, 0, height) * Rot(0, 0, 180 - degrees) * Rot(90, 0, 0) * solid
