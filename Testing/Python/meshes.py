"""Checks of a triangle mesh that share no code with the product."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components
from scipy.spatial import cKDTree


def read_stl(path):
    return np.frombuffer(Path(path).read_bytes(), "3f4, (3,3)f4, u2", offset=84)["f1"]


def welded(corners):
    """Points and faces, as a reader of STL files joins them."""
    rows = np.ascontiguousarray(corners.reshape(-1, 3) + 0.0)
    _, first, ids = np.unique(rows.view(f"V{3 * rows.itemsize}"), True, True)
    return rows[first], ids.reshape(-1, 3).astype(np.int64)


def is_closed_manifold(faces):
    """Each side is run once each way, and the triangles at a point are one fan."""
    count, starts, ends = faces.max() + 1, faces.ravel(), faces[:, [1, 2, 0]].ravel()
    sides, backs = starts * count + ends, ends * count + starts
    order, back_order = np.argsort(sides), np.argsort(backs)
    if not (np.diff(sides[order]).all() and np.array_equal(sides[order], backs[back_order])):
        return False
    following = back_order - back_order % 3 + (back_order + 1) % 3
    fans = coo_matrix((np.ones(len(order)), (order, following)), (len(order),) * 2)
    return connected_components(fans, directed=False)[0] == len(np.unique(faces))


def volume(corners):
    return np.linalg.det(corners.astype(float) - corners[0, 0]).sum() / 6


def area(corners):
    sides = np.diff(corners.astype(float), axis=1)
    return np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=1).sum() / 2


def radii_ratios(corners):
    a, b, c = (np.linalg.norm(corners[:, i] - corners[:, i - 1], axis=1) for i in range(3))
    return (b + c - a) * (c + a - b) * (a + b - c) / (a * b * c)


def assert_nothing_crosses(path):
    if not shutil.which("tetgen"):
        pytest.skip("TetGen is not installed.")
    found = subprocess.run(["tetgen", "-dNEF", path], capture_output=True, text=True, check=True)
    assert "No faces are intersecting" in found.stdout, found.stdout[-500:]


def write_off(path, points, faces):
    with Path(path).open("w") as file:
        file.write(f"OFF\n{len(points)} {len(faces)} 0\n")
        np.savetxt(file, points.astype(float), "%.17g")
        np.savetxt(file, np.insert(faces, 0, 3, axis=1), "%d")
    return path


def topology(faces):
    """The Euler characteristic, and the number of connected surfaces."""
    used, ids = np.unique(faces, return_inverse=True)
    sides = np.stack([ids.ravel(), np.roll(ids.reshape(-1, 3), 1, axis=1).ravel()])
    edges = np.unique(sides.min(axis=0) * len(used) + sides.max(axis=0))
    links = coo_matrix((np.ones(sides.shape[1]), tuple(sides)), (len(used),) * 2)
    return len(used) - len(edges) + len(faces), connected_components(links, directed=False)[0]


def distances(corners, other, per_triangle=4):
    """From the corners of some triangles, and from random points on them, to other triangles."""
    weights = np.random.default_rng(0).dirichlet([0.7] * 3, (len(corners), per_triangle))
    points = np.concatenate([np.unique(corners.reshape(-1, 3), axis=0), *(weights @ corners)])
    other = other.astype(float)
    marks = np.concatenate([np.eye(3) * 0.7 + 0.1, (1 - np.eye(3)) * 0.35 + 0.1]) @ other
    near = cKDTree(marks.reshape(-1, 3)).query(points, 30)[1] // 6
    least = np.full(len(points), np.inf)
    for candidate in near.T:
        starts = other[candidate] - points[:, None]
        sides = np.roll(starts, -1, axis=1) - starts
        along = np.clip(-(starts * sides).sum(2) / (sides * sides).sum(2), 0, 1)
        to_sides = np.linalg.norm(starts + along[..., None] * sides, axis=2).min(axis=1)
        normals = np.cross(sides[:, 0], sides[:, 1])
        is_over = ((np.cross(starts, sides) * normals[:, None]).sum(2) > 0).all(axis=1)
        heights = np.abs((starts[:, 0] * normals).sum(1)) / np.linalg.norm(normals, axis=1)
        least = np.minimum(least, np.where(is_over, heights, to_sides))
    return least
