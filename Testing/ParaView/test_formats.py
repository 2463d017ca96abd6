"""The reader and the writers, against tifffile, nibabel and VTK's own MetaImage writer."""

import gzip
import locale
import os
import subprocess
import unicodedata
from pathlib import Path

import nibabel
import numpy as np
import pytest
import tifffile
import vtkmodules.vtkCommonMath  # noqa: F401
from support import mesh, refusal, run, write_nrrd
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOImage import vtkMetaImageWriter

from voxelcut import vtkScanReader, vtkScanWriter

RAS_TO_LPS = np.diag([-1, -1, 1, 1])


def open_scan(name, **settings):
    reader = vtkScanReader()
    for event in ("ErrorEvent", "WarningEvent"):
        reader.AddObserver(event, lambda *_: None)
    reader.SetFileName(os.fsencode(name))
    for setting, value in settings.items():
        getattr(reader, "Set" + setting)(value)
    return reader


def read(name, extent=None, **settings):
    """The image, and its samples as [z, y, x] or [z, y, x, component]."""
    reader = open_scan(name, **settings)
    reader.UpdateExtent(extent) if extent else reader.Update()
    assert reader.GetLastError() == ""
    image = reader.GetOutput()
    values = vtk_to_numpy(image.GetPointData().GetScalars())
    return image, values.reshape(*image.GetDimensions()[::-1], *values.shape[1:])


def failure(name, **settings):
    reader = open_scan(name, **settings)
    reader.Update()
    assert reader.GetOutput().GetNumberOfPoints() == 0
    return reader.GetLastError()


def notes(name, **settings):
    reader = open_scan(name, **settings)
    reader.UpdateInformation()
    return reader.GetNotes()


def affine_of(image):
    matrix = image.GetIndexToPhysicalMatrix()
    return np.array([[matrix.GetElement(i, j) for j in range(4)] for i in range(4)])


def noise(shape, kind="u2"):
    values = np.random.default_rng(1).integers(-(2**31), 2**31, shape)
    return values % 2 == 0 if kind == "?" else values.astype(kind)


def assert_same(found, expected):
    assert found.dtype.name == expected.dtype.name.replace("bool", "uint8")
    assert np.array_equal(found, expected)


def write_series(names, values=None, folder="slices"):
    values = noise((len(names), 5, 6)) if values is None else values
    Path(folder).mkdir(exist_ok=True)
    for name, values_of_slice in zip(names, values, strict=True):
        tifffile.imwrite(Path(folder, name), values_of_slice)
    return values


@pytest.mark.parametrize("kind", ["?", "u1", "i1", "u2", "i2", "u4", "i4", "f4", "f8"])
@pytest.mark.parametrize("order", "<>")
def test_tiff_of_every_type_and_storage(kind, order):
    values = noise((5, 37, 45), kind)
    forms = [{}, {"rowsperstrip": 7}, {"tile": (16, 32)}, {"bigtiff": True}]
    forms += [{"truncate": True}] * (kind != "?")
    forms += [{"compression": "zlib"}] * (kind != "?")
    for form in forms:
        tifffile.imwrite("a.tif", values, byteorder=order, photometric="minisblack", **form)
        assert_same(read("a.tif")[1], values)
        assert_same(read("a.tif", (3, 40, 1, 1, 2, 3))[1], values[2:4, 1:2, 3:41])
    # tifffile needs a package that Debian lacks to write these.
    tifffile.imwrite("a.tif", values, byteorder=order, photometric="minisblack")
    for codec in ["lzw", "packbits", *["lzw:2"] * (kind in ("u1", "u2"))]:
        subprocess.run(["tiffcp", "-c", codec, "a.tif", "b.tif"], check=True)
        assert_same(read("b.tif")[1], values)


@pytest.mark.parametrize("form", [{}, {"tile": (16, 16)}, {"compression": "zlib"}])
def test_tiff_colours_side_by_side_or_in_planes(form):
    values = noise((4, 20, 21, 3))
    tifffile.imwrite("a.tif", values, photometric="rgb", **form)
    assert_same(read("a.tif")[1], values)
    planes = np.moveaxis(values, 3, 1)
    tifffile.imwrite("b.tif", planes, photometric="rgb", planarconfig="separate", **form)
    assert_same(read("b.tif")[1], values)


