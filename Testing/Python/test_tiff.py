"""What a TIFF's tags and descriptions mean, by the specification and by ImageJ, OME and Pillow."""

from pathlib import Path

import numpy as np
import pytest
import tifffile
from commands import report, run
from PIL import Image

import voxelcut

VOLUME = np.random.default_rng(0).integers(0, 256, (5, 6, 7), "u1")


def save(name, values=VOLUME, description=None, **tags):
    tags.setdefault("photometric", "minisblack")
    tifffile.imwrite(name, values, description=description, metadata=None, **tags)
    return name


def spacing_of(name):
    return report("info", name)["spacing"]


def ome(*images, root=""):
    sizes = 'DimensionOrder="XYZCT" Type="uint8" SizeX="7" SizeY="6" SizeT="1"'
    pixels = (f"<Image><Pixels {sizes} {image}</Pixels></Image>" for image in images)
    return f'<?xml version="1.0"?><OME {root}>{"".join(pixels)}</OME>'


@pytest.mark.parametrize(
    ("unit", "description", "expected"),
    [
        (2, "", [0.127] * 3),
        (3, "", [0.05] * 3),
        (4, "", [0.005] * 3),
        (5, "", [5e-6] * 3),
        (3, "ImageJ=1\nimages=5\nunit=um\nspacing=2", [0.05, 0.05, 0.002]),
        (1, "ImageJ=1\nimages=5\nunit=\\u00C5\nspacing=2", [5e-10, 5e-10, 2e-7]),
        (1, "ImageJ=1\nimages=5\nunit=micron\nzunit=mm\nspacing=-2", [5e-6, 5e-6, 2]),
        (1, "ImageJ=1\nimages=5\nunit=cm", [0.05, 0.05, 10]),
        (1, ome('SizeZ="5" PhysicalSizeX="1" PhysicalSizeY="1" PhysicalSizeYUnit="pm">'), None),
    ],
)
def test_every_unit_and_default(unit, description, expected):
    save("a.tif", description=description, resolution=(200, 200), resolutionunit=unit)
    assert spacing_of("a.tif") == pytest.approx(expected or [1e-3, 1e-9, 1e-3], rel=1e-6, abs=0)


def test_info_names_the_unit():
    save("a.tif", description="ImageJ=1\nunit=um", resolution=(2, 2))
    assert "Unit: mm, converted from the file's um" in run("info", "a.tif").stdout


@pytest.mark.parametrize(
    ("lines", "function"),
    [
        ("cf=0\nc0=-1024\nc1=0.5", lambda x: x / 2 - 1024),
        ("cf=0\nc0=-100\nc1=1\nzeroclip=true", lambda x: np.maximum(x - 100, 0)),
        ("cf=2\nc0=1\nc1=2\nc2=3\nc3=4", lambda x: 1 + 2 * x + 3 * x**2 + 4 * x**3),
        ("cf=4\nc0=2\nc1=0.01", lambda x: 2 * np.exp(x / 100)),
        ("cf=5\nc0=2\nc1=0.5", lambda x: 2 * np.sqrt(x)),
        ("cf=21", lambda x: np.log10(255 / np.maximum(x, 0.5))),
    ],
)
def test_imagejs_calibration_is_applied(lines, function):
    for values in VOLUME, VOLUME.astype("u2"):
        save("a.tif", values, f"ImageJ=1\n{lines}")
        assert np.allclose(voxelcut.read("a.tif").array, function(VOLUME.astype(float)))
    assert "calibration is applied" in run("info", "a.tif").stdout


def test_greys_of_a_palette_are_applied_and_labels_are_kept():
    pages = [Image.fromarray(page).convert("RGB").quantize(256) for page in VOLUME]
    pages[0].save("grey.tif", save_all=True, append_images=pages[1:])
    assert np.array_equal(voxelcut.read("grey.tif").array, VOLUME)
    colours = np.random.default_rng(1).integers(0, 2**16, (3, 256), "u2")
    inverted = np.tile(np.arange(255, -1, -1, dtype="u2") * 257, (3, 1))
    for word, tags in (
        ("palette", {"photometric": "palette", "colormap": colours}),
        ("palette", {"photometric": "palette", "colormap": inverted, "description": "ImageJ=1"}),
        ("white", {"photometric": "miniswhite"}),
    ):
        assert np.array_equal(voxelcut.read(save("a.tif", **tags)).array, VOLUME)
        told = run("info", "a.tif")
        assert word in told.stdout + told.stderr


@pytest.mark.parametrize("orientation", range(1, 9))
def test_pages_are_set_upright(orientation):
    stored = {
        1: VOLUME,
        2: VOLUME[:, :, ::-1],
        3: VOLUME[:, ::-1, ::-1],
        4: VOLUME[:, ::-1],
        5: VOLUME.swapaxes(1, 2),
        6: np.rot90(VOLUME, 1, (1, 2)),
        7: VOLUME[:, ::-1, ::-1].swapaxes(1, 2),
        8: np.rot90(VOLUME, -1, (1, 2)),
    }[orientation]
    resolution = (10, 20) if orientation < 5 else (20, 10)
    tag = (274, "H", 1, orientation, False)
    save("a.tif", stored, extratags=[tag], resolution=resolution, resolutionunit=3)
    assert np.array_equal(voxelcut.read("a.tif").array, VOLUME)
    assert spacing_of("a.tif")[:2] == [1, 0.5]


