"""Files of VTK's XML format: valid ones in every encoding, damaged ones, crops and blanking."""

import base64
import itertools
import json
import re
import resource
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import mesh, noisy_ball, read_triangles, refusal, run, write_nrrd
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkDataSetAttributes, vtkImageData
from vtkmodules.vtkIOXML import vtkXMLImageDataWriter

import voxelcut


def write_vti(name, values, first=0, blanked=None, **settings):
    image = vtkImageData()
    image.SetExtent([end for size in values.shape[::-1] for end in (first, first + size - 1)])
    arrays = {"grey": values}
    if blanked is not None:
        flags = blanked.astype("u1") * vtkDataSetAttributes.HIDDENPOINT
        arrays[vtkDataSetAttributes.GhostArrayName()] = flags
    for key, array in arrays.items():
        made = numpy_to_vtk(array.ravel(), deep=True)
        made.SetName(key)
        image.GetPointData().AddArray(made)
    empty = numpy_to_vtk(np.zeros(0))
    empty.SetName("empty")
    image.GetFieldData().AddArray(empty)
    writer = vtkXMLImageDataWriter()
    writer.SetInputData(image)
    writer.SetFileName(name)
    for key, value in settings.items():
        getattr(writer, f"Set{key}")(value)
    assert writer.Write()
    return name


@pytest.mark.parametrize("side", [5, 32, 63, 64])
def test_every_encoding_reads_at_every_size(side):
    values = (noisy_ball(side) > 100).astype("u1")
    for mode, compressor, header in itertools.product(range(3), range(4), (32, 64)):
        reader = voxelcut.vtkScanReader()
        settings = {"DataMode": mode, "CompressorType": compressor, "HeaderType": header}
        reader.SetFileName(write_vti("a.vti", values, **settings))
        reader.Update()
        assert not reader.GetLastError(), settings
        read = vtk_to_numpy(reader.GetOutput().GetPointData().GetArray("grey"))
        assert np.array_equal(read, values.ravel())
        assert np.array_equal(voxelcut.read("a.vti").array, values), settings


def larger(text):
    return text.replace("0 31 0 31 0 31", "0 2000 0 2000 0 3999")


def with_block_table(*numbers):
    table = base64.b64encode(np.array(numbers, "<u8").tobytes()).decode()
    return lambda text: re.sub(r'("grey" format="binary"[^>]*>\s*)[^=]*=+', rf"\g<1>{table}", text)


@pytest.mark.parametrize(
    ("mode", "damage"),
    [
        (0, larger),
        (1, larger),
        (2, larger),
        (1, with_block_table(2**40, 32768, 0, 99)),
        (1, with_block_table(1, 2**40, 0, 99)),
        (1, with_block_table(1, 32768, 0, 2**40)),
        (1, lambda text: text[: len(text) // 2]),
        (0, lambda text: text.replace('Name="grey"', 'Name="grey" NumberOfComponents="999999"')),
    ],
)
def test_a_damaged_file_is_refused_with_little_memory_and_time(mode, damage):
    path = Path(write_vti("a.vti", noisy_ball(), DataMode=mode, HeaderType=64))
    text = path.read_text()
    assert damage(text) != text
    path.write_text(damage(text))

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (4 << 30,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    assert '"a.vti"' in refusal("info", "a.vti", preexec_fn=limit)
    in_vtk = """if True:
        import voxelcut
        reader = voxelcut.vtkScanReader()
        reader.SetFileName("a.vti")
        reader.Update()
        assert '"a.vti"' in reader.GetLastError()
        """
    subprocess.run([sys.executable, "-c", in_vtk], check=True, preexec_fn=limit)


@pytest.mark.parametrize("kind", ["i1", ">u2", "f8"])
def test_raw_data_in_pieces_and_of_either_byte_order(kind):
    values = noisy_ball(20)[:, 3:, 5:].astype(kind)
    settings = {"EncodeAppendedData": 0, "NumberOfPieces": 3, "ByteOrder": int(kind != ">u2")}
    write_vti("a.vti", values.astype(kind[-2:]), first=-4, **settings)
    scan = voxelcut.read("a.vti")
    assert np.array_equal(scan.array, values) and scan.affine[:3, 3].tolist() == [-4] * 3


def test_a_box_counts_from_the_first_voxel_of_a_crop():
    write_vti("crop.vti", noisy_ball(), first=10)
    write_nrrd("crop.nrrd", noisy_ball(), "space origin: (10,10,10)")
    assert json.loads(run("info", "crop.vti", "--json").stdout)["origin"] == [10, 10, 10]
    for scan in "crop.vti", "crop.nrrd":
        assert not run("segment", scan, "--box", *("3", "28") * 3, "-o", f"{scan}.stl").returncode
    assert np.array_equal(read_triangles("crop.vti.stl"), read_triangles("crop.nrrd.stl"))


@pytest.mark.parametrize("words", [(), ("--median", "3"), ("--improve",)])
def test_blanked_samples_give_no_surface(words):
    values, blanked = noisy_ball(), np.zeros((32,) * 3, bool)
    blanked[:, :, :3] = True
    write_vti("a.vti", np.where(blanked, 255, values).astype("u1"), blanked=blanked)
    write_vti("b.vti", values)
    assert np.array_equal(voxelcut.read("a.vti").array.mask, blanked)
    assert np.array_equal(mesh("a.vti", 100, "a.stl", *words), mesh("b.vti", 100, "b.stl", *words))
