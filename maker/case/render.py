"""Pictures of solids, by casting a ray for each dot."""

from collections.abc import Callable, Sequence
from math import cos, radians, sin

import numpy as np
from manifold3d import Manifold
from msgspec import Struct
from numpy.typing import NDArray
from PIL import Image
from trimesh import Trimesh
from trimesh.util import concatenate

from maker.case.meshes import mesh_of

Array = NDArray[np.float64]
Colour = tuple[int, int, int]
Glow = Callable[[Array], Array]
"""The colours at these points, of a thing that shines by itself."""

_PAPER = np.array([250, 249, 246])
_LAMPS = 10  # spread over the sky, which makes shadows soft
_DISTANCE = 1800.0


class Shape(Struct, frozen=True):
    body: Manifold
    colour: Colour | Glow


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


class Camera:
    """It looks from so many degrees clockwise of six o'clock, and above the table."""

    def __init__(self, points: Array, turn: float, rise: float, size: tuple[int, int]) -> None:
        turn, rise, self.size = radians(turn), radians(rise), size
        back = np.array([-sin(turn) * cos(rise), -cos(turn) * cos(rise), sin(rise)])
        right = np.array([cos(turn), -sin(turn), 0])
        self._axes = np.array([right, np.cross(right, back), -back])  # right, down, ahead
        self.eye = (points.min(axis=0) + points.max(axis=0)) / 2 + _DISTANCE * back
        flat = self._flat(points)
        self._middle = (flat.min(axis=0) + flat.max(axis=0)) / 2
        self._scale = 0.9 * min(np.array(size) / np.ptp(flat, axis=0))

    def _flat(self, points: Array) -> Array:
        seen = (points - self.eye) @ self._axes.T
        return np.asarray(seen[:, :2] / seen[:, 2:])

    def place(self, point: Array) -> tuple[float, float]:
        x, y = (self._flat(point[None])[0] - self._middle) * self._scale + np.array(self.size) / 2
        return x, y

    def rays(self, fineness: int) -> Array:
        axes = (np.arange(fineness * side) / fineness - side / 2 for side in self.size)
        flat = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2) / self._scale + self._middle
        return _unit(np.column_stack([flat, np.ones(len(flat))]) @ self._axes)


def _light(world: Trimesh, points: Array, normals: Array, toward_the_eye: Array) -> Array:
    luck, total = np.random.default_rng(0), np.zeros(len(points))
    key = _unit(toward_the_eye + np.array([-0.5, 0.1, 0.8 * np.sign(toward_the_eye[2])]))
    for lamp in range(_LAMPS):
        spread = 0.06 if lamp < 3 else 0.9
        ways = _unit(
            (key if lamp < 3 else normals) + spread * _unit(luck.normal(size=points.shape))
        )
        lit = world.ray.intersects_first(points + 0.2 * normals, ways) < 0
        share = 0.5 * np.clip((normals * ways).sum(axis=1), 0, 1) / 3 if lamp < 3 else 0.3 / 7
        total += lit * share
    return np.asarray(0.2 + total + 0.14 * np.abs(normals @ toward_the_eye))


def render(
    shapes: Sequence[Shape], turn: float, rise: float, size: tuple[int, int]
) -> tuple[Image.Image, Camera]:
    meshes = [mesh_of(each.body) for each in shapes]
    world = concatenate(meshes)
    owners = np.repeat(np.arange(len(meshes)), [len(each.faces) for each in meshes])
    camera, fineness = Camera(world.vertices, turn, rise, size), 2
    rays = camera.rays(fineness)
    faces = world.ray.intersects_first(np.broadcast_to(camera.eye, rays.shape), rays)
    hit = faces >= 0
    faces, rays = faces[hit], rays[hit]
    normals = world.face_normals[faces]
    depth = ((world.triangles[faces, 0] - camera.eye) * normals).sum(1) / (rays * normals).sum(1)
    points = camera.eye + rays * depth[:, None]
    light, colours = (
        _light(world, points, normals, -_unit(rays.mean(axis=0))),
        np.zeros_like(points),
    )
    for number, shape in enumerate(shapes):
        own = owners[faces] == number
        if callable(shape.colour):
            colours[own] = shape.colour(points[own]) * (0.7 + 0.3 * light[own, None])
        else:
            colours[own] = np.array(shape.colour) * light[own, None]
    dots = np.tile(_PAPER, (len(hit), 1))
    dots[hit] = np.clip(colours, 0, 255)
    picture = Image.fromarray(dots.astype(np.uint8).reshape(fineness * size[1], -1, 3))
    return picture.resize(size, Image.Resampling.LANCZOS), camera
