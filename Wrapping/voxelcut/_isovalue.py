"""Explains an isovalue that separates nothing, and suggests one that does."""

import math
from typing import Any, NoReturn

import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy

from voxelcut import vtkGreyLevels
from voxelcut._pipeline import CommandError


def refuse_isovalue(array: Any, isovalue: float) -> NoReturn:
    """Raise CommandError for a VTK array of samples that all lie on one side."""
    samples = vtk_to_numpy(array)
    low, high = np.fmin.reduce(samples).item(), np.fmax.reduce(samples).item()
    if math.isnan(low):
        raise CommandError("No sample is inside, because all of them are NaN. Check the scan.")
    levels = vtkGreyLevels()
    levels.AddArray(array)
    suggestion = levels.GetIsovalue()
    remedy = "No isovalue divides it." if low == high else "Try a value between those."
    if not math.isnan(suggestion):
        remedy = f"Try --iso {repr(suggestion).removesuffix('.0')}"
    raise CommandError(
        f"{'Every' if isovalue <= low else 'No'} sample is inside at isovalue {isovalue:.15g} "
        f"(inside means at least the isovalue). "
        f"The data ranges from {low:.15g} to {high:.15g}. {remedy}"
    )
