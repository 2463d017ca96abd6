"""The less common forms of NRRD, MetaImage, NIfTI and Analyze."""

import bz2
import gzip
import struct
from pathlib import Path

import nibabel
import numpy as np
import pytest
from commands import report, run

import voxelcut

VOLUME = np.arange(-30, 30, dtype="<i2").reshape(3, 4, 5) * 300
BYTES = VOLUME.tobytes()


def nrrd(fields, body=b"", sizes="5 4 3", name="a.nrrd"):
    head = f"NRRD0004\ntype: short\nendian: little\ndimension: {len(sizes.split())}\nsizes: {sizes}"
    Path(name).write_bytes(f"{head}\n{fields}\n\n".encode() + body)
    return name


def meta(fields, source="LOCAL", body=BYTES):
    head = (
        f"NDims = 3\nDimSize = 5 4 3\n{fields}ElementType = MET_SHORT\nElementDataFile = {source}"
    )
    Path("a.mhd").write_bytes(f"{head}\n".encode() + (body if source == "LOCAL" else b""))
    return "a.mhd"


def assert_reads(name, expected=VOLUME, **options):
    assert np.array_equal(voxelcut.read(name, **options).array, expected)


@pytest.mark.parametrize(
    ("fields", "body"),
    [
        ("encoding: gzip\nbyte skip: -1", gzip.compress(b"another header" + BYTES)),
        ("encoding: bzip2", bz2.compress(BYTES[:7]) + bz2.compress(BYTES[7:])),
        ("encoding: bz2\nbyte skip: 3", bz2.compress(b"abc" + BYTES)),
        ("encoding: hex", BYTES.hex("\n", 16).upper().encode()),
        ("encoding: ascii", ", ".join(map(str, VOLUME.ravel())).encode()),
        ("encoding: raw\nspace directions: none none none\nspacings: 1 1 1", BYTES),
    ],
    ids=range(6),
)
def test_nrrd_in_every_encoding(fields, body):
    assert_reads(nrrd(fields, body))


def test_decimal_commas_are_no_separators():
    with pytest.raises(OSError, match="decimal point"):
        voxelcut.read(nrrd("encoding: ascii", b"1,5 " * 60))


def test_lists_and_patterns_of_files():
    for z, values in enumerate(VOLUME):
        Path(f"z {10 - 2 * z:03}.raw").write_bytes(b"ab" + values.tobytes())
        Path(f"{z + 1}.gz").write_bytes(gzip.compress(values.tobytes()))
    names = "z 010.raw\r\nz 008.raw\r\nz 006.raw"
    for source in f"LIST\n{names}", "z %03d.raw 10 6 -2":
        assert_reads(nrrd(f"encoding: raw\nbyte skip: 2\ndata file: {source}", name="a.nhdr"))
        assert_reads(meta("HeaderSize = -1\n", source))
    assert_reads(nrrd("encoding: gzip\ndata file: %d.gz 1 3 1 2", name="a.nhdr"))
    assert_reads(meta("", "%d.gz"))
    for source, cause in ("LIST 2D\n1.gz\n2.gz", "2 files"), ("%d.gz 1 999999999 1", "4.gz"):
        with pytest.raises(OSError, match=cause):
            voxelcut.read(meta("", source))
    with pytest.raises(OSError, match="z%03d"):
        voxelcut.read(meta("", "%s%n"))
    meta("", "%d.gz")
    refused = run("segment", "a.mhd", "--box", *[0, 2] * 3, "-o", "a.mhd")
    assert "scan itself" in refused.stderr


def test_metaimage_may_say_a_thing_twice_or_say_too_much():
    assert_reads(meta("BinaryDataByteOrderMSB = False\nElementByteOrderMSB = false\n"))
    assert report("info", meta("Offset = 1 2 3\nPosition = 1.0 2.0 3.0\n"))["origin"] == [1, 2, 3]
    assert report("info", meta("ElementSpacing = 1 2 3 4\n"))["spacing"] == [1, 2, 3]
    Path("b.raw.gz").write_bytes(gzip.compress(BYTES))
    assert_reads(meta("", "b.raw.gz"))
    assert_reads(meta("", "b.raw"))