@pytest.mark.parametrize(
    "form", [{"imagej": True}, {"imagej": True, "truncate": True}, {"ome": True}, {}]
)
def test_channels_and_frames_are_never_depth(form):
    values = noise((3, 5, 2, 7, 6))
    tifffile.imwrite("a.tif", values, metadata={"axes": "TZCYX"}, byteorder=">", **form)
    for time in range(3):
        assert_same(read("a.tif", TimeStep=time)[1], np.moveaxis(values[time], 1, 3))
    assert "no time step 3" in failure("a.tif", TimeStep=3)
    tifffile.imwrite("b.tif", values[0, :, 0], metadata={"axes": "TYX"}, **form)
    assert_same(read("b.tif", TimeStep=4)[1], values[0, 4:, 0])
    Path("a.tif").write_bytes(Path("a.tif").read_bytes()[:2000])
    assert "truncated" in failure("a.tif")


def test_an_imagej_stack_past_4_gb_has_one_directory():
    shape = (1100, 2000, 2000)
    stack = tifffile.memmap(
        "a.tif", shape=shape, dtype="u1", imagej=True, truncate=True, metadata={"axes": "ZYX"}
    )
    stack[-1] = noise(shape[1:], "u1")
    stack.flush()
    assert_same(read("a.tif", (0, 1999, 0, 1999, 1099, 1099))[1][0], noise(shape[1:], "u1"))


def test_tiff_spacing_is_in_millimetres_and_assumptions_are_told():
    values = noise((5, 6, 7))
    metadata = {"axes": "ZYX", "unit": "um", "spacing": 40}
    tifffile.imwrite("j.tif", values, imagej=True, resolution=(0.1, 0.05), metadata=metadata)
    assert read("j.tif")[0].GetSpacing() == pytest.approx((0.01, 0.02, 0.04))
    assert notes("j.tif") == ""
    assert read("j.tif", Spacing=(0, 3, 0))[0].GetSpacing() == pytest.approx((0.01, 3, 0.04))
    sizes = {"axes": "ZYX", "PhysicalSizeX": 2, "PhysicalSizeY": 3, "PhysicalSizeZ": 4}
    tifffile.imwrite("o.ome.tif", values, metadata=sizes)
    assert read("o.ome.tif")[0].GetSpacing() == pytest.approx((0.002, 0.003, 0.004))
    tifffile.imwrite("k.tif", values, resolution=(0.1, 0.05), metadata=metadata)
    assert read("k.tif")[0].GetSpacing() == pytest.approx((0.01, 0.02, 0.04))
    tifffile.imwrite("c.tif", values, resolution=(500, 500), resolutionunit="centimeter")
    assert read("c.tif")[0].GetSpacing() == pytest.approx((0.02, 0.02, 0.02))
    assert "slice distance" in notes("c.tif")
    assert "set Spacing" in notes("c.tif")
    assert notes("c.tif", Spacing=(0, 0, 1)) == ""
    tifffile.imwrite("d.tif", values, resolution=(72, 72), resolutionunit="inch")
    assert read("d.tif")[0].GetSpacing() == (1, 1, 1)
    assert "pixel size" in notes("d.tif")
    assert read("d.tif", Spacing=(2, 2, 0))[0].GetSpacing() == (2, 2, 2)


@pytest.mark.parametrize(
    "names",
    [
        ["s1.tif", "s2.tif", *(f"s{i}.tif" for i in range(3, 12))],
        ["Core 9.TIF", "core10.tiff", "CORE  11.Tif"],
        ["béton 8.tif", unicodedata.normalize("NFD", "béton 9.tif"), "BÉTON 10.tif"],
        ["2024_s3_0098_x2.tif", "2024_s3_0100_x2.tif", "2024_s3_0102_x2.tif"],
        ["s1_t990.tif", "s2_t1200.tif", "s3_t17.tif"],
        ["s0_12-00-58.tif", "s1_12-00-58.tif", "s2_12-00-59.tif", "s3_12-01-00.tif"],
        ["0.5mm.tif", "0.75mm.tif", "1.0mm.tif", "1.25mm.tif"],
        ["\u0416 1.tif", "\u0436 2.tif", "\u0416 3.tif"],
    ],
)
def test_slices_go_in_natural_order_whatever_lies_beside_them(names):
    values = write_series(names)
    write_series(["preview.tif", "thumb_1.tif", "thumb_2.tif"], noise((3, 2, 2)))
    for other in ("scan.log", "._" + names[0], ".DS_Store"):
        Path("slices", other).write_text("no image")
    assert_same(read("slices")[1], values)
    assert_same(read(Path("slices", names[1]))[1], values)


