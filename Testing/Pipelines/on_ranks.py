"""Run on several ranks by test_every_input.py. Each rank saves its share of every result."""

import itertools
import os
import pickle
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from jobs import JOBS, leaves, make_filter, result_of
from scans import FixedSource, Source, make_scan
from vtkmodules.vtkCommonDataModel import vtkImageData, vtkMultiBlockDataSet
from vtkmodules.vtkParallelCore import vtkMultiProcessController

import voxelcut

controller = vtkMultiProcessController.GetGlobalController()
RANK, RANKS = controller.GetLocalProcessId(), controller.GetNumberOfProcesses()
BACKEND = os.environ["BACKEND"]


def sources(scan, seed):
    uneven = scan.split(seed, (RANKS, 1, 1))[RANK]
    yield "with ghost cells", Source(scan)
    yield "without ghost cells", FixedSource(scan, scan.image(uneven))
    yield (
        "on the last rank",
        FixedSource(scan, scan.image() if RANK == RANKS - 1 else vtkImageData()),
    )
    yield (
        "in partitions",
        FixedSource(scan, scan.partitions(scan.split(seed, (2, 2, 2))[RANK::RANKS])),
    )
    group = vtkMultiBlockDataSet()
    group.SetBlock(0, scan.image(uneven))
    yield "in a group", FixedSource(scan, group)
    group = vtkMultiBlockDataSet()
    group.SetBlock(0, scan.image())
    yield "whole on every rank", FixedSource(scan, group)


def update(job, scan, source):
    algorithm = make_filter(job, scan, BACKEND)
    algorithm.SetInputConnection(source.GetOutputPort())
    algorithm.UpdatePiece(RANK, RANKS, 0)
    return algorithm


def write(scan, source, name):
    writer = voxelcut.vtkScanWriter()
    writer.AddObserver("ErrorEvent", lambda *_: None)
    writer.SetInputConnection(source.GetOutputPort())
    writer.SetPiece(RANK)
    writer.SetNumberOfPieces(RANKS)
    writer.SetFileName(name)
    return writer.Write()


shares = {}
for seed, (on_cells, blanked) in enumerate(itertools.product((False, True), repeat=2)):
    scan = make_scan(seed, on_cells, blanked)
    for job in JOBS:
        for kind, source in sources(scan, seed):
            algorithm = update(job, scan, source)
            error = algorithm.GetLastError()
            shares[job, seed, on_cells, blanked, kind] = error or result_of(algorithm, scan)
    for kind, source in sources(scan, seed):
        write(scan, source, f"{seed} {kind}.nrrd")

scan = make_scan(0)
# Ranks that ask for different things, or read again alone, do not make the others wait.
median, own = make_filter("median", scan, BACKEND), scan.split(0, (1, 1, RANKS))[RANK]
median.SetInputData(scan.image(own))
median.UpdatePiece(RANK, RANKS, 0, (own[:, :1] + (0, 1)).ravel().tolist())
reader = voxelcut.vtkScanReader()
reader.SetFileName("0 in a group.nrrd")
for ghost_levels in 0, RANK:
    reader.UpdatePiece(RANK, RANKS, ghost_levels)
assert not median.GetLastError() and not reader.GetLastError()

damaged = scan.image(scan.split(0, (1, 1, RANKS))[RANK])
if RANK == 1:
    damaged.GetPointData().Initialize()
failures = {}
for job in JOBS:
    algorithm = update(job, scan, FixedSource(scan, damaged))
    failures[job] = algorithm.GetLastError(), len(leaves(algorithm.GetOutputDataObject(0)))
written = write(scan, FixedSource(scan, damaged), "old.nrrd")
Path(f"{RANK}.pickle").write_bytes(pickle.dumps((shares, failures, written)))
