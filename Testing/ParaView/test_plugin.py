import pickle
import re
from pathlib import Path

import numpy as np
import pytest
import tifffile
from support import MPIRUN, SAMPLES, needs_mpi, pvserver, run_script, write_nrrd

HERE = Path(__file__).parent
PHANTOM = """
phantom = ConcretePhantom(Dimensions=[48, 44, 40])
contour = GPUMarchingCubes(Input=phantom, Isosurfaces=[25000])
def triangles(source=contour):
    source.UpdatePipeline()
    return source.GetDataInformation().GetNumberOfCells()
"""


def test_grabcut_takes_a_world_box_seeds_and_maps_and_survives_a_saved_state():
    result = run_script(
        f"""
        ball = ScanReader(FileName={str(SAMPLES / "ball.nhdr")!r})
        cut = GPUGrabCut(
            registrationName='Cut', Input=ball, BoxPosition=[-16, -26, 24], BoxLength=[12, 12, 12])
        def voxels():
            cut.UpdatePipeline()
            cut.UpdatePropertyInformation()
            return cut.GetPropertyValue('ObjectVoxelCount')
        whole = voxels()
        assert 'Mask' in cut.PointData.keys() and whole > 300
        cut.Seeds = [-10, -20, 30, 3, 0, -10, -20, 30, 1, 1]
        hollow = voxels()
        assert 0 < hollow < whole
        assert cut.GetPropertyValue('ExecutionSummary').count('(seeds') == 1
        SaveState('cut.pvsm')
        Delete(cut)
        LoadState('cut.pvsm')
        cut = FindSource('Cut')
        assert voxels() == hollow
        cut.Seeds = []
        cut.OpacityFunction = CreatePiecewiseFunction(Points=[2000, 0, 0.5, 0, 2001, 1, 0.5, 0])
        assert 0 < voxels() != whole
        cut.Trimap = Calculator(Input=cut.Input, Function='0')
        assert voxels() == 0
        """
    )
    assert "ERR" not in result.stderr


def test_it_agrees_with_contour_and_keeps_its_index():
    result = run_script(
        PHANTOM,
        """
        import voxelcut
        assert isinstance(contour.GetClientSideObject(), voxelcut.vtkGPUMarchingCubes)
        assert triangles() > 0
        defaults = GPUMarchingCubes(Input=phantom)
        assert list(defaults.ContourBy) == ['POINTS', 'Density']
        assert 20000 < defaults.Isosurfaces[0] < 40000
        for values in [25000.5], [20000.5, 41000.5]:
            contour.Isosurfaces = values
            assert triangles() == triangles(Contour(Input=phantom, Isosurfaces=values)) > 0
        contour.UpdatePropertyInformation()
        summary = contour.GetPropertyValue('ExecutionSummary')
        assert 'search' in summary and 'index' not in summary, summary
        assert contour.GetPropertyValue('LastBackend') in ('CUDA', 'CPU')

        image = phantom.GetClientSideObject().GetOutputDataObject(0)
        memoryview(image.GetPointData().GetScalars())[0] = 65535
        image.Modified()
        contour.Isosurfaces = [65000]
        assert triangles() == 1

        cells = GPUMarchingCubes(
            Input=PointDatatoCellData(Input=phantom), ContourBy=['CELLS', 'Density'],
            Isosurfaces=[25000])
        assert triangles(cells) > 0 and cells.GetDataInformation().GetBounds()[4] == 0.5
        """,
    )
    assert result.stderr.count("Running on the CPU") <= 1
    assert "ERR" not in result.stderr


def test_the_defaults_work_and_leave_seeds_alone_as_they_were():
    values = np.random.default_rng(0).normal(100, 5, (24, 24, 24))
    values[8:16, 8:16, 8:16] += 100
    values[:5, :5, :5] += 100
    values[-1, -1, -1] = 900  # The middle of the range would show this voxel alone.
    run_script(
        f"""
        scan = ScanReader(FileName={write_nrrd("a.nrrd", values)!r})
        assert 130 < GPUMarchingCubes(Input=scan).Isosurfaces[0] < 170
        cut = GPUGrabCut(Input=scan)
        for seeds, bounds in ([], (7.5, 15.5)), ([2, 2, 2, 1, 1], (-0.5, 4.5)):
            cut.Seeds = seeds
            cut.UpdatePipeline()
            found = OutputPort(cut, 1).GetDataInformation().GetBounds()
            assert all(abs(a - b) < 0.5 for a, b in zip(found, 3 * bounds)), found
        """
    )


