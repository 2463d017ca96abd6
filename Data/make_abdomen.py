"""Writes abdomen.nii.gz: a made-up CT in which a kidney touches a muscle of nearly its own grey.

It needs NumPy and NiBabel.
"""

from collections.abc import Sequence
from pathlib import Path

import nibabel
import numpy as np
from numpy.typing import NDArray

SIZE = (96, 80, 48)
SPACING = (1.5, 1.5, 2.5)
X, Y, Z = np.indices(SIZE) * np.reshape(SPACING, (3, 1, 1, 1))


def ellipsoid(centre: Sequence[float], radii: Sequence[float]) -> NDArray[np.float64]:
    """The share of each voxel that is inside, with a border about 2 mm wide."""
    radius = np.linalg.norm(
        [(axis - c) / r for axis, c, r in zip((X, Y, Z), centre, radii, strict=True)], axis=0
    )
    return np.asarray(np.clip(0.5 + (1 - radius) * min(radii) / 2, 0, 1))


def main() -> None:
    kidney = ellipsoid((46, 66, 59), (21, 25, 40)) * (1 - ellipsoid((66, 60, 59), (13, 9, 15)))
    grey = np.full(SIZE, 10.0)
    for share, value in (
        (ellipsoid((72, 60, 59), (69, 56, 900)), 115),  # The wall
        (ellipsoid((72, 60, 59), (62, 49, 900)), 70),  # Fat
        (ellipsoid((100, 42, 70), (24, 22, 60)), 125),  # Liver
        (ellipsoid((92, 88, 59), (13, 12, 900)), 235),  # Spine
        (ellipsoid((61, 92, 59), (11, 10, 26)), 148),  # Muscle
        (kidney, 155),
    ):
        grey += share * (value - grey)
    grey += np.random.default_rng(0).normal(0, 7, SIZE)
    to_ras = np.diag([-SPACING[0], -SPACING[1], SPACING[2], 1])
    image = nibabel.Nifti1Image(np.clip(grey.round(), 0, 255).astype(np.uint8), to_ras)
    image.header.set_xyzt_units("mm")
    nibabel.save(image, Path(__file__).with_name("abdomen.nii.gz"))


if __name__ == "__main__":
    main()