@pytest.mark.parametrize(
    "names",
    [
        [f"s_{n}.tif" for n in range(-2, 3)],
        [f"z{n}.tif" for n in range(-3, 2)],
        [f"z{n:+03}.tif" for n in range(-3, 2)],
        [f"{n / 2:.1f}mm.tif" for n in range(-3, 2)],
        [f"s_{n / 10}.tif" for n in range(-5, 0)],
        [f"{n / 20}.tif" for n in range(1, 6)],
        [f"z_{n}.tif" for n in range(-12, -7)],
        [f"scan-{n}.tif" for n in range(8, 13)],
        [f"2024-01-05 - {n}.tif" for n in range(8, 13)],
    ],
)
def test_a_sign_is_part_of_a_number_and_a_hyphen_is_not(names):
    for name, page in zip(names, VOLUME, strict=True):
        save(name, page)
    assert np.array_equal(voxelcut.read(names[1]).array, VOLUME)


def test_appended_blocks_and_pages_marked_as_thumbnails_are_read_whole():
    for block in VOLUME[:2], VOLUME[2:3], VOLUME[3:]:
        tifffile.imwrite("blocks.tif", block, append=True)
    save("first.tif", VOLUME[0, :2], subfiletype=1)
    save("first.tif", append=True)
    for name in "blocks.tif", "first.tif", save("reduced.tif", subfiletype=1):
        assert np.array_equal(voxelcut.read(name).array, VOLUME), name


def test_omes_map_of_pages_is_followed():
    images = (
        'SizeZ="5" SizeC="1">'
        + "".join(f'<TiffData IFD="{2 * (4 - z) + n}" FirstZ="{z}"/>' for z in range(5))
        for n in range(2)
    )
    save("a.ome.tif", np.stack([VOLUME[::-1], ~VOLUME], 1).reshape(10, 6, 7), ome(*images))
    assert np.array_equal(voxelcut.read("a.ome.tif").array, VOLUME)


@pytest.mark.parametrize("companion", [False, True])
def test_a_set_of_ome_files_is_one_volume(companion):
    names = {(c, z): f"s_c{c}_z{z}.ome.tif" for c in range(2) for z in range(5)}
    image = 'SizeZ="5" SizeC="2">' + "".join(
        f'<TiffData FirstC="{c}" FirstZ="{z}" PlaneCount="1"><UUID FileName="{name}">{name}</UUID>'
        "</TiffData>"
        for (c, z), name in names.items()
    )
    Path("s.companion.ome").write_text(ome(image))
    for (c, z), name in names.items():
        stub = f'<OME UUID="{name}"><BinaryOnly MetadataFile="s.companion.ome"/></OME>'
        save(name, VOLUME[z] // (c + 1), stub if companion else ome(image, root=f'UUID="{name}"'))
    for entry in ".", names[1, 3]:
        assert np.array_equal(voxelcut.read(entry).array, np.stack([VOLUME, VOLUME // 2], -1))
    Path(names[1, 4]).unlink()
    with pytest.raises(OSError, match=names[1, 4]):
        voxelcut.read(names[0, 0])


def test_bioformats_counts_samples_as_channels():
    colours = np.stack([VOLUME, ~VOLUME, VOLUME // 2], -1)
    save("a.tif", colours, "ImageJ=\nimages=15\nchannels=3\nslices=5", photometric="rgb")
    assert np.array_equal(voxelcut.read("a.tif").array, colours)


@pytest.mark.parametrize(
    "odd",
    [
        {"resolution": (50, 50)},
        {"photometric": "miniswhite"},
        {"extratags": [(274, "H", 1, 4, False)]},
        {"description": "ImageJ=1\nunit=mm\ncf=0\nc0=0\nc1=4"},
    ],
)
def test_every_slice_is_held_against_the_first(odd):
    usual = {"description": "ImageJ=1\nunit=mm", "resolution": (100, 100)}
    for z, page in enumerate(VOLUME):
        save(f"{z}.tif", page, **usual | (odd if z == 3 else {}))
    with pytest.raises(OSError, match=r"3\.tif"):
        voxelcut.read(".")


def test_a_stated_count_is_held_against_the_series():
    for z, page in enumerate(VOLUME):
        save(f"{z}.tif", page, "ImageJ=1\nimages=40\nslices=40")
    assert "40 of them, but 5" in voxelcut.read(".").notes[0]


def test_slices_saved_as_channels_or_frames():
    tifffile.imwrite("plain.tif", VOLUME, imagej=True, metadata={"spacing": 2, "unit": "mm"})
    assert np.array_equal(voxelcut.read("plain.tif").array, VOLUME)
    tifffile.imwrite("channels.tif", VOLUME, imagej=True)
    tifffile.imwrite("frames.tif", VOLUME, imagej=True, metadata={"axes": "TYX"})
    save("planes.tif", VOLUME[:3], photometric="rgb", planarconfig="separate")
    for name, count in ("channels.tif", 5), ("frames.tif", 5), ("planes.tif", 3):
        assert "--as-slices" in run("mesh", name, "--iso", 9, "-o", "a.stl").stderr
        assert np.array_equal(voxelcut.read(name, as_slices=True).array, VOLUME[:count])