def test_every_filter_follows_a_time_series():
    z, y, x = np.mgrid[:24, :24, :24]
    balls = [100 * (np.hypot(np.hypot(x - 11.5, y - 11.5), z - 11.5) < r) for r in (4, 5, 6)]
    run_script(
        f"""
        median = GPUMedian(Input=ScanReader(FileName={write_nrrd("a.nrrd", np.uint8(balls))!r}))
        cut = GPUGrabCut(Input=median, BoxExtent=[4, 19] * 3)
        outputs = GPUMarchingCubes(Input=median, Isosurfaces=[50]), OutputPort(cut, 1), OutputPort(
            MaskSlice(Input=cut, Slice=11), 1)
        for time in 0, 2, 1:
            for output in outputs:
                output.UpdatePipeline(time)
                assert abs(output.GetDataInformation().GetBounds()[1] - (15.5 + time)) < 0.3
        """
    )


@pytest.mark.parametrize("ranks", [1, pytest.param(3, marks=needs_mpi)])
def test_a_separate_server_gives_what_the_built_in_one_does(ranks):
    job = f"""
        scan = ScanReader(FileName={str(SAMPLES / "abdomen.nii.gz")!r})
        scan.UpdatePipeline()
        surface = GPUMarchingCubes(Input=scan)
        cut = GPUGrabCut(Input=scan, Seeds=[60, 92, 59, 3, 0])
        cut.OpacityFunction = CreatePiecewiseFunction(Points=[0, 0, 0.5, 0, 200, 1, 0.5, 0])
        section = MaskSlice(Input=cut, Slice=20)
        for source in surface, section:
            source.UpdatePipeline()
            source.UpdatePropertyInformation()
        cut.UpdatePropertyInformation()
        SaveData({str(Path("mask.nrrd").absolute())!r}, cut)
        assert surface.GetPropertyValue('LastBackend') and 50 < surface.Isosurfaces[0] < 110
        print(cut.GetPropertyValue('ObjectVoxelCount'), section.GetDataInformation().GetBounds())
        """
    expected = run_script(job).stdout
    mask = Path("mask.nrrd").read_bytes()
    Path("mask.nrrd").unlink()
    with pvserver(ranks) as port:
        result = run_script(f"assert Connect('localhost', {port})", job)
    assert result.stdout == expected and "ERR|" not in result.stderr
    assert Path("mask.nrrd").read_bytes() == mask


def test_an_error_empties_the_output_until_it_is_mended():
    result = run_script(
        PHANTOM,
        """
        before = triangles()
        contour.ArrayComponent = 3
        assert triangles() == 0
        contour.ArrayComponent = 0
        assert triangles() == before > 0
        """,
    )
    assert "no component 3" in result.stderr


def test_a_truncated_scan_gives_an_error_and_no_surface():
    scan = Path(write_nrrd("scan.nrrd", np.arange(1000, dtype=np.int16).reshape(10, 10, 10)))
    Path("short.nrrd").write_bytes(scan.read_bytes()[:-100])
    result = run_script(
        """
        for name, triangles in ('scan.nrrd', 162), ('short.nrrd', 0):
            surface = GPUMarchingCubes(Input=ScanReader(FileName=name), Isosurfaces=[199.5])
            surface.UpdatePipeline()
            assert surface.GetDataInformation().GetNumberOfCells() == triangles
        """
    )
    assert "truncated" in result.stderr