def test_a_slice_selects_its_series_and_only_those_asked_for_are_read():
    first = write_series([f"a1_{i}.tif" for i in range(6)])
    second = write_series([f"a2_{i}.tif" for i in range(4)], noise((4, 3, 9), "f4"))
    assert '"a1_0.tif" to "a1_5.tif", "a2_0.tif" to "a2_3.tif"' in failure("slices")
    assert_same(read("slices/a2_1.tif")[1], second)
    Path("slices/a1_5.tif").write_text("")
    assert_same(read("slices/a1_0.tif", (0, 5, 0, 4, 1, 4))[1], first[1:5])


@pytest.mark.parametrize(
    "pattern", ["t{other}_z{z}.tif", "z{z}_p{other}.tif", "s{z}_ch{other}.tif"]
)
def test_a_second_counter_is_never_depth(pattern):
    values = noise((5, 3, 5, 6))
    for other in range(5):
        write_series([pattern.format(z=z, other=other) for z in range(3)], values[other])
    assert "holds 5 series" in failure("slices")
    name = "slices/" + pattern.format(z=1, other=3)
    assert_same(read(name)[1], values[3])
    assert "Left out" in notes(name)


def test_a_description_is_held_against_the_pages():
    values = noise((5, 30, 40))
    with tifffile.TiffWriter("two.ome.tif") as file:
        for volume in (values, values + 1):
            file.write(volume, metadata={"axes": "ZYX"})
    assert_same(read("two.ome.tif")[1], values)
    assert "more than one volume" in notes("two.ome.tif")
    for z in range(5):
        description = "ImageJ=1.5\nimages=5\nslices=5\n"
        tifffile.imwrite(f"s{z}.tif", values[z], description=description, metadata=None)
    assert_same(read("s0.tif")[1], values)
    assert "gives 5 pages" in failure(Path("s0.tif").rename("alone.tif"))


def test_nrrd_in_a_space_with_time_or_without_a_slice_distance():
    values = noise((2, 3, 4, 5))
    steps = "space directions: (1,0,0,0) (0,2,0,0) (0,0,3,0) (0,0,0,9)"
    for space, x in ("space dimension: 4", 7), ("space: RAST", -7):
        image, found = read(
            write_nrrd("a.nrrd", values, space, steps, "space origin: (7,0,0,0)"), TimeStep=1
        )
        assert_same(found, values[1])
        assert (image.GetSpacing(), image.GetOrigin()[0]) == ((1, 2, 3), x)
    assert read(write_nrrd("b.nrrd", values[0], "spacings: 2 2 nan"))[0].GetSpacing() == (2, 2, 2)
    assert "slice distance" in notes("b.nrrd")


def test_damage_in_an_early_time_step_is_noticed():
    nibabel.Nifti1Image(noise((9, 9, 9, 3)), np.eye(4)).to_filename("a.nii")
    damaged = bytearray(gzip.compress(Path("a.nii").read_bytes(), 0))
    damaged[500] ^= 1
    Path("b.nii.gz").write_bytes(damaged)
    assert "damaged" in failure("b.nii.gz")


def test_a_faulty_series_names_its_files():
    write_series([f"s{i:02}.tif" for i in range(6)])
    third = Path("slices/s03.tif")
    whole = third.read_bytes()
    third.write_bytes(whole[:-9])
    assert 's03.tif" is truncated' in failure("slices")
    for odd, form in (noise((5, 7)), "7 x 5"), (noise((5, 6), "i2"), "16-bit signed"):
        tifffile.imwrite(third, odd)
        assert all(part in failure("slices") for part in ("s03.tif", "s00.tif", form))
    third.unlink()
    assert 'gap between "s02.tif" and "s04.tif"' in failure("slices")
    third.write_bytes(whole)
    Path("slices/s3.tif").write_bytes(whole)
    assert '"s03.tif" and "s3.tif"' in failure("slices")
    Path("study").mkdir()
    assert "no TIFF slices" in failure("study")
    Path("study/IM0001").write_bytes(bytes(128) + b"DICM")
    assert 'IM0001" is truncated' in failure("study")


