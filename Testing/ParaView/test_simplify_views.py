"""GPU Simplify in ParaView: its arrays, its files, its first picture, and MPI."""

from pathlib import Path

from support import MPIRUN, SAMPLES, XVFB, needs_mpi, read_picture, run, run_script

LABELS = str(SAMPLES / "organs.seg.nrrd")
ORGANS = f"organs = GPULabelSurfaces(Input=ScanReader(FileName={LABELS!r}))"
FETCH = """
    import numpy as np
    from vtkmodules.numpy_interface.dataset_adapter import WrapDataObject
    def fetch(source):
        source.UpdatePipeline()
        return WrapDataObject(source.GetClientSideObject().GetOutputDataObject(0))
    """


def test_arrays_follow_and_the_report_is_renewed():
    script = """
        ball = Sphere(ThetaResolution=90, PhiResolution=60, Radius=10)
        heights = Calculator(Input=ball, ResultArrayName='Height', Function='coordsZ')
        north = Calculator(Input=heights, ResultArrayName='North', Function='7 * (coordsZ > 0)')
        north.ResultArrayType = 'Int'
        both = PointDatatoCellData(Input=north, PassPointData=1)
        light = GPUSimplify(Input=both, Triangles=1000, ComputeReport=1)
        data = fetch(light)
        z = data.Points[:, 2]
        assert np.abs(data.PointData['Height'] - z).max() < 0.1
        assert np.array_equal(data.PointData['North'][abs(z) > 1], 7 * (z[abs(z) > 1] > 0))
        centres = z[data.Polygons.reshape(-1, 4)[:, 1:]].mean(axis=1)
        assert np.abs(data.CellData['Height'] - centres).max() < 0.5
        light.UpdatePropertyInformation()
        assert 0.03 < light.GetPropertyValue('Distance') == data.FieldData['Distance'][0] < 0.2

        fields = fetch(GPUSimplify(Input=light, Triangles=200)).FieldData
        assert (fields['Triangles'][0], fields['Crossings'][0], fields['Closed'][0]) == (200, 0, 1)
        assert abs(fields['Volume'][0] / (4 / 3 * np.pi * 1000) - 1) < 0.01
        """
    run_script(FETCH, script)


def test_blocks_go_one_by_one_and_other_cells_are_refused():
    script = """
        import voxelcut
        shapes = [Sphere(ThetaResolution=40), Cylinder(), Sphere(PhiResolution=40)]
        group = GroupDatasets(Input=shapes)
        light = GPUSimplify(Input=group, Triangles=100)
        inner = light.GetClientSideObject()
        inner.AddObserver('ErrorEvent', lambda *_: None)
        light.UpdatePipeline()
        assert light.GetDataInformation().GetNumberOfCells() == 200
        assert 'Cylinder1' in inner.GetLastError() and 'Triangulate' in inner.GetLastError()
        """
    run_script(script)


def test_partitions_and_pieces_give_the_whole_and_an_abort_gives_nothing():
    script = """
        import voxelcut
        from vtkmodules.vtkCommonDataModel import vtkPartitionedDataSet, vtkPolyData
        from vtkmodules.vtkImagingCore import vtkRTAnalyticSource
        wavelet, contour = vtkRTAnalyticSource(), voxelcut.vtkGPUMarchingCubes()
        contour.SetInputConnection(wavelet.GetOutputPort())
        contour.SetValue(0, 150)
        parts = vtkPartitionedDataSet()
        for piece in range(3):
            contour.UpdatePiece(piece, 3, 0)
            parts.SetPartition(piece, vtkPolyData())
            parts.GetPartition(piece).DeepCopy(contour.GetOutput())
        light = voxelcut.vtkGPUSimplify()
        light.SetTriangles(1500)
        light.SetInputConnection(contour.GetOutputPort())
        light.UpdatePiece(1, 2, 0)
        assert light.GetOutput().GetNumberOfCells() == 0
        light.UpdatePiece(0, 2, 0)
        whole = np.array(WrapDataObject(light.GetOutput()).Points)
        light.SetInputDataObject(parts)
        light.UpdatePiece(0, 1, 0)
        joined = WrapDataObject(light.GetOutputDataObject(0).GetPartition(0)).Points
        assert len(whole) > 700 and np.array_equal(joined, whole)

        light.SetInputConnection(contour.GetOutputPort())
        stop = lambda *_: light.SetAbortExecute(light.GetProgress() > 0.3)
        light.AddObserver('ProgressEvent', stop)
        light.Update()
        assert light.GetOutput().GetNumberOfCells() == 0 and not light.GetLastError()
        """
    run_script(FETCH, script)


def test_save_data_writes_the_commands_files_and_the_picture_has_the_colours():
    endings = "3mf", "obj", "msh"
    script = f"""
        light = GPUSimplify(Input=organs, Triangles=3000)
        for ending in {(*endings, "glb", "smesh")}:
            SaveData('saved/a.' + ending, light)
        assert Show(light).ColorArrayName[1] == 'Colors'
        assert 'Kidney' in ' '.join(GetColorTransferFunction('Colors').Annotations)
        SaveData('box.msh', Triangulate(Input=Box()))
        SaveScreenshot('a.png', Render())
        assert Show(GPUSimplify(Input=Sphere(), Triangles=50)).ColorArrayName[1] != 'Colors'
        """
    Path("saved").mkdir()
    run_script(ORGANS, script, launcher=(*XVFB, "pvpython"))
    for ending in endings:
        run("mesh", LABELS, "--triangles", "3000", "-o", f"a.{ending}")
        assert Path(f"a.{ending}").read_bytes() == Path(f"saved/a.{ending}").read_bytes(), ending
    assert "$Nodes\n8\n" in Path("box.msh").read_text()
    red, _, blue = read_picture("a.png").T
    assert (red > blue + 40).mean() > 0.01


@needs_mpi
def test_ranks_give_the_serial_result():
    script = """
        SaveData(name + '.3mf', GPUSimplify(Input=organs, Triangles=3000))
        surface = GPUMarchingCubes(Input=Wavelet(), Isosurfaces=[150], CloseSurface=1)
        SaveData(name + '.ply', GPUSimplify(Input=surface, Tolerance=0.2))
        """
    run_script("name = 'one'", ORGANS, script)
    run_script("name = 'three'", ORGANS, script, launcher=(*MPIRUN, "3", "pvbatch"))
    for ending in "3mf", "ply":
        assert Path(f"one.{ending}").read_bytes() == Path(f"three.{ending}").read_bytes(), ending
