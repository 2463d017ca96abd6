"""Every filter on every kind of input, against its result on one plain image."""

import gzip
import os
import pickle
import subprocess
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from jobs import (
    JOBS,
    differences,
    joined,
    leaves,
    make_filter,
    outputs_of,
    result_of,
    rows_of,
    run,
    serial,
    with_settings,
)
from scans import Source, make_scan
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonDataModel import (
    vtkCompositeDataSet,
    vtkImageData,
    vtkMultiBlockDataSet,
    vtkPartitionedDataSet,
    vtkPartitionedDataSetCollection,
)
from vtkmodules.vtkFiltersSources import vtkSphereSource

import voxelcut

every_job = pytest.mark.parametrize("job", JOBS)


@pytest.fixture(scope="module", params=["CPU", "CUDA"])
def backend(request):
    problem = request.param == "CUDA" and run("median", make_scan(0), "CUDA").GetLastError()
    if problem:
        assert os.environ.get("VOXELCUT_REQUIRE_CUDA") != "1", problem
        pytest.skip(problem)
    return request.param


@pytest.fixture(params=range(4), ids=["points", "blanked points", "cells", "blanked cells"])
def scan(request):
    return make_scan(request.param + 10, request.param >= 2, request.param % 2)


def group_of(*blocks):
    group = vtkMultiBlockDataSet()
    for number, block in enumerate(blocks):
        group.SetBlock(number, block)
        group.GetMetaData(number).Set(vtkCompositeDataSet.NAME(), f"block {number}")
    return group


def collection_of(*members):
    collection = vtkPartitionedDataSetCollection()
    for number, partitions in enumerate(members):
        collection.SetPartitionedDataSet(number, partitions)
    return collection


def connected(job, scan, backend, source):
    algorithm = make_filter(job, scan, backend)
    algorithm.SetInputConnection(source.GetOutputPort())
    return algorithm


def test_every_filter_has_a_job():
    made = [getattr(voxelcut, name)() for name in voxelcut.__all__ if name.startswith("vtk")]
    filters = {
        each.GetClassName()
        for each in made
        if each.IsA("vtkAlgorithm")
        and each.GetNumberOfInputPorts()
        and each.GetNumberOfOutputPorts()
    }
    filters.remove("vtkGPUSimplify")  # It takes surfaces, and test_simplify_views.py has its cases.
    assert filters == {make(make_scan(0)).GetClassName() for make in JOBS.values()}


@pytest.mark.parametrize("source", ["vtkGPUMarchingCubes", "vtkGPULabelSurfaces"])
def test_simplifying_our_surfaces_gives_the_cpus_arrays(backend, source):
    image = vtkImageData()
    image.SetDimensions(20, 20, 20)
    shells = np.linalg.norm(np.indices((20, 20, 20)) - 9.3, axis=0).ravel() // 3
    image.GetPointData().SetScalars(numpy_to_vtk((3 - shells).clip(0), deep=True))

    def arrays(name):
        surface, light = getattr(voxelcut, source)(), voxelcut.vtkGPUSimplify()
        surface.SetInputData(image)
        if source == "vtkGPUMarchingCubes":
            surface.SetValue(0, 0.6)
            surface.ComputeGradientsOn()
        light.SetInputConnection(surface.GetOutputPort())
        for each in surface, light:
            getattr(each, f"SetBackendTo{name}")()
        light.Update()
        mesh = light.GetOutput()
        assert 0 < 5 * mesh.GetNumberOfCells() < surface.GetOutput().GetNumberOfCells()
        found = [mesh.GetPoints().GetData(), mesh.GetPolys().GetConnectivityArray()]
        for data in mesh.GetPointData(), mesh.GetCellData():
            found += map(data.GetArray, range(data.GetNumberOfArrays()))
        return [vtk_to_numpy(array).tobytes() for array in found]

    assert arrays(backend) == arrays("CPU")