@pytest.mark.parametrize("name", ["CT_pitch.nii.gz", "anatomical.nii"])
def test_real_nifti_files_lie_where_nibabel_puts_them(real_data, name):
    expected = nibabel.load(real_data / "formats" / name)
    image, values = read(real_data / "formats" / name)
    assert np.allclose(values, expected.get_fdata().T, rtol=1e-6)
    assert np.allclose(affine_of(image), RAS_TO_LPS @ expected.affine, rtol=0, atol=1e-9)


@pytest.mark.parametrize("kind", [nibabel.Nifti1Image, nibabel.Nifti2Image, nibabel.Nifti1Pair])
def test_nifti_forms_scaling_and_further_axes(kind):
    values = noise((4, 5, 6, 3, 2), "i2")
    name = "a.img" if kind is nibabel.Nifti1Pair else "a.nii.gz"
    for seed in range(8):
        random = np.random.default_rng(seed)
        affine = np.eye(4)
        affine[:3] = random.normal(size=(3, 4))
        if seed % 2:
            affine[:3, :3] = np.linalg.qr(affine[:3, :3])[0] * [1, 2, (-1) ** (seed // 2) * 3]
        scan = kind(values, None, kind.header_class(endianness="<>"[seed // 4]), dtype="i2")
        (scan.set_qform if seed % 2 else scan.set_sform)(affine, 1)
        scan.header.set_slope_inter(0.5, -7)
        scan.to_filename(name)
        image, found = read(name, TimeStep=seed % 3)
        assert np.array_equal(found, values[:, :, :, seed % 3].transpose(2, 1, 0, 3) * 0.5 - 7)
        assert np.allclose(affine_of(image), RAS_TO_LPS @ affine, atol=1e-4)

        writer = vtkScanWriter()
        writer.SetInputData(image)
        writer.SetFileName("b.nii")
        assert writer.Write()
        written = nibabel.load("b.nii")
        assert np.array_equal(written.get_fdata()[:, :, :, 0].transpose(2, 1, 0, 3), found)
        assert np.allclose(written.get_sform(), affine, atol=1e-4)
        assert written.header["qform_code"] == seed % 2
        assert written.header.get_intent()[0] == "vector"
        assert seed % 2 == 0 or np.allclose(written.get_qform(), affine, atol=1e-3)


def test_one_scan_gives_one_mesh_in_every_format_space_and_unit():
    values = noise((6, 7, 8), "u1")
    lps = np.array([[0, 2, 0.5, 10], [1, 0, 0, 20], [0, 0, -3, 30], [0, 0, 0, 1]])
    place = (
        "space: LPS",
        "space directions: (0,1,0) (2,0,0) (0.5,0,-3)",
        "space origin: (10,20,30)",
    )
    expected = mesh(write_nrrd("a.nrrd", values, *place), 99.5, "a.ply")
    nifti = nibabel.Nifti1Image(values.T, np.diag([-1e3, -1e3, 1e3, 1]) @ lps)
    nifti.header.set_xyzt_units("micron")
    nifti.to_filename("b.nii")
    values.tofile("c data.raw")
    Path("c.mhd").write_bytes(
        b"\xef\xbb\xbfndims=3\r\n DimSize =  8 7 6 \r\n\r\nElementType = met_uchar\r\n"
        b"Position = 10 20 30\r\nElementSpacing = 1 2 1\r\n"
        b"TransformMatrix = 0 1 0 1 0 0 0.5 0 -3\r\nElementDataFile = c data.raw\r\n"
    )
    for name in ("b.nii", "c.mhd"):
        assert np.allclose(mesh(name, 99.5, "b.ply"), expected, rtol=0, atol=1e-5)


@pytest.mark.parametrize("name", ["a.mha", "a.mhd"])
@pytest.mark.parametrize("compress", [False, True])
def test_metaimage_as_vtk_writes_it(name, compress):
    values = noise((4, 5, 6, 2), "i2")
    place = ("kinds: list space space space", "spacings: nan 1 2 3", "space origin: (4,5,6)")
    original = read(write_nrrd("a.nrrd", values, *place))[0]
    writer = vtkMetaImageWriter()
    writer.SetInputData(original)
    writer.SetFileName(name)
    writer.SetCompression(compress)
    writer.Write()
    image, found = read(name)
    assert_same(found, values)
    assert np.array_equal(affine_of(image), affine_of(original))


def test_a_raw_file_needs_its_exact_size():
    values = noise((4, 5, 6), "i2")
    Path("a.raw").write_bytes(b"abc" + values.astype(">i2").tobytes())
    words = ("mesh", "a.raw", "--iso", "0", "-o", "m.stl")
    assert "--raw NX NY NZ TYPE" in refusal(*words)
    raw = ("--raw", "6", "5", "4", "int16", "--big-endian")
    assert "has 243 bytes" in refusal(*words, *raw)
    found = mesh("a.raw", 0, "a.stl", *raw, "--header-bytes", "3")
    assert np.array_equal(found, mesh(write_nrrd("b.nrrd", values), 0, "b.stl"))


def test_a_header_that_claims_too_much_is_refused_at_once():
    header = nibabel.Nifti1Header()
    header.set_data_shape((30000, 30000, 30000))
    Path("a.nii.gz").write_bytes(gzip.compress(header.binaryblock + bytes(999)))
    assert "cannot hold" in failure("a.nii.gz")
    Path("b.mha").write_text(
        "NDims = 3\nDimSize = 99999 99999 9\nElementType = MET_FLOAT\nElementDataFile = LOCAL\n"
    )
    assert "The limits are" in failure("b.mha")
    tifffile.imwrite("c.tif", noise((9, 9)), compression="zlib")
    with tifffile.TiffFile("c.tif", mode="r+b") as file:
        file.pages[0].tags["ImageWidth"].overwrite(60000)
    assert "cannot hold" in failure("c.tif")


def test_a_time_step_is_chosen_or_asked_for():
    values = noise((3, 6, 7, 8), "u1")
    nibabel.Nifti1Image(values.T, np.diag([-1, -1, 1, 1])).to_filename("a.nii")
    assert "0 to 2 with --time" in refusal("mesh", "a.nii", "--iso", "9", "-o", "m.stl")
    expected = mesh(write_nrrd("one.nrrd", values[2]), 99, "b.stl")
    for name in ("a.nii", write_nrrd("a.nrrd", values)):
        assert np.array_equal(mesh(name, 99, "a.stl", "--time", "2"), expected)
    reader = open_scan("a.nii")
    reader.UpdateTimeStep(1)
    assert np.array_equal(
        vtk_to_numpy(reader.GetOutput().GetPointData().GetScalars()), values[1].ravel()
    )


def test_masks_lie_on_their_scan_in_other_programs():
    z, y, x = np.mgrid[:24, :26, :28]
    ball = np.hypot(np.hypot(x - 15, y - 12), z - 11) < 7
    affine = np.array([[0, 0.5, 0, 5], [0.4, 0, 0, 6], [0, 0, 0.6, 7], [0, 0, 0, 1]])
    nibabel.Nifti1Image(100 * ball.T.astype("i2"), affine).to_filename("scan.nii")
    for name in ("mask.nii.gz", "mask.tif"):
        result = run("segment", "scan.nii", "--box", "7", "23", "4", "20", "3", "19", "-o", name)
        assert result.returncode == 0, result.stderr
    mask = nibabel.load("mask.nii.gz")
    assert np.allclose(mask.affine, affine)
    assert np.count_nonzero(ball != mask.get_fdata().T) < 0.05 * ball.sum()
    with tifffile.TiffFile("mask.tif") as file:
        assert np.array_equal(file.asarray(), mask.get_fdata().T)
        assert file.imagej_metadata["unit"] == "cm"
        assert file.imagej_metadata["spacing"] == pytest.approx(0.06)
        assert file.pages[0].get_resolution("millimeter") == pytest.approx((2.5, 2))


def test_numbers_have_a_decimal_point_in_every_locale(monkeypatch, tmp_path):
    made = subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de"], check=False)
    assert made.returncode == 0
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    former = locale.setlocale(locale.LC_NUMERIC)
    locale.setlocale(locale.LC_NUMERIC, "de")
    try:
        writer = vtkScanWriter()
        writer.SetInputData(
            read(write_nrrd("a.nrrd", noise((3, 4, 5)), "spacings: 0.5 0.25 1.5"))[0]
        )
        for name in ("b.nrrd", "b.tif"):
            writer.SetFileName(name)
            assert writer.Write()
            assert read(name)[0].GetSpacing() == (0.5, 0.25, 1.5)
    finally:
        locale.setlocale(locale.LC_NUMERIC, former)
