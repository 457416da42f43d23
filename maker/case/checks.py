"""All that can be checked without a printer. Each check yields a sentence for each fault."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import cos, pi, radians, sin

import numpy as np
from manifold3d import CrossSection, JoinType, Manifold, OpType
from numpy.typing import NDArray
from trimesh import Trimesh
from trimesh.geometry import align_vectors
from trimesh.sample import sample_surface

from companion.panel.layout import FINGER, pod_radius, polar
from maker.case import design as d
from maker.case.assembly import Kind, Piece, housings, pieces_of, rooms_of, screws_of
from maker.case.design import Design
from maker.case.meshes import body, mesh_of
from maker.case.prints import Print
from maker.case.solids import rod

THINNEST = 1.2  # three lines of a 0.4 mm nozzle
LAYER = 0.2
LONGEST_BRIDGE = 12.0
LOWEST_EYE = 35  # degrees above the deck
CLEAR_OF_A_SLAM = 30.0
LEAST_GRIP = 4.0  # of a screw's thread
_NOTHING = 0.05  # cubic millimetres, for two faces that touch


def _overlap(one: Manifold, other: Manifold) -> float:
    a, b = one.bounding_box(), other.bounding_box()
    apart = any(a[axis + 3] <= b[axis] or b[axis + 3] <= a[axis] for axis in range(3))
    return 0.0 if apart else float((one ^ other).volume())


def _union(pieces: Sequence[Piece]) -> Manifold:
    return Manifold.batch_boolean([each.body for each in pieces], OpType.Add)


def collisions(pieces: Sequence[Piece]) -> Iterator[str]:
    for one, other in combinations(pieces, 2):
        if (volume := _overlap(one.body, other.body)) > _NOTHING:
            yield f"{one.name} and {other.name} collide, by {volume:.1f} mm³"


def out_of_reach(design: Design, pieces: Sequence[Piece]) -> Iterator[str]:
    for room, piece in product(list(rooms_of(design)), pieces):
        absent = piece.name == room.name or (room.inside and piece.on_a_base)
        if not absent and _overlap(room.body, piece.body) > _NOTHING:
            yield f"{piece.name} is in the way of {room.name}"


def loose_screws(design: Design, pieces: Sequence[Piece]) -> Iterator[str]:
    """Each must cut its thread into enough plastic."""
    printed = [each.body for each in pieces if each.kind is Kind.PRINTED]
    for screw in screws_of(design):
        thread = body(screw.place(rod(3, 0, screw.length)))
        cut = sum(_overlap(thread, each) for each in printed)
        if (grip := cut / (pi / 4 * (3**2 - d.PILOT**2))) < LEAST_GRIP:
            yield f"{screw.name} grips by only {grip:.1f} mm"


def slams(design: Design, pieces: Sequence[Piece]) -> Iterator[str]:
    """Solid wall must lead from each button's top down to each foot, well away from all else."""
    bearing = _union([each for each in pieces if each.kind in (Kind.PRINTED, Kind.FOOT)])
    named = {each.name: each.body for each in pieces}
    for each in housings(design, (1,)):
        for angle in d.POD_FEET:
            at = polar(pod_radius(each.button) - d.POD_WALL / 2, angle)
            column = each.placed(body(rod(1, -d.BASE - d.FOOT_HEIGHT, each.height - 1, at)))
            if (column - bearing).volume() > _NOTHING:
                yield f"a slam on {each.name} has no wall and foot under it"
        housing = named[f"{each.name} {each.part}"] + named[each.name]
        for board in (piece for piece in pieces if piece.kind is Kind.BOARD):
            if housing.min_gap(board.body, 2) < 1:
                yield f"a slam on {each.name} reaches {board.name}"


def crowding(design: Design, pieces: Sequence[Piece]) -> Iterator[str]:
    named = {each.name: each.body for each in pieces}
    tops = {
        name: named[name].trim_by_plane((0, 0, 1), design.height)
        for name in ("gold", "silver", "dial", "Back")
    }
    for one, other in combinations(tops, 2):
        least = CLEAR_OF_A_SLAM if one in ("gold", "silver") else FINGER
        if (gap := tops[one].min_gap(tops[other], least + 1)) < least:
            yield f"{one} and {other} are only {gap:.0f} mm apart"


def _is_seen(points: Sequence[Sequence[float]], world: Trimesh) -> bool:
    """From straight above, and from sixteen sides."""
    low = radians(LOWEST_EYE)
    eyes = [(0, 0, 1), *((*polar(cos(low), 22.5 * n), sin(low)) for n in range(16))]
    origins, directions = zip(*product(points, eyes), strict=True)
    return not world.ray.intersects_any(np.array(origins), np.array(directions)).any()


