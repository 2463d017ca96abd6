"""Checks the arguments of the functions on arrays, so that errors speak in the array's axes."""

import math
import operator
import reprlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

_BOX_FORMS = (
    "Give three slices, the first and last index along each axis, or the first and the last "
    "corner, as whole numbers."
)
_SEED_FORMS = "Give each three indices, or those and a radius."


def choice(name: str, chosen: str, choices: Sequence[str]) -> int:
    if str(chosen).lower() not in choices:
        raise ValueError(f"There is no {name} {chosen!r}. Choose from {', '.join(choices)}.")
    return choices.index(chosen.lower())


def checked_threads(threads: int) -> int:
    if not 0 <= operator.index(threads) < 2**31:
        raise ValueError(f"There cannot be {threads} threads. Give 1 or more, or 0 for every core.")
    return int(threads)


def exact_level(level: Any) -> float:
    """Raise ValueError for a whole number that float64 would round."""
    rounded = float(level)
    # A level of more than 53 bits is a whole number, in whichever type it comes.
    if 2**53 <= abs(rounded) < math.inf and (whole := int(level)) != int(rounded):
        raise ValueError(
            f"The level {whole} has more digits than float64 holds. "
            f"Contour `volume >= {whole}` or `volume == {whole}` at 0.5."
        )
    return rounded


def checked_spacing(spacing: ArrayLike) -> list[float]:
    steps = np.asarray(spacing, float)
    if steps.shape not in ((), (3,)) or not np.all(np.isfinite(steps) & (steps > 0)):
        raise ValueError(
            f"The spacing is {spacing!s}. Give a positive number for each of three axes."
        )
    return [float(step) for step in np.broadcast_to(steps, 3)]


def _ends(box: Any, shape: Sequence[int]) -> list[int]:
    parts = list(box)
    if not all(isinstance(part, slice) for part in parts):
        ends = np.asarray(parts, object)
        if ends.shape not in ((6,), (3, 2), (2, 3)):
            raise ValueError
        return [operator.index(end) for end in (ends.T if len(ends) == 2 else ends).ravel()]
    spans = [range(*part.indices(size)) for part, size in zip(parts, shape, strict=True)]
    if any(span.step != 1 for span in spans):
        raise ValueError
    return [end for span in spans for end in (span.start, span.stop - 1)]


def checked_box(box: Any, shape: Sequence[int]) -> list[int]:
    """The first and last index along each axis, within the volume."""
    try:
        ends = _ends(box, shape)
    except (TypeError, ValueError):
        ends = []
    if len(ends) != 6:
        raise ValueError(f"The box is {box}. {_BOX_FORMS}")
    for axis, size in enumerate(shape):
        first, last = ends[2 * axis : 2 * axis + 2]
        if last < 0 or first >= size:
            raise ValueError(
                f"The box runs from {first} to {last} along axis {axis}, and so lies outside the "
                f"volume of shape {tuple(shape)}. Give it in the order of the array's axes."
            )
        if first > last:
            raise ValueError(
                f"The box runs from {first} to {last} along axis {axis}, and so is empty. "
                "Give each axis its low end first."
            )
        ends[2 * axis : 2 * axis + 2] = max(first, 0), min(last, size - 1)
    return ends


def _seed_rows(seeds: Any) -> Any:
    if hasattr(seeds, "__dlpack__") and not isinstance(seeds, np.ndarray):
        seeds = seeds.tolist() if hasattr(seeds, "tolist") else np.from_dlpack(seeds)
    rows = [np.asarray(seed, float) for seed in seeds]
    if rows and all(row.ndim == 0 for row in rows):
        rows = [np.array(rows)]
    if any(row.shape not in ((3,), (4,)) for row in rows):
        raise ValueError
    return np.reshape([np.append(row, 0)[:4] for row in rows], (-1, 4))


def checked_seeds(
    seeds: ArrayLike | None, is_object: bool, shape: Sequence[int]
) -> list[list[float]]:
    """Rows of three indices, a radius and the label."""
    try:
        rows = _seed_rows(() if seeds is None else seeds)
    except (TypeError, ValueError):
        raise ValueError(f"The seeds are {reprlib.repr(seeds)}. {_SEED_FORMS}") from None
    inside = np.all((rows[:, :3] >= -0.5) & (rows[:, :3] <= np.subtract(shape, 0.5)), axis=1)
    if not inside.all():
        raise ValueError(
            f"The seed {rows[~inside][0, :3].tolist()} lies outside the volume of shape "
            f"{tuple(shape)}. Give its indices in the order of the array's axes."
        )
    return [[*row, float(is_object)] for row in rows.tolist()]
