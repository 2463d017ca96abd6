"""Writes a mask on the grid of its scan."""

from pathlib import Path

from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkIOXML import vtkXMLImageDataWriter

from voxelcut import vtkScanWriter
from voxelcut._files import write_xml
from voxelcut._pipeline import write


def is_mask_path(path: Path) -> bool:
    return path.name.lower().endswith((".nrrd", ".nii", ".nii.gz", ".tif", ".tiff", ".vti"))


def write_mask(segmented: vtkImageData, grid: vtkImageData, path: Path, threads: int) -> None:
    """Write the array "Mask" alone."""
    image = vtkImageData()
    image.CopyStructure(grid)
    image.GetPointData().SetScalars(segmented.GetPointData().GetArray("Mask"))
    image.GetCellData().SetScalars(segmented.GetCellData().GetArray("Mask"))
    if path.suffix.lower() == ".vti":
        write_xml(vtkXMLImageDataWriter(), image, path)
    else:
        write(vtkScanWriter(), image, path, threads)