@every_job
@pytest.mark.parametrize(("count", "ghost_levels"), [(2, 0), (5, 1), (40, 0)])
def test_pieces(job, scan, backend, count, ghost_levels):
    algorithm, pieces = connected(job, scan, backend, Source(scan)), []
    for piece in range(count):
        algorithm.UpdatePiece(piece, count, ghost_levels)
        pieces.append(result_of(algorithm, scan))
    assert not differences(joined(pieces), serial(job, scan))


@every_job
@pytest.mark.parametrize(
    ("counts", "ghost_levels"), [((1, 1, 2), 2), ((3, 2, 2), 0), ((2, 4, 1), 1)]
)
def test_partitions(job, scan, backend, counts, ghost_levels):
    data = scan.partitions(scan.split(ghost_levels, counts), ghost_levels)
    assert not differences(result_of(run(job, scan, backend, data), scan), serial(job, scan))


@every_job
def test_crops(job, scan, backend):
    algorithm, crops = connected(job, scan, backend, Source(scan)), []
    for extent in scan.split(1, (2, 2, 2)):
        algorithm.UpdateExtent(extent.ravel().tolist())
        crops.append(result_of(algorithm, scan))
    expected = serial(job, scan)
    algorithm.UpdateExtent(scan.extent.ravel().tolist())
    assert not differences(result_of(algorithm, scan), expected)
    for port, found in enumerate(zip(*crops, strict=True)):
        # A surface that cannot be shared out is whole for every extent.
        if any(rows != expected[port] for rows in found):
            assert not differences([joined(crops)[port]], [expected[port]])


@every_job
def test_groups_go_block_by_block(job, scan, backend):
    other = replace(scan, samples=scan.samples[::-1])
    collection = collection_of(
        scan.partitions([scan.extent]), other.partitions(other.split(0, (1, 2, 1)))
    )
    group = group_of(scan.image(), group_of(None, other.image()))
    for data, child in (group, "GetBlock"), (collection, "GetPartitionedDataSet"):
        outputs = outputs_of(run(job, scan, backend, data))
        for number, each in enumerate((scan, other)):
            result = [rows_of(getattr(output, child)(number), each) for output in outputs]
            assert not differences(result, serial(job, each))


@every_job
def test_blocks_that_share_their_samples(job, backend):
    scan = make_scan(5, blanked=True)
    other = replace(scan, origin=(99.0, 0.0, 0.0), blanked=scan.blanked[::-1])
    for counts in (1, 1, 1), (1, 1, 2):
        first, second = (each.partitions(each.split(0, counts)) for each in (scan, other))
        for one, twin in zip(leaves(first), leaves(second), strict=True):
            twin.GetPointData().SetScalars(one.GetPointData().GetScalars())
        outputs = outputs_of(run(job, scan, backend, collection_of(first, second)))
        result = [rows_of(output.GetPartitionedDataSet(1), other) for output in outputs]
        assert not differences(result, serial(job, other))


@every_job
def test_other_blocks_pass_or_are_refused_by_name(job, backend):
    scan, sphere = make_scan(0), vtkSphereSource()
    sphere.Update()
    algorithm = run(job, scan, backend, group_of(sphere.GetOutput(), scan.image()))
    first, second = map(algorithm.GetOutputDataObject(0).GetBlock, (0, 1))
    if second.IsA("vtkImageData"):
        assert not algorithm.GetLastError()
        assert first.GetNumberOfCells() == sphere.GetOutput().GetNumberOfCells()
    else:
        assert "block 0" in algorithm.GetLastError() and "vtkPolyData" in algorithm.GetLastError()
    assert not differences([rows_of(second, scan)], serial(job, scan)[:1])


@every_job
def test_a_later_block_does_not_hide_an_error(job, backend, tmp_path):
    scan = make_scan(0)
    bare = scan.image()
    bare.GetPointData().Initialize()
    algorithm = run(job, scan, backend, group_of(bare, scan.image()))
    assert "block 0" in algorithm.GetLastError() and algorithm.GetErrorCode()
    writer = with_settings(voxelcut.vtkScanWriter(), {"FileName": str(tmp_path / "a.nrrd")})
    writer.AddObserver("ErrorEvent", lambda *_: None)
    writer.SetInputConnection(algorithm.GetOutputPort())
    assert not writer.Write() and "has failed" in writer.GetLastError()