def test_a_state_saved_by_version_0_1_opens_whole():
    run_script(
        f"""
        LoadState({str(HERE / "states" / "marching-cubes-0.1.pvsm")!r})
        contour = FindSource('Surface')
        assert list(contour.Isosurfaces) == [25000, 41000] and contour.CloseSurface == 1
        assert contour.AccelerationStructure == 'Octree' and contour.Backend == 'CPU'
        assert list(contour.Input.Dimensions) == [48, 44, 40] and contour.Input.Seed == 7
        contour.UpdatePipeline()
        assert contour.GetDataInformation().GetBounds()[4:] == (-0.5, 39.5)
        """
    )


def test_a_grabcut_state_saved_by_version_0_1_opens_whole():
    run_script(
        f"""
        LoadState({str(HERE / "states" / "grabcut-0.1.pvsm")!r})
        cut = FindSource('Cut')
        assert list(cut.BoxLength) == [44, 40, 39] and list(cut.Seeds) == [24, 22, 20, 3, 0]
        assert cut.SmoothnessFactor == 0.5 and cut.ComputeAlpha == 1
        cut.UpdatePipeline()
        assert cut.PointData['Mask'].GetRange() == cut.PointData['Alpha'].GetRange() == (0, 1)
        """
    )


def test_a_state_with_strokes_saved_by_version_0_2_opens_whole():
    run_script(
        f"""
        LoadState({str(HERE / "states" / "brush-0.2.pvsm")!r}, data_directory={str(SAMPLES)!r})
        section, cut = FindSource('MaskSlice1'), FindSource('GPUGrabCut1')
        assert section.Plane == 'XZ' and section.Slice == 39 and section.Input == cut
        assert len(cut.Seeds) > 50 and cut.Seeds[3:5] == [3, 0] and cut.AutomaticBox == 1
        assert cut.ColorFunction.RGBPoints[1:4] == [0, 0, 0] and cut.OpacityFunction
        section.UpdatePipeline()
        assert OutputPort(section, 1).GetDataInformation().GetNumberOfCells() > 50
        assert list(FindSource('Surface').Isosurfaces) == [190]
        """
    )


def test_a_rotated_box_lies_where_paraviews_own_box_does():
    result = run_script(
        """
        import itertools, math
        position, rotation, length = [100, 200, 300], [20, 50, -70], [30, 11, 57]
        box = Clip(Input=Wavelet(), ClipType='Box').ClipType
        box.Position, box.Rotation, box.Length = position, rotation, length
        place = box.GetClientSideObject().GetTransform().GetInverse()
        corners = [place.TransformPoint(c) for c in itertools.product((0, 1), repeat=3)]
        print('extent', *(f'{math.ceil(min(a))} {math.floor(max(a))}' for a in zip(*corners)))
        GPUGrabCut(
            Input=ConcretePhantom(Dimensions=[9, 9, 9]),
            BoxPosition=position, BoxRotation=rotation, BoxLength=length).UpdatePipeline()
        """
    )
    extent = re.search(r"extent (.*)", result.stdout).group(1)
    assert f"The box ({extent}) lies outside" in result.stderr


def test_the_reader_and_the_median_take_their_properties():
    np.arange(120, dtype=">u2").tofile("a.raw")
    write_nrrd("b.nrrd", np.arange(360, dtype=np.uint16).reshape(3, 4, 5, 6))
    run_script(
        """
        scan = ScanReader(
            FileName='a.raw', RawDimensions=[6, 5, 3], RawScalarType='uint16', RawBigEndian=1,
            RawHeaderSize=60, Spacing=[1, 2, 3])
        assert scan.PointData[0].GetRange() == (30, 119)
        assert scan.GetDataInformation().GetBounds() == (0, 5, 0, 8, 0, 6)
        ranges = {
            GPUMedian(Input=scan, KernelSize=size, PerSlice=flat).PointData[0].GetRange()
            for size in (3, 5) for flat in (0, 1)}
        assert len(ranges) == 4, ranges
        series = ScanReader(FileName='b.nrrd')
        assert list(series.TimestepValues) == [0, 1, 2]
        series.UpdatePipeline(2)
        assert series.GetDataInformation().GetArrayInformation(
            'ImageScalars', 0).GetComponentRange(0) == (240, 359)
        """
    )


