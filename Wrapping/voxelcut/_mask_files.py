"""Writes a mask as NRRD or VTI, on the grid of its scan."""

import gzip
from pathlib import Path

import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkIOXML import vtkXMLImageDataWriter

from voxelcut._files import replacing, write_xml


def is_mask_path(path: Path) -> bool:
    return path.suffix.lower() in (".nrrd", ".vti")


def _vector(values: list[float]) -> str:
    return f"({','.join(map(repr, values))})"


def _write_nrrd(image: vtkImageData, path: Path) -> None:
    on_cells = image.GetCellData().HasArray("Mask")
    mask = (image.GetCellData() if on_cells else image.GetPointData()).GetArray("Mask")
    points = np.array(image.GetDimensions())
    centred = (points > 1) * on_cells
    steps = np.reshape(image.GetDirectionMatrix().GetData(), (3, 3)) * image.GetSpacing()
    origin = image.GetOrigin() + steps @ (image.GetExtent()[::2] + centred / 2)
    header = [
        "NRRD0004",
        "type: uint8",
        "dimension: 3",
        "space: left-posterior-superior",
        f"sizes: {' '.join(map(str, points - centred))}",
        f"space directions: {' '.join(map(_vector, steps.T.tolist()))}",
        f"space origin: {_vector(origin.tolist())}",
        "kinds: domain domain domain",
        "encoding: gzip\n\n",
    ]
    path.write_bytes("\n".join(header).encode() + gzip.compress(vtk_to_numpy(mask), 3, mtime=0))


def write_mask(segmented: vtkImageData, path: Path) -> None:
    """Write the array "Mask" alone."""
    image = vtkImageData()
    image.CopyStructure(segmented)
    image.GetPointData().SetScalars(segmented.GetPointData().GetArray("Mask"))
    image.GetCellData().SetScalars(segmented.GetCellData().GetArray("Mask"))
    with replacing(path) as partial:
        if path.suffix.lower() == ".vti":
            write_xml(vtkXMLImageDataWriter(), image, partial)
        else:
            _write_nrrd(image, partial)
