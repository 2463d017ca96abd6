"""A mask lies on its scan, and says so in the scan's own words."""

import zlib
from pathlib import Path

import nibabel
import numpy as np
import pytest
import tifffile
from commands import report, run

import voxelcut

BALL = (200 * (np.linalg.norm(np.indices((16,) * 3) - 8, axis=0) < 5)).astype("u1")
SCANNER = nibabel.affines.from_matvec(np.diag([-0.9, 0.9, 2]), [40.1, -60, 15])
TURNED = nibabel.affines.from_matvec(nibabel.eulerangles.euler2mat(0.2, 0, 1), [5, 1, 8]) @ SCANNER
SHEARED = SCANNER + 0.5 * np.eye(4, k=1) * [0, 0, 1, 0]
PLACE = (
    *("qform_code", "sform_code", "xyzt_units", "quatern_b", "quatern_c", "quatern_d"),
    *("qoffset_x", "qoffset_y", "qoffset_z", "srow_x", "srow_y", "srow_z", "sizeof_hdr"),
)


def segment(scan, mask):
    report("segment", scan, "--box", *[1, 14] * 3, "-o", mask)
    assert np.allclose(voxelcut.read(mask).affine, voxelcut.read(scan).affine, 1e-6, 0)


@pytest.mark.parametrize(
    ("kind", "qcode", "sform", "scode", "unit"),
    [
        (nibabel.Nifti1Image, 1, SHEARED, 1, "mm"),
        (nibabel.Nifti1Image, 1, TURNED, 2, "micron"),
        (nibabel.Nifti1Image, 4, TURNED, 0, "meter"),
        (nibabel.Nifti1Image, 0, TURNED, 0, "unknown"),
        (nibabel.Nifti2Image, 0, TURNED, 3, "mm"),
    ],
)
def test_a_nifti_mask_has_its_scans_forms_codes_unit_and_precision(kind, qcode, sform, scode, unit):
    image = kind(BALL, None)
    image.set_qform(SCANNER, qcode)
    image.set_sform(sform, scode)
    image.header.set_xyzt_units(unit)
    image.to_filename("scan.nii")
    segment("scan.nii", "command.nii.gz")
    scan = voxelcut.read("scan.nii")
    voxelcut.write("function.nii", scan.array > 100, like=scan)
    expected = nibabel.load("scan.nii").header
    for name in "command.nii.gz", "function.nii":
        found = nibabel.load(name).header
        assert found.get_zooms() == expected.get_zooms()
        assert [key for key in PLACE if not np.array_equal(found[key], expected[key])] == []


@pytest.mark.parametrize("origin", [(0, 0, 0), (3, 9, 4)])
def test_the_mask_of_an_analyze_scan(origin):
    image = nibabel.Spm2AnalyzeImage(BALL, None)
    image.header.set_zooms((2, 2, 3))
    image.header["origin"][:3] = origin
    image.to_filename("scan.hdr")
    segment("scan.hdr", "mask.nii")
    assert np.array_equal(nibabel.load("mask.nii").affine, nibabel.load("scan.hdr").affine)


def test_a_text_header_keeps_its_scans_unit():
    Path("scan.nrrd").write_bytes(
        b"NRRD0004\ntype: uchar\ndimension: 3\nsizes: 16 16 16\nencoding: raw\nspace: LPS\n"
        b'space directions: (5,0,0) (0,5,0) (0,0,5)\nspace units: "microns" "microns" "microns"\n\n'
        + BALL.tobytes()
    )
    for name, lines in (
        ("mask.nrrd", [b"(5,0,0) (0,5,0) (0,0,5)", b'"um" "um" "um"']),
        ("mask.mha", [b"ElementSpacing = 5 5 5", b"DistanceUnits = um"]),
    ):
        segment("scan.nrrd", name)
        assert all(line in Path(name).read_bytes() for line in lines)


@pytest.mark.parametrize("name", ["a.tif", "a.mha", "a.mhd", "50% é.mhd", "a.nrrd", "a.nii"])
@pytest.mark.parametrize("components", [1, 2, 3, 4])
def test_every_format_keeps_values_and_place(name, components):
    values = np.random.default_rng(0).integers(-99, 99, (3, 4, 5, components), "i2").squeeze()
    voxelcut.write(name, values, affine=TURNED @ SHEARED)
    found = voxelcut.read(name)
    assert np.array_equal(found.array, values) and found.notes == ()
    assert np.allclose(found.affine, TURNED @ SHEARED, atol=1e-4)
    if name == "a.tif":
        with tifffile.TiffFile(name) as file:
            page = file.pages[0]
            assert len(page.extrasamples) == {1: 0, 2: 1, 3: 0, 4: 1}[components]
            steps = np.linalg.norm((TURNED @ SHEARED)[:3, 2:0:-1], axis=0)
            assert page.get_resolution("millimeter") == pytest.approx(1 / steps)
    if name == "a.mhd":
        packed = Path("a.zraw").read_bytes()
        assert zlib.decompress(packed) == values.tobytes()
        assert f" {len(packed)}\n" in Path(name).read_text()


def test_a_data_file_never_replaces_the_scans():
    voxelcut.write("mask.mhd", BALL)
    Path("mask.mhd").rename("scan.mhd")
    before = Path("mask.zraw").read_bytes()
    assert (
        "scan itself" in run("segment", "scan.mhd", "--box", *[1, 14] * 3, "-o", "mask.mhd").stderr
    )
    assert Path("mask.zraw").read_bytes() == before


def test_nifti_takes_double_precision_where_single_would_not_do():
    far = nibabel.affines.from_matvec(np.eye(3) / 1000, [123456.789, 0, 0])
    voxelcut.write("far.nii", BALL, affine=far)
    assert np.allclose(voxelcut.read("far.nii").affine, far, rtol=0, atol=1e-6)
    voxelcut.write("long.nii", np.ones((1, 2, 40000), "u1"))
    assert nibabel.load("long.nii").shape == (40000, 2, 1)


@pytest.mark.parametrize("name", ["a.nrrd", "a.nii", "a.mha", "a.tif"])
def test_the_mask_of_a_scan_without_a_unit_has_none(name):
    tifffile.imwrite("scan.tif", np.indices((5, 6, 7)).sum(0).astype("u1"))
    scan = voxelcut.read("scan.tif")
    voxelcut.write(name, scan.array > 6, like=scan)
    assert np.array_equal(voxelcut.read(name).affine, scan.affine)
    assert "Unit: voxel" in run("info", name).stdout
    voxelcut.write(name, scan.array > 6, (2, 1, 1), like=scan)
    assert "Unit: mm" in run("info", name).stdout


def test_an_spm_file_that_is_not_read_is_named():
    nibabel.save(
        nibabel.Spm99AnalyzeImage(np.ones((5, 6, 7), "u1"), np.diag([2, 2, 3, 1])), "a.hdr"
    )
    assert any(".mat file" in note for note in voxelcut.read("a.hdr").notes)