ON_EACH_RANK = """
import pickle, numpy as np, voxelcut
from vtkmodules.util.numpy_support import vtk_to_numpy
def piece(source, port=0):
    OutputPort(source, port).UpdatePipeline()
    return source.GetClientSideObject().GetOutputDataObject(port)
def triangles(mesh):
    if mesh.GetNumberOfCells() == 0:
        return []
    ids = vtk_to_numpy(mesh.GetPolys().GetConnectivityArray()).reshape(-1, 3)
    arrays = mesh.GetPoints().GetData(), mesh.GetPointData().GetNormals()
    return [row.tobytes() for row in np.hstack([vtk_to_numpy(array) for array in arrays])[ids]]
def mask(image):
    if image.GetNumberOfPoints() == 0:
        return []
    mask, alpha = (vtk_to_numpy(image.GetPointData().GetArray(name)) for name in ('Mask', 'Alpha'))
    return [(image.GetPoint(i), mask[i], alpha[i]) for i in np.flatnonzero(mask + alpha)]

found = {}
for name in 'thick', 'thin':
    median = GPUMedian(Input=ScanReader(FileName=name))
    found[name] = triangles(piece(GPUMarchingCubes(Input=median, Isosurfaces=[50], CloseSurface=1)))
scan = ScanReader(FileName='thick')
found['improved'] = triangles(piece(GPUMarchingCubes(Input=scan, Isosurfaces=[30],
    ImproveTriangles=1)))
cut = GPUGrabCut(Input=scan, BoxExtent=[12, 33, 10, 31, 14, 35], ComputeAlpha=1)
found['box'] = mask(piece(cut))
cut.Seeds = [23, 21, 25, 2, 0, 36, 21, 25, 1, 1]
found['seeds'] = mask(piece(cut))
cut.Trimap = ScanReader(FileName='trimap.nrrd')
found['trimap'] = mask(piece(cut))
found['outline'] = triangles(piece(cut, 1))
cut.Seeds = [999, 0, 0, 1, 1]
assert piece(cut).GetNumberOfPoints() == 0
assert 'lies outside' in cut.GetClientSideObject().GetLastError()
broken = GPUGrabCut(Input=ScanReader(FileName='broken'), BoxExtent=[12, 33, 10, 31, 14, 48])
assert piece(broken).GetNumberOfPoints() == 0
rank = servermanager.vtkProcessModule.GetProcessModule().GetPartitionId()
pickle.dump(found, open(f'{rank}.pickle', 'wb'))
"""


@needs_mpi
def test_any_number_of_ranks_gives_the_serial_triangles_and_mask():
    z, y, x = np.mgrid[:50, :44, :48]
    ball = np.hypot(np.hypot(x - 23, y - 21), z - 25) < 9
    values = np.random.default_rng(1).normal(100 * ball + 90 * (x + z < 14), 15).astype(np.int16)
    write_nrrd("trimap.nrrd", np.where(x == 20, 0, 2).astype(np.uint8))
    for folder, slices in ("thick", values), ("thin", values[24:26]), ("broken", values):
        Path(folder).mkdir()
        for number, values_of_slice in enumerate(slices):
            tifffile.imwrite(f"{folder}/{number}.tif", values_of_slice)
    Path("broken/47.tif").write_text("")
    results = []
    for ranks in (1, 2, 3, 5):
        run_script(ON_EACH_RANK, launcher=(*MPIRUN, str(ranks), "pvbatch", "--symmetric"))
        parts = [pickle.loads(Path(f"{rank}.pickle").read_bytes()) for rank in range(ranks)]
        joined = {key: [item for part in parts for item in part[key]] for key in parts[0]}
        # Neighbouring pieces of an image share points, but those of a surface no triangles.
        results.append(
            {
                key: sorted(set(items) if key in ("box", "seeds", "trimap") else items)
                for key, items in joined.items()
            }
        )
        assert ranks == 1 or len(parts[0]["thick"]) < len(joined["thick"])
        for key, items in results[-1].items():
            assert len(items) > 100
            assert items == results[0][key], (ranks, key)
