"""Usage: picture.py MESH.stl PICTURE.png. Draws a part as glass, and its cavities in colour."""

import sys

import vtkmodules.vtkRenderingOpenGL2  # noqa: F401
from vtkmodules.vtkCommonDataModel import vtkPolyData
from vtkmodules.vtkFiltersCore import vtkPolyDataConnectivityFilter, vtkPolyDataNormals
from vtkmodules.vtkIOGeometry import vtkSTLReader
from vtkmodules.vtkIOImage import vtkPNGWriter
from vtkmodules.vtkRenderingCore import (
    vtkActor,
    vtkLightKit,
    vtkPolyDataMapper,
    vtkRenderer,
    vtkRenderWindow,
    vtkWindowToImageFilter,
)


def _part_and_cavities(path: str) -> tuple[vtkPolyData, vtkPolyData]:
    reader = vtkSTLReader()
    reader.SetFileName(path)
    regions = vtkPolyDataConnectivityFilter()
    regions.SetInputConnection(reader.GetOutputPort())
    regions.SetExtractionModeToLargestRegion()
    regions.Update()
    part = vtkPolyData()
    part.DeepCopy(regions.GetOutput())
    sizes = regions.GetRegionSizes()
    for region in range(regions.GetNumberOfExtractedRegions()):
        if sizes.GetValue(region) < part.GetNumberOfPolys():
            regions.AddSpecifiedRegion(region)
    regions.SetExtractionModeToSpecifiedRegions()
    regions.Update()
    return part, regions.GetOutput()


def _actor(mesh: vtkPolyData, colour: tuple[float, float, float], opacity: float) -> vtkActor:
    normals = vtkPolyDataNormals()
    normals.SetInputData(mesh)
    normals.SplittingOff()
    mapper = vtkPolyDataMapper()
    mapper.SetInputConnection(normals.GetOutputPort())
    actor = vtkActor()
    actor.SetMapper(mapper)
    actor.GetProperty().SetColor(colour)
    actor.GetProperty().SetOpacity(opacity)
    return actor


def save_picture(mesh_path: str, picture_path: str) -> None:
    part, cavities = _part_and_cavities(mesh_path)
    renderer = vtkRenderer()
    renderer.SetBackground(1, 1, 1)
    renderer.AddActor(_actor(part, (0.6, 0.62, 0.65), 0.3))
    renderer.AddActor(_actor(cavities, (0.95, 0.4, 0.1), 1))
    vtkLightKit().AddLightsToRenderer(renderer)
    camera = renderer.GetActiveCamera()
    camera.SetPosition(0.3, -1, 0.55)
    camera.SetViewUp(0, 0, 1)
    renderer.ResetCamera()
    camera.Zoom(1.25)

    window = vtkRenderWindow()
    window.SetOffScreenRendering(True)
    window.SetMultiSamples(0)
    window.SetSize(1000, 800)
    window.AddRenderer(renderer)
    window.Render()
    pixels = vtkWindowToImageFilter()
    pixels.SetInput(window)
    pixels.ReadFrontBufferOff()
    writer = vtkPNGWriter()
    writer.SetInputConnection(pixels.GetOutputPort())
    writer.SetFileName(picture_path)
    writer.Write()
    if writer.GetErrorCode():
        sys.exit(f"Cannot write {picture_path}")


if __name__ == "__main__":
    save_picture(sys.argv[1], sys.argv[2])
