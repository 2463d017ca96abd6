"""Explains an isovalue that separates nothing, and suggests one that does."""

import math
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from voxelcut._pipeline import CommandError

_MOST_SAMPLES = 1_000_000


def value_range(samples: NDArray[Any]) -> tuple[float, float]:
    """The least and the greatest sample, NaN aside."""
    return np.fmin.reduce(samples).item(), np.fmax.reduce(samples).item()


def suggest_isovalue(samples: NDArray[Any]) -> float | None:
    """A short number midway between the means of Otsu's two classes; None for constant data."""
    finite = samples[np.isfinite(samples)] if samples.dtype.kind == "f" else samples
    if finite.size == 0 or finite.min() == finite.max():
        return None
    # The extremes join in, because a random subset could miss a small object.
    subset = np.random.default_rng(0).choice(finite, min(finite.size, _MOST_SAMPLES))
    values = np.sort(np.append(subset, [finite.min(), finite.max()]).astype(np.float64))
    below = np.arange(1, values.size, dtype=np.float64)
    above = values.size - below
    low_means = np.cumsum(values)[:-1] / below
    high_means = np.cumsum(values[::-1])[-2::-1] / above
    best = np.argmax(np.sqrt(below * above) * (high_means - low_means))
    middle = float(low_means[best] + high_means[best]) / 2
    gap = float(high_means[best] - low_means[best])
    return round(middle, 1 - math.floor(math.log10(gap))) if 0 < gap < math.inf else None


def refuse_isovalue(samples: NDArray[Any], isovalue: float) -> NoReturn:
    """Raise CommandError for samples that all lie on one side."""
    low, high = value_range(samples)
    if math.isnan(low):
        raise CommandError("No sample is inside, because all of them are NaN. Check the scan.")
    suggestion = suggest_isovalue(samples)
    remedy = "No isovalue divides it." if low == high else "Try a value between those."
    if suggestion is not None:
        remedy = f"Try --iso {repr(suggestion).removesuffix('.0')}"
    raise CommandError(
        f"{'Every' if isovalue <= low else 'No'} sample is inside at isovalue {isovalue:.15g} "
        f"(inside means at least the isovalue). "
        f"The data ranges from {low:.15g} to {high:.15g}. {remedy}"
    )