def test_time_is_never_a_component():
    frames = np.stack([VOLUME, VOLUME + 1, VOLUME + 2])
    last, first = frames.tobytes(), np.moveaxis(frames, 0, -1).tobytes()
    steps = "space: scanner-xyz-time\nspace directions: (1,0,0,0) (0,1,0,0) (0,0,1,0) (0,0,0,2)"
    for fields, body, sizes, name in (
        ("kinds: space space space time", last, "5 4 3 3", "a.nrrd"),
        ("kinds: time space space space", first, "3 5 4 3", "a.nrrd"),
        (steps, last, "5 4 3 3", "a.nrrd"),
        ("kinds: list domain domain domain", first, "3 5 4 3", "a.seq.nrrd"),
        ("kinds: domain domain domain list\naxis 3 index type:=numeric", last, "5 4 3 3", "a.nrrd"),
    ):
        assert_reads(nrrd(f"encoding: raw\n{fields}", body, sizes, name), frames[2], time=2)
    pairs = np.stack([frames, -frames], -1)
    both = nrrd("encoding: raw\nkinds: vector space space space time", pairs.tobytes(), "2 5 4 3 3")
    assert_reads(both, pairs[1], time=1)
    nrrd("encoding: raw\nkinds: list space space space", first, "3 5 4 3")
    assert "--component" in run("segment", "a.nrrd", "--box", *[0, 2] * 3, "-o", "m.nii").stderr


def patched(offset, form, *values):
    image = nibabel.Nifti1Image(VOLUME.T, np.diag([2.0, 2, 2, 1]))
    image.set_qform(np.diag([2.0, 2, 2, 1]), 1)
    content = bytearray(image.to_bytes())
    struct.pack_into(form, content, offset, *values)
    Path("a.nii").write_bytes(content)
    return voxelcut.read("a.nii")


def test_nifti_that_lacks_something_or_contradicts_itself():
    plain = patched(40, "h", 3)
    assert plain.notes == ()
    for scan, words in (
        (patched(40, "5h", 4, 5, 4, 3, 0), ""),
        (patched(280, "12f", *[0] * 12), "sform is empty"),
        (patched(80, "3f", 0.5, 0.5, 0.5), "The sform is taken"),
        (patched(76, "f", -1), "mirror images"),
    ):
        assert np.array_equal(scan.array, VOLUME) and np.array_equal(scan.affine, plain.affine)
        assert words in "".join(scan.notes)


def test_analyze_has_nibabels_values_and_axes():
    image = nibabel.Spm2AnalyzeImage(VOLUME.T, None)
    image.header.set_zooms((1, 2, 3))
    image.header.set_slope_inter(0.5)
    image.to_filename("a.hdr")
    Path("a.mat").unlink(missing_ok=True)
    expected = nibabel.load("a.hdr")
    for name in "a.hdr", "a.img":
        scan = voxelcut.read(name)
        assert np.array_equal(scan.array, expected.get_fdata().T) and "left" in scan.notes[0]
        assert np.array_equal(scan.affine[:3, 2::-1] * [[-1], [-1], [1]], expected.affine[:3, :3])


@pytest.mark.parametrize("filler", [-1500, -2000, -3024, -32768])
def test_a_cts_filler_steers_neither_the_isovalue_nor_grabcut(filler):
    z, y, x = np.indices((48,) * 3)
    radius, ball = np.hypot(x - 23.5, y - 23.5), np.hypot(np.hypot(x - 13, y - 13), z - 24) <= 5
    air = np.random.default_rng(4).normal(np.where(radius < 21, 100 * ball, -1000), 10).astype("i2")
    masks = []
    for volume in air, np.where(radius > 24, np.int16(filler), air):
        voxelcut.write("ct.nrrd", volume)
        advice = run("mesh", "ct.nrrd", "--iso", 5000, "-o", "a.stl").stderr
        assert "--iso -500\n" in advice
        masks.append(voxelcut.grabcut(volume, np.s_[16:33, 4:22, 4:22]))
    assert 2 * np.sum(masks[0] & masks[1]) > 0.95 * np.sum(masks)