@every_job
def test_cell_data_is_point_data_at_the_centres(job, backend):
    cells = make_scan(3, on_cells=True)
    shift = np.reshape(cells.direction, (3, 3)) @ cells.spacing / 2
    points = replace(cells, on_cells=False, origin=tuple(cells.origin + shift))
    assert not differences(result_of(run(job, cells, backend), cells), serial(job, points))


@every_job
@pytest.mark.parametrize("on_cells", [False, True])
def test_what_lies_under_a_blank_changes_nothing(job, backend, on_cells):
    scan = make_scan(4, on_cells, blanked=True)
    hidden = {tuple(index) for index in (np.argwhere(scan.blanked) + scan.first).tolist()}

    def visible(filler):
        filled = replace(scan, samples=np.where(scan.blanked, filler, scan.samples).astype("i2"))
        return [
            {row for row in rows if row[:3] not in hidden} if isinstance(rows, set) else rows
            for rows in result_of(run(job, filled, backend), filled)
        ]

    assert not differences(visible(-3000), visible(3000))


@every_job
def test_time_steps(job, scan, backend):
    scans = [scan, replace(scan, samples=scan.samples[:, ::-1])]
    algorithm = connected(job, scan, backend, Source(*scans))
    for time in 1, 0:
        algorithm.UpdateTimeStep(time)
        assert not differences(result_of(algorithm, scan), serial(job, scans[time]))


@every_job
def test_samples_edited_in_place(job, scan, backend):
    image, edited = scan.image(), replace(scan, samples=scan.samples[:, :, ::-1])
    algorithm = run(job, scan, backend, image)
    for name in "grey", "Mask":
        values = vtk_to_numpy(scan.attributes(edited.image()).GetArray(name))
        vtk_to_numpy(scan.attributes(image).GetArray(name))[:] = values
    algorithm.Modified()
    algorithm.Update()
    assert not differences(result_of(algorithm, scan), serial(job, edited))


@every_job
def test_empty_input_leaves_nothing_of_the_last_result(job, backend):
    scan = make_scan(0)
    for empty in vtkImageData(), group_of(), group_of(vtkImageData()), vtkPartitionedDataSet():
        algorithm = run(job, scan, backend)
        algorithm.SetInputDataObject(empty)
        algorithm.Update()
        assert not leaves(algorithm.GetOutputDataObject(0))
        # Mask Slice leaves it to the filter before it to say what went wrong.
        complains = empty.IsA("vtkImageData") and job != "mask slice"
        assert ("empty" in algorithm.GetLastError()) == complains


@pytest.mark.skipif(not find_spec("vtkmodules.vtkParallelMPI"), reason="There is no MPI.")
def test_ranks(backend, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old.nrrd").write_text("old")
    script = Path(__file__).with_name("on_ranks.py")
    subprocess.run(
        ["mpirun", "--allow-run-as-root", "--oversubscribe", "-n", "3", "pvbatch", "-s", script],
        env=os.environ | {"BACKEND": backend},
        check=True,
        timeout=150,
    )
    ranks = [pickle.loads(Path(f"{rank}.pickle").read_bytes()) for rank in range(3)]
    faults = {}
    for key in ranks[0][0]:
        job, seed, on_cells, blanked, kind = key
        scan, shares = make_scan(seed, on_cells, blanked), [rank[0][key] for rank in ranks]
        errors = [share for share in shares if isinstance(share, str)]
        faults[key] = errors or differences(joined(shares), serial(job, scan))
        packed = Path(f"{seed} {kind}.nrrd").read_bytes().split(b"\n\n", 1)[1]
        assert gzip.decompress(packed) == scan.samples.tobytes("F")
    assert not {key: fault for key, fault in faults.items() if fault}

    for _, failures, written in ranks:
        assert all(error and not count for error, count in failures.values()), failures
        assert not written
    assert Path("old.nrrd").read_text() == "old"
