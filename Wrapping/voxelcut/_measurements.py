"""A measurement from the kernels, as figures and columns that go by their keys in JSON."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxelcut._images import adopted
from voxelcut._settings import choices

_COLUMN_TYPES = (np.int64, np.float64, np.bool_)


class Figure(NamedTuple):
    name: str
    """In VTK's field data."""
    key: str
    title: str
    definition: str
    kind: int
    """0 for a count, 1 for yes or no, and more for a real number."""
    value: float
    text: str
    """The value with its unit."""


def figures_of(result: dict[str, Any]) -> list[Figure]:
    return [Figure(*row) for row in result["figures"]]


def facts_of(result: dict[str, Any]) -> dict[str, Any]:
    figures = {f.key: (int, bool, float)[min(f.kind, 2)](f.value) for f in figures_of(result)}
    return {
        "specimen": choices("Specimen")[result["specimen"]],
        "table_of": choices("TableOf")[result["objects"]],
        "pore_connectivity": 18,
        "solid_connectivity": 6,
        **figures,
    }


def columns_of(columns: Sequence[Any]) -> dict[str, NDArray[Any]]:
    """A column of single numbers has one axis."""
    return {
        key: adopted(values)[:, 0 if components == 1 else slice(None)].astype(
            _COLUMN_TYPES[kind], copy=False
        )
        for _, key, kind, components, values in columns
    }