def hidden(design: Design, pieces: Sequence[Piece]) -> Iterator[str]:
    world, layout, (width, height) = mesh_of(_union(pieces)), design.layout, design.oled.picture
    grid = product(np.linspace(-width / 2, width / 2, 17), np.linspace(-height / 2, height / 2, 9))
    picture = [
        (layout.oled_at[0] + x, layout.oled_at[1] + y, design.height + 0.01) for x, y in grid
    ]
    if not _is_seen(picture, world):
        yield "a part of the OLED's picture is hidden"
    leds = (polar((design.ring.outer + design.ring.inner) / 4, 6 * n) for n in range(60))
    top = design.height + d.DIFFUSER_HEIGHT + 0.01
    if not _is_seen([(layout.ring_at[0] + x, layout.ring_at[1] + y, top) for x, y in leds], world):
        yield "a part of the ring is hidden"


def _is_relief(mesh: Trimesh, middle: NDArray[np.float64], across: NDArray[np.float64]) -> bool:
    """Whether thick material lies right beside this thin place, as it does in an engraving."""
    flat, half = align_vectors((0, 0, 1), across)[:3, :3], THINNEST / 2
    sides = [middle + flat @ (*polar(half, 45 * n), 0) for n in range(8)]
    probes = [side + step * across for side in sides for step in (-half, 0, half)]
    return bool(mesh.contains(probes).reshape(8, 3).all(axis=1).any())


def thin_walls(mesh: Trimesh) -> Iterator[float]:
    """Measured from points all over the surface, straight through to a face that looks away."""
    points, faces = sample_surface(mesh, 20_000, seed=0)
    points = np.concatenate([points, mesh.triangles_center])
    inward = -mesh.face_normals[np.concatenate([faces, np.arange(len(mesh.faces))])]
    found = mesh.ray.intersects_location(points + 0.01 * inward, inward, multiple_hits=False)
    for end, ray, face in zip(*found, strict=True):
        thickness = float(np.linalg.norm(end - points[ray]))
        thin = thickness < THINNEST - 0.01 and mesh.face_normals[face] @ inward[ray] > 0.8
        if thin and not _is_relief(mesh, (end + points[ray]) / 2, inward[ray]):
            yield thickness


def _grown(section: CrossSection, by: float) -> CrossSection:
    return section.offset(by, JoinType.Round, 2, 16)


def _is_a_bridge(patch: CrossSection, below: CrossSection) -> bool:
    """It lies between its supports, and none of it is far from one."""
    anchors = _grown(patch, 2 * LAYER) ^ below
    beyond = patch - _grown(anchors.hull(), 2 * LAYER)
    far = patch - _grown(anchors, LONGEST_BRIDGE / 2)
    return bool(beyond.area() + far.area() < 0.01)


def overhangs(on_the_bed: Manifold) -> Iterator[float]:
    """The heights of layers that lean out by over 45° across three layers, and bridge nothing."""
    heights = np.arange(LAYER / 2, on_the_bed.bounding_box()[5], LAYER)
    layers = [on_the_bed.slice(z).simplify(0.01) for z in heights]
    for at in range(1, len(layers)):
        held = _grown(layers[max(0, at - 3)], 3 * LAYER + 0.03)
        patches = (each for each in (layers[at] - held).decompose() if each.area() > 0.05)
        if not all(_is_a_bridge(each, held) for each in patches):
            yield float(heights[at])


def unprintable(name: str, on_the_bed: Manifold) -> Iterator[str]:
    mesh = mesh_of(on_the_bed)
    as_a_file = Trimesh(mesh.vertices, mesh.faces)  # an STL file joins corners only by their place
    if not as_a_file.is_volume or len(on_the_bed.decompose()) != 1:
        yield f"{name} is not one watertight solid"
    if max(mesh.extents) > d.BED:
        yield f"{name} is {max(mesh.extents):.0f} mm across, and the bed {d.BED:.0f}"
    if (wall := next(thin_walls(mesh), None)) is not None:
        yield f"{name} has a wall of only {wall:.2f} mm"
    if (height := next(overhangs(on_the_bed), None)) is not None:
        yield f"{name} needs support, {height:.1f} mm above the bed"


def faults_of(design: Design, prints: dict[str, Print]) -> Iterator[str]:
    pieces = pieces_of(design, prints)
    yield from collisions(pieces)
    for check in (out_of_reach, loose_screws, slams, crowding, hidden):
        yield from check(design, pieces)
    for name, each in prints.items():
        yield from unprintable(name, each.on_the_bed)
