"""Checks of a triangle mesh that share no code with the product."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components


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
