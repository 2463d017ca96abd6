"""The VTK classes beside the functions on arrays, and in PyVista."""

import numpy as np
import pytest
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkDataSetAttributes, vtkImageData
from vtkmodules.vtkFiltersCore import vtkFlyingEdges3D

import voxelcut
from voxelcut._settings import TABLE

SPACING = (0.5, 1.0, 2.0)


def values():
    z, y, x = np.mgrid[:16, :24, :40]
    ball = np.hypot(np.hypot(x / 2 - 10, y - 12), 2 * z - 15) < 7
    return np.random.default_rng(0).normal(100 * ball, 9).astype(np.float32)


def image_of(samples):
    image = vtkImageData()
    image.SetDimensions(samples.shape[::-1])
    image.SetSpacing(SPACING)
    image.GetPointData().SetScalars(numpy_to_vtk(samples.ravel(), deep=True))
    return image


def run(algorithm, image):
    algorithm.SetInputData(image)
    algorithm.Update()
    return algorithm.GetOutput()


def test_the_functions_give_what_the_filters_give():
    contour = voxelcut.vtkGPUMarchingCubes()
    contour.SetValue(0, 50)
    points = vtk_to_numpy(run(contour, image_of(values())).GetPoints().GetData())
    assert np.array_equal(
        voxelcut.isosurface(values(), 50, SPACING[::-1]).vertices, points[:, ::-1]
    )
    cut = voxelcut.vtkGPUGrabCut()
    cut.SetBoxExtent(3, 37, 3, 21, 2, 13)
    mask = vtk_to_numpy(run(cut, image_of(values())).GetPointData().GetArray("Mask"))
    ours = voxelcut.grabcut(values(), (2, 13, 3, 21, 3, 37), spacing=SPACING[::-1])
    assert mask.any() and np.array_equal(ours.ravel(), mask)


@pytest.mark.parametrize(("plane", "axis"), [("XY", 0), ("XZ", 1), ("YZ", 2)])
def test_a_slice_lies_on_its_voxels_and_the_overlay_on_the_mask(plane, axis):
    samples = values()
    image = image_of(samples)
    image.SetDirectionMatrix(0, -1, 0, 0.8, 0, 0.6, -0.6, 0, 0.8)
    image.SetOrigin(5, 6, 7)
    mask = numpy_to_vtk((samples > 50).astype(np.uint8).ravel(), deep=True)
    mask.SetName("Mask")
    image.GetPointData().AddArray(mask)
    section = voxelcut.vtkMaskSlice()
    section.SetPlane(getattr(section, f"PLANE_{plane}"))
    section.SetSlice(9)

    def quads(mesh):
        ids = vtk_to_numpy(mesh.GetPolys().GetConnectivityArray()).reshape(-1, 4)
        return vtk_to_numpy(mesh.GetPoints().GetData())[ids]

    mesh = run(section, image)
    ids = np.arange(samples.size).reshape(samples.shape).take(9, axis).ravel()
    assert np.allclose(quads(mesh).mean(1), [image.GetPoint(i) for i in ids], atol=1e-4)
    assert np.array_equal(vtk_to_numpy(mesh.GetCellData().GetScalars()), samples.ravel()[ids])
    a, b, _, d = quads(section.GetOutput(1)).swapaxes(0, 1)
    pixel = np.prod(SPACING) / SPACING[2 - axis]
    area = np.linalg.norm(np.cross(b - a, d - a), axis=1).sum()
    assert area == pytest.approx(2 * pixel * np.count_nonzero(samples.ravel()[ids] > 50), rel=1e-4)
    assert area > 0


def test_the_filters_take_and_give_pyvistas_data():
    pyvista = pytest.importorskip("pyvista")
    grid = pyvista.ImageData(dimensions=values().shape[::-1], spacing=SPACING)
    grid["grey"] = values().ravel()
    contour = voxelcut.vtkGPUMarchingCubes()
    contour.SetValue(0, 50)
    ours, theirs = pyvista.wrap(run(contour, grid)), grid.contour([50], method="flying_edges")
    assert ours.n_cells == theirs.n_cells and ours.volume == pytest.approx(theirs.volume, rel=0.01)
    grid["grey"][:] += 20
    contour.Update()
    assert (
        pyvista.wrap(contour.GetOutput()).n_cells
        == grid.contour([50], method="flying_edges").n_cells
    )


def test_blanked_samples_take_no_part_in_a_median_or_a_surface():
    samples = values()
    blanked = np.random.default_rng(1).random(samples.shape) < 0.2
    image = image_of(np.where(blanked, np.float32(9999), samples))
    flags = image.AllocatePointGhostArray()
    vtk_to_numpy(flags)[blanked.ravel()] = vtkDataSetAttributes.HIDDENPOINT

    padded = np.pad(np.where(blanked, np.nan, samples), 1, "edge")
    windows = np.lib.stride_tricks.sliding_window_view(padded, (3, 3, 3))
    ends = (np.nanquantile(windows, 0.5, (3, 4, 5), method=end) for end in ("lower", "higher"))
    ours = vtk_to_numpy(run(voxelcut.vtkGPUMedian(), image).GetPointData().GetScalars())
    assert np.any([ours == end.ravel() for end in ends], 0)[~blanked.ravel()].all()

    ours, theirs = voxelcut.vtkGPUMarchingCubes(), vtkFlyingEdges3D()
    for contour in ours, theirs:
        contour.SetValue(0, 50)
    plain = run(theirs, image_of(samples))
    ids = vtk_to_numpy(plain.GetPolys().GetConnectivityArray()).reshape(-1, 3)
    cubes = (vtk_to_numpy(plain.GetPoints().GetData())[ids].mean(1) // SPACING).astype(int)
    touched = np.lib.stride_tricks.sliding_window_view(blanked, (2, 2, 2)).any((3, 4, 5))
    assert run(ours, image).GetNumberOfPolys() == np.sum(~touched[tuple(cubes.T[::-1])]) > 0


@pytest.mark.parametrize(
    "kind",
    [
        "GPUGrabCut",
        "GPULabelSurfaces",
        "GPUMarchingCubes",
        "GPUMeasure",
        "GPUMedian",
        "GPUSegmentation",
        "GPUSimplify",
        "GPUThickness",
        "ScanReader",
    ],
)
def test_a_class_starts_with_the_defaults_of_the_table(kind):
    algorithm = getattr(voxelcut, f"vtk{kind}")()
    # Only ParaView wants a result before it is told where to look.
    for name in TABLE.keys() - {"AutomaticBox"}:
        entry = TABLE[name]
        if "default" in entry and hasattr(algorithm, f"Set{name}"):
            expected = entry["default"]
            if "choices" in entry:
                expected = entry.get("values", range(9))[entry["choices"].index(expected)]
            found = getattr(algorithm, f"Get{name}")()
            assert np.array_equal("" if found is None else found, expected), name
