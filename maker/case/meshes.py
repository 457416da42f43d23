"""From exact solids to the triangles that are checked, drawn and printed."""

import numpy as np
from build123d import Part
from manifold3d import Manifold, Mesh
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from trimesh import Trimesh

_SAG, _ANGLE = 0.02, 0.35  # how far a facet may lie from its curve, in millimetres and radians


def triangles(solid: Part) -> Trimesh:
    BRepMesh_IncrementalMesh(solid.wrapped, _SAG, False, _ANGLE, False)
    corners, faces = solid.tessellate(1, _ANGLE)
    return Trimesh([tuple(corner) for corner in corners], faces)


def body_of(mesh: Trimesh) -> Manifold:
    body = Manifold(Mesh(np.float32(mesh.vertices), np.uint32(mesh.faces)))
    if body.is_empty():
        raise ValueError(f"a mesh is not a closed solid: {body.status()}")
    return body


def body(solid: Part) -> Manifold:
    return body_of(triangles(solid))


def mesh_of(body: Manifold) -> Trimesh:
    mesh = body.to_mesh()
    return Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts, process=False)
