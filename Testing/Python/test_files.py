"""`read`, `write`, affines, and the classes that keep a volume. It needs no VTK."""

import itertools
import subprocess
import sys
from pathlib import Path

import nibabel
import numpy as np
import pytest
import tifffile
from test_arrays import BOX, SHAPE, distance, scan

import voxelcut

RAS_TO_LPS = np.diag([-1.0, -1, 1, 1])
OBLIQUE = np.array([[0, 1.5, 0.25, 7], [-2, 0, 0, -9], [0.5, 0, 0.75, 30], [0, 0, 0, 1]])


def command(*words):
    subprocess.run([sys.executable, "-m", "voxelcut", *map(str, words)], check=True)


def volume_of(vertices, faces):
    return np.linalg.det(vertices[faces].astype(float)).sum() / 6


@pytest.mark.parametrize("signs", [*itertools.product((1, -1), repeat=3)])
def test_an_affine_places_the_surface_and_keeps_it_outward(signs):
    affine = OBLIQUE * (*signs, 1)
    plain = voxelcut.isosurface(1 - distance(), 0)
    vertices, faces, normals = voxelcut.isosurface(1 - distance(), 0, affine=affine)
    assert np.allclose(vertices, nibabel.affines.apply_affine(affine, plain.vertices), atol=1e-4)
    expected = abs(np.linalg.det(affine)) * volume_of(*plain[:2])
    assert volume_of(vertices, faces) == pytest.approx(expected, rel=1e-4)
    assert np.einsum("ij,ij->i", normals, vertices - vertices.mean(0)).min() > 0


def test_a_diagonal_affine_is_a_spacing():
    spacing, hints = (2, 0.5, 1.25), {"box": BOX, "background_seeds": [(9, 12, 25, 2)]}
    affine = np.diag([*spacing, 1])
    surfaces = (
        voxelcut.isosurface(scan(), 60, spacing),
        voxelcut.isosurface(scan(), 60, affine=affine),
    )
    assert all(map(np.array_equal, *surfaces))
    mask = voxelcut.grabcut(scan(), spacing=spacing, **hints)
    assert np.array_equal(voxelcut.grabcut(scan(), affine=affine, **hints), mask)
    assert not mask[9, 12, 25] and mask[9, 12, 19]


def test_read_agrees_with_nibabel_whatever_the_files_name():
    nibabel.Nifti1Image(scan().T, OBLIQUE).to_filename("a.nii.gz")
    for name in "a.nii.gz", "a.nrrd", "no ending":
        Path(name).write_bytes(Path("a.nii.gz").read_bytes())
        ours = voxelcut.read(name)
        assert ours.array.dtype == np.int16 and np.array_equal(ours.array, scan())
        assert np.allclose(ours.affine[:, [2, 1, 0, 3]], RAS_TO_LPS @ OBLIQUE) and not ours.notes


def test_read_tells_what_it_assumed_and_asks_for_a_time_step():
    tifffile.imwrite("a.tif", np.stack([scan(), scan() + 1]), metadata={"axes": "TZYX"})
    with pytest.raises(ValueError, match="2 time steps"):
        voxelcut.read("a.tif")
    assert "pass spacing=" in voxelcut.read("a.tif", time=0).notes[0]
    later = voxelcut.read(Path("a.tif"), time=1, spacing=(3, 2, 1))
    assert np.array_equal(later.array, scan() + 1) and not later.notes
    assert np.linalg.norm(later.affine[:3, :3], axis=0).tolist() == [3, 2, 1]


def test_write_puts_a_mask_where_nibabel_finds_it():
    mask = (distance() < 1).T.copy().T
    voxelcut.write("a.nii", mask, affine=OBLIQUE)
    theirs = nibabel.load("a.nii")
    assert np.array_equal(theirs.get_fdata().T, mask)
    assert np.allclose(RAS_TO_LPS @ theirs.affine, OBLIQUE[:, [2, 1, 0, 3]], atol=1e-6)


@pytest.mark.parametrize("name", ["a.nrrd", "a.nii.gz", "a.vti"])
@pytest.mark.parametrize("values", [scan().astype(">f4"), np.stack([scan(), -scan()], 3)])
def test_a_volume_comes_back_as_it_was_written(name, values):
    voxelcut.write(name, values, affine=OBLIQUE)
    voxelcut.write(f"again {name}", voxelcut.read(name))
    back = voxelcut.read(f"again {name}")
    assert np.array_equal(back.array, values) and np.allclose(back.affine, OBLIQUE, atol=1e-6)


@pytest.mark.parametrize("ending", ["stl", "ply"])
def test_the_functions_write_the_commands_bytes(ending):
    voxelcut.write("a.nrrd", scan(), affine=OBLIQUE)
    command("mesh", "a.nrrd", "--median", 3, "--iso", 60, "--improve", "-o", f"a.{ending}")
    command("segment", "a.nrrd", "--box", 8, 30, 3, 21, 2, 17, "-o", "mask.nrrd")
    read = voxelcut.read("a.nrrd")
    options = {"affine": read.affine, "close_surface": True, "improve_triangles": True}
    voxelcut.write(f"b.{ending}", voxelcut.isosurface(voxelcut.median(read.array), 60, **options))
    assert Path(f"a.{ending}").read_bytes() == Path(f"b.{ending}").read_bytes()
    mask = voxelcut.grabcut(read.array, BOX, affine=read.affine)
    assert mask.any() and np.array_equal(voxelcut.read("mask.nrrd").array, mask)


def test_a_contourer_keeps_its_own_copy():
    values = scan()
    contourer = voxelcut.Contourer(values, affine=OBLIQUE)
    values[:] = 0
    surfaces = [contourer.isosurface(level) for level in (50, 70, 50)]
    del contourer
    voxelcut.empty_pools()
    for level, surface in zip((50, 70, 50), surfaces, strict=True):
        assert all(map(np.array_equal, surface, voxelcut.isosurface(scan(), level, affine=OBLIQUE)))


def test_a_segmenter_forgets_its_earlier_calls():
    values = scan()
    segmenter = voxelcut.Segmenter(values, (2, 1, 1))
    values[:] = 0
    for seeds in None, [(9, 12, 22, 3)], [(9, 12, 15, 2)], None:
        expected = voxelcut.grabcut(scan(), BOX, background_seeds=seeds, spacing=(2, 1, 1))
        assert np.array_equal(segmenter.grabcut(BOX, background_seeds=seeds), expected)
        assert expected.shape == SHAPE and expected.any()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: voxelcut.read("gone.nrrd"), OSError, "No such file"),
        (lambda: voxelcut.read(__file__), OSError, "not of a format"),
        (lambda: voxelcut.write("a.png", scan()), ValueError, "names no format"),
        (lambda: voxelcut.write("gone/a.nrrd", scan()), OSError, "Cannot write"),
        (lambda: voxelcut.write("a.stl", scan()), ValueError, "vertices, faces"),
        (lambda: voxelcut.write("a.stl", (np.eye(3), [[0, 1, 3]])), ValueError, "0 to 2"),
        (lambda: voxelcut.isosurface(scan(), 1, affine=np.eye(3)), ValueError, "4 x 4"),
        (lambda: voxelcut.isosurface(scan(), 1, 2, affine=np.eye(4)), ValueError, "only one"),
        (lambda: voxelcut.Contourer(scan(), affine=np.diag([1, 0, 1, 1])), ValueError, "spans"),
    ],
)
def test_bad_arguments_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
    assert not list(Path().iterdir())
