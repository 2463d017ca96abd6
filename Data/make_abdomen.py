"""Writes abdomen.nii.gz: a made-up CT in which a kidney touches a muscle of nearly its own grey.

organs.seg.nrrd has its organs as a segmentation of 3D Slicer. It needs NumPy and NiBabel.
"""

import gzip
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


def save_segmentation(organs: Sequence[tuple[str, str, NDArray[np.float64]]]) -> None:
    """Each organ has a name, a colour, and its share of each voxel. A later one wins."""
    labels = np.zeros(SIZE, np.uint8)
    lines = ["NRRD0004", "type: uint8", "dimension: 3", "space: left-posterior-superior"]
    lines += ["sizes: {} {} {}".format(*SIZE), "encoding: gzip", "space origin: (0,0,0)"]
    lines += ["space directions: ({},0,0) (0,{},0) (0,0,{})".format(*SPACING)]
    for number, (name, colour, share) in enumerate(organs):
        labels[share > 0.5] = number + 1
        fields = {"ID": name, "Name": name, "Color": colour, "LabelValue": number + 1, "Layer": 0}
        lines += [f"Segment{number}_{key}:={value}" for key, value in fields.items()]
    content = "\n".join([*lines, "", ""]).encode() + gzip.compress(labels.tobytes("F"), mtime=0)
    Path(__file__).with_name("organs.seg.nrrd").write_bytes(content)


def main() -> None:
    kidney = ellipsoid((46, 66, 59), (21, 25, 40)) * (1 - ellipsoid((66, 60, 59), (13, 9, 15)))
    liver, spine = ellipsoid((100, 42, 70), (24, 22, 60)), ellipsoid((92, 88, 59), (13, 12, 900))
    muscle = ellipsoid((61, 92, 59), (11, 10, 26))
    save_segmentation(
        [
            ("Liver", "0.87 0.51 0.4", liver),
            ("Spine", "0.95 0.9 0.75", spine),
            ("Muscle", "0.75 0.3 0.3", muscle),
            ("Kidney", "0.55 0.4 0.7", kidney),
        ]
    )
    grey = np.full(SIZE, 10.0)
    for share, value in (
        (ellipsoid((72, 60, 59), (69, 56, 900)), 115),  # The wall
        (ellipsoid((72, 60, 59), (62, 49, 900)), 70),  # Fat
        (liver, 125),
        (spine, 235),
        (muscle, 148),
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
