"""Joins the labels' own surfaces into one mesh, in which a wall that two share exists once."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voxelcut import _kernels
from voxelcut._arguments import checked_mesh

Row = tuple[int, str, Sequence[int]]
"""A label's value, name and colour."""


def _colour(given: Any) -> list[int]:
    if isinstance(given, str) and re.fullmatch("#[0-9a-fA-F]{6}", given):
        return list(bytes.fromhex(given[1:]))
    parts = np.asarray(given)
    if parts.shape != (3,) or parts.dtype.kind not in "iu" or parts.min() < 0 or parts.max() > 255:
        raise ValueError(f'A colour is {given!r}. Give "#rrggbb", or three numbers from 0 to 255.')
    return [int(part) for part in parts]


def describe(
    keys: Sequence[Any], names: Mapping[Any, str], colours: Mapping[Any, Any]
) -> list[Row]:
    """Keys that are names get the values 1, 2 and so on."""
    by_name = all(isinstance(key, str) for key in keys)
    is_label = (isinstance(key, int | np.integer) and 0 < abs(int(key)) < 2**63 for key in keys)
    if not keys or not (by_name or all(is_label)):
        raise ValueError("Give some surfaces, all by name or all by a label of 64 bits but 0.")
    values = range(1, len(keys) + 1) if by_name else map(int, keys)
    return [
        (
            value,
            str(names.get(key) or (key if by_name else f"Label {value}")),
            _colour(colours[key]) if key in colours else _kernels.colour_of_label(value % 2**64),
        )
        for key, value in zip(keys, values, strict=True)
    ]


def _shared_points(parts: list[NDArray[Any]]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Points of different surfaces are joined by their places, but never two of the same one."""
    rows = []
    for points in parts:
        order = np.lexsort(points.T)
        is_new = np.r_[True, (points[order][1:] != points[order][:-1]).any(axis=1)]
        repeat = np.empty(len(points))
        repeat[order] = np.arange(len(points)) - np.flatnonzero(is_new)[np.cumsum(is_new) - 1]
        rows.append(np.column_stack([points + 0.0, repeat]))
    places, numbers = np.unique(np.concatenate(rows), axis=0, return_inverse=True)
    return places[:, :3].astype(np.result_type(*parts)), numbers.ravel()


def join(surfaces: Sequence[Any], labels: Sequence[Row]) -> dict[str, NDArray[Any]]:
    """The arrays by the kernels' names."""
    meshes = [checked_mesh(surface) for surface in surfaces]
    points, numbers = _shared_points([mesh["Points"] for mesh in meshes])
    firsts = np.cumsum([0] + [len(mesh["Points"]) for mesh in meshes])
    faces = np.concatenate([numbers[m["Triangles"] + firsts[i]] for i, m in enumerate(meshes)])
    owners = np.repeat(np.arange(len(meshes)), [len(mesh["Triangles"]) for mesh in meshes])
    values = np.array([label[0] for label in labels], np.int64)[owners]

    # The two sides of a wall have the same points, in opposite turns.
    corners = np.sort(faces, axis=1)
    order = np.lexsort((values, *corners.T))
    turns = (faces > np.roll(faces, 1, axis=1)).sum(axis=1)
    behind, front = order[:-1], order[1:]
    is_wall = (corners[behind] == corners[front]).all(axis=1) & (turns[behind] != turns[front])
    is_wall &= values[behind] != values[front]
    is_wall[1:] &= ~is_wall[:-1]
    sides = np.column_stack([values, np.zeros_like(values)])
    sides[behind[is_wall], 1] = values[front[is_wall]]
    kept = np.setdiff1d(order, front[is_wall])
    return {
        "Points": points,
        "Triangles": faces[kept].astype(np.int64),
        "BoundaryLabels": sides[kept],
        "Colors": np.array([label[2] for label in labels], np.uint8)[owners[kept]],
    }
