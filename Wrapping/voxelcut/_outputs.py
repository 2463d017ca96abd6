"""Writes a volume or a mesh in the format that the file's name asks for."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voxelcut import _kernels
from voxelcut._images import Samples, adopted
from voxelcut._paths import ends_in
from voxelcut._settings import Job
from voxelcut._vtk_writers import write_vti, write_vtp

_COLUMN_TYPES = (np.int64, np.float64, np.int32)


def arrays_of(mesh: Mapping[str, tuple[Any, Any]]) -> dict[str, NDArray[Any]]:
    """Of a mesh from the kernels, without their ranges."""
    return {name: adopted(array) for name, (array, _) in mesh.items()}


def fields_of(report: Sequence[Any]) -> dict[str, NDArray[Any]]:
    """The kernels' report as VTK's field data."""
    return {
        name: np.array(values, _COLUMN_TYPES[kind]).reshape(-1, components)
        for name, _, kind, components, values in report
    }


def fields_of_labels(labels: Sequence[Sequence[Any]]) -> dict[str, NDArray[Any]]:
    """The same for rows of a value, a name and a colour."""
    values, names, colours = ([label[column] for label in labels] for column in range(3))
    return {
        "LabelValues": np.array(values, np.int64).reshape(-1, 1),
        "LabelNames": np.array(names, object).reshape(-1, 1),
        "LabelColors": np.array(colours, np.uint8).reshape(-1, 3),
    }


def write_volume(
    path: Path, samples: Samples, job: Job, labels: Sequence[tuple[Any, ...]] = ()
) -> None:
    """A row of `labels` has the component, the value, the name and the colour."""
    if ends_in(path, ".vti"):
        write_vti(path, samples, job)
    else:
        names = list(labels)
        _kernels.write_volume(os.fsencode(path), samples.image(job), samples.provenance, names, job)


def write_mesh(
    path: Path,
    mesh: Mapping[str, NDArray[Any]],
    job: Job,
    report: Sequence[Any] = (),
    labels: Sequence[tuple[int, str, Sequence[int]]] = (),
) -> None:
    if ends_in(path, ".vtp"):
        write_vtp(path, mesh, fields_of(report) | (fields_of_labels(labels) if labels else {}), job)
    else:
        _kernels.write_mesh(os.fsencode(path), dict(mesh), [(0, *row) for row in labels], job)
