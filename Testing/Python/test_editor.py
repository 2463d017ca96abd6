"""The editor's tools against NumPy and SciPy, and what it stores."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial import cKDTree
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkImageData

import voxelcut

ROOT = Path(__file__).resolve().parents[2]
ABDOMEN, ORGANS = (str(ROOT / "Data" / name) for name in ("abdomen.nii.gz", "organs.seg.nrrd"))
KIDNEY = [14, 50, 24, 66, 5, 42]
SPACING = (0.5, 0.8, 2.5)


def image_of(values, direction=None, origin=(0, 0, 0)):
    """Arrays here are indexed [x, y, z], as the edits are."""
    image = vtkImageData()
    image.SetDimensions(values.shape)
    image.SetSpacing(SPACING)
    image.SetOrigin(origin)
    image.SetDirectionMatrix(np.ravel(np.eye(3) if direction is None else direction))
    image.GetPointData().SetScalars(numpy_to_vtk(values.ravel("F"), deep=True))
    return image


def reader_of(path):
    reader = voxelcut.vtkScanReader()
    reader.SetFileName(path)
    reader.Update()
    return reader


class Editor:
    def __init__(self, scan, start=None):
        self.filter = voxelcut.vtkGPUSegmentation()
        self.filter.AddObserver("ErrorEvent", lambda *_: None)
        self.filter.SetInputData(image_of(scan) if isinstance(scan, np.ndarray) else scan)
        if start is not None:
            self.filter.SetInputData(1, image_of(start) if isinstance(start, np.ndarray) else start)

    def use(self, tool, label=1, **keys):
        self.filter.AddEdit(json.dumps({"tool": tool, "label": label, **keys}))
        return self

    def error(self):
        self.filter.Update()
        return self.filter.GetLastError()

    def labels(self):
        assert not self.error()
        image = self.filter.GetOutput()
        values = vtk_to_numpy(image.GetPointData().GetArray("Labels"))
        return values.reshape(image.GetDimensions(), order="F")

    def rows(self):
        assert not self.error()
        return json.loads(self.filter.GetTable())["objects"]


def noise(seed=0, shape=(30, 26, 14)):
    return ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=shape), 1) * 1000 // 1


def random_edit(random, shape):
    tool = random.choice(
        ["paint", "paint", "erase", "threshold", "fill", "largest", "box", "include", "exclude"]
    )
    points = (random.random((3, 3)) * shape - 0.5).tolist()
    keys = {
        "threshold": {"least": int(random.integers(50, 200))},
        "box": {"extent": np.sort(random.integers(0, shape, (2, 3)), 0).T.ravel().tolist()},
        "fill": {},
        "largest": {},
    }.get(tool, {"points": points, "radius": 2})
    return {"tool": str(tool), "label": int(random.choice([1, 2, 700])), **keys}


@pytest.mark.parametrize("seed", range(12))
def test_the_brush_takes_the_voxels_within_its_radius_of_the_path(seed):
    random, shape = np.random.default_rng(seed), (30, 26, 14)
    shear = np.array([[1, 0, 0], [0, 0.96, 0], [0, 0.28, 1]]) if seed % 2 else np.eye(3)
    points, radius = random.random((3, 3)) * np.add(shape, 4) - 2, random.uniform(1.5, 4)
    keys = {"axis": seed % 4} if seed % 4 < 3 else {}
    inside = np.ones(shape, bool)
    if keys:
        points[:, keys["axis"]] = 5
        inside = np.indices(shape)[keys["axis"]] == 5
    editor = Editor(image_of(noise(), shear)).use(
        "paint", points=points.tolist(), radius=radius, **keys
    )
    path = np.concatenate([np.linspace(a, b, 600) for a, b in (points[:2], points[1:])])
    to_world = (shear * SPACING).T
    voxels = np.moveaxis(np.indices(shape), 0, -1)
    apart = cKDTree(path @ to_world).query(voxels @ to_world)[0]
    found = editor.labels() == 1
    assert found.any() and found[inside & (apart <= radius)].all()
    assert not found[~inside | (apart > radius + 0.01)].any()
    editor.use("erase", points=points.tolist(), radius=radius, **keys)
    assert not editor.labels().any()


def test_a_brush_without_a_radius_takes_the_voxels_under_it():
    editor = Editor(noise()).use("paint", points=[[3.4, 4.6, 7]], axis=2)
    assert np.argwhere(editor.labels()).tolist() == [[3, 5, 7]]
    editor.use("paint", 2, points=[[-1e9, 9, 2], [1e9, 9, 2]])
    assert np.argwhere(editor.labels() == 2).tolist() == [[x, 9, 2] for x in range(30)]


@pytest.mark.parametrize("seed", range(5))
def test_the_threshold_the_holes_and_the_largest_part_are_scipys(seed):
    grey = noise(seed)
    editor = Editor(grey).use("threshold", least=300).use("threshold", least=-150, most=250)
    expected = (grey >= -150) & (grey <= 250)
    assert np.array_equal(editor.labels(), expected)
    filled = ndimage.binary_fill_holes(expected)
    assert np.array_equal(editor.use("fill").labels(), filled) and (filled != expected).any()
    (row,) = editor.rows()
    assert row["volume"] == pytest.approx(filled.sum() * np.prod(SPACING))
    assert row["mean_grey"] == pytest.approx(grey[filled].mean())
    parts = ndimage.label(grey >= 150)[0]
    largest = parts == np.bincount(parts.ravel())[1:].argmax() + 1
    assert np.array_equal(editor.use("threshold", least=150).use("largest").labels(), largest)


def test_a_locked_object_keeps_its_voxels_and_another_gives_way_to_the_brush_alone():
    start = np.zeros((30, 26, 14), "u1")
    start[2:10], start[10:20] = 1, 2
    everywhere = {"points": [[15, 13, 7]], "radius": 99}
    editor = Editor(noise(), start).use("object", 1, locked=True)
    editor.use("threshold", 3).use("box", 4, extent=[3, 25, 3, 22, 2, 11]).use(
        "erase", 3, **everywhere
    )
    assert np.array_equal(editor.labels()[2:20], start[2:20])
    assert np.array_equal(editor.use("paint", 3, **everywhere).labels(), np.where(start == 1, 1, 3))
    for tool, keys in ("erase", everywhere), ("delete", {}), ("largest", {}):
        locked = Editor(noise(), start).use("object", 1, locked=True, name="Bone")
        assert 'Edit 2: "Bone" is locked' in locked.use(tool, **keys).error()


def test_a_box_cuts_as_grabcut_does_and_a_stroke_changes_only_what_it_touches():
    scan = voxelcut.read(ABDOMEN)
    editor = Editor(reader_of(ABDOMEN).GetOutput()).use("box", extent=[14, 80, 24, 66, 5, 42])
    editor.use("box", extent=KIDNEY)
    alone = voxelcut.grabcut(scan.array, (5, 42, 24, 66, 14, 50), affine=scan.affine).T
    assert np.array_equal(editor.labels(), alone)
    assert (editor.use("box", extent=[46, 80, 8, 42, 5, 45]).labels() >= alone).all(), "a part"
    editor.use("delete").use("box", extent=KIDNEY)
    painted = editor.use("paint", points=[[16, 26, 7]], radius=2).labels()
    mended = editor.use("exclude", points=[[36, 64, 23], [45, 58, 23]], radius=3).labels()
    assert mended[16, 26, 7] and mended[28, 44, 23] and (mended <= painted).all()
    assert ndimage.label(painted != mended)[1] == 1 and (painted != mended).sum() > 500


@pytest.mark.parametrize("seed", range(4))
def test_edits_one_by_one_undone_or_stored_give_what_all_at_once_give(seed):
    random, grey = np.random.default_rng(seed), noise(seed)
    edits = [json.dumps(random_edit(random, grey.shape)) for _ in range(16)]
    stepwise, stored, kept = Editor(grey), Editor(grey), []
    for edit in edits:
        for editor in stepwise, stored:
            editor.filter.AddEdit(edit)
        kept.append((stepwise.labels(), stepwise.rows()))
        assert not stored.error()
        snapshot, stored = stored.filter.GetSnapshot(), Editor(grey)
        stored.filter.SetObjects(snapshot)
        assert np.array_equal(stored.labels(), kept[-1][0]) and stored.rows() == kept[-1][1]
    for count in 16, 5, 9:
        stepwise.filter.SetEdits(" ".join(edits[:count]))
        labels, rows = kept[count - 1]
        assert np.array_equal(stepwise.labels(), labels) and stepwise.rows() == rows
        assert [row["voxels"] for row in rows] == [(labels == row["label"]).sum() for row in rows]


@pytest.mark.parametrize("seed", range(2))
def test_surfaces_that_follow_each_edit_are_those_of_the_label_map(seed):
    """The slices are large, since only those that an edit has changed are read again."""
    random, shape = np.random.default_rng(seed), (500, 300, 9)
    editor = Editor(np.zeros(shape, "u1"))
    editor.use("paint", 1, points=[[9, 9, 2], [9, 9, 6]], radius=2)
    for turn in range(14):
        points = (random.random((2, 3)) * (60, 299, 8)).tolist()
        tool, label = random.choice(["paint", "paint", "erase"]), int(random.integers(2, 4))
        editor.use(str(tool), label, points=points, radius=3, **({"axis": 2} if turn % 3 else {}))
        if turn in (5, 8, 11):
            editor.use("object", 2, **({"new_label": 300} if turn == 11 else {"visible": turn > 5}))
        anew = voxelcut.vtkGPULabelSurfaces()
        anew.SetInputData(image_of(editor.labels()))
        for row in editor.rows():
            if row["visible"] and row["voxels"]:
                anew.AddLabel(row["label"])
        anew.Update()
        for array_of in (
            lambda surface: surface.GetPoints().GetData(),
            lambda surface: surface.GetCellData().GetArray("BoundaryLabels"),
        ):
            both = editor.filter.GetSurfaceOutput(), anew.GetOutput()
            assert np.array_equal(*(vtk_to_numpy(array_of(surface)) for surface in both))


def test_painting_over_many_small_parts_keeps_the_table_right():
    grey = np.random.default_rng(0).integers(0, 4, (70, 60, 40), dtype="u1")
    editor = Editor(grey).use("threshold", 1, least=3).use("threshold", 2, least=2)
    labels = editor.use("paint", 3, points=[[30, 30, 20]], radius=18).labels()
    for row in editor.rows():
        own = grey[labels == row["label"]]
        assert (row["voxels"], row["mean_grey"]) == (own.size, pytest.approx(own.mean()))


def test_stored_voxels_stay_whatever_the_scan_becomes_but_not_on_another_grid():
    editor = Editor(noise()).use("threshold", least=100)
    labels, snapshot = editor.labels(), editor.filter.GetSnapshot()
    cases = {
        "": (noise(1), snapshot),
        "30 x 26 x 14": (noise()[1:], snapshot),
        "mirrored": (image_of(noise(), np.diag([-1, 1, 1])), snapshot),
        "elsewhere": (image_of(noise(), origin=(0, 4, 0)), snapshot),
        "damaged": (noise(), snapshot[:-40]),
        "are damaged": (noise(), "?"),
    }
    for cause, (scan, objects) in cases.items():
        other = Editor(scan)
        other.filter.SetObjects(objects)
        assert cause in other.error() if cause else np.array_equal(other.labels(), labels)


def test_objects_of_the_first_format_open():
    editor = Editor(noise())
    editor.filter.SetObjects((ROOT / "Testing/ParaView/states/objects-1.txt").read_text().strip())
    z, y, x = np.indices((14, 26, 30))
    assert np.array_equal(editor.labels().T, np.where(x + y < 12, 1, 300 * (z == 4)))
    rows = [(row["name"], row["color"], row["locked"]) for row in editor.rows()]
    assert rows == [("Fémur", [1, 2, 3], True), ("Disc", [9, 8, 7], False)]


def test_a_label_map_may_be_cropped_and_stored_in_another_order():
    labels = np.zeros((30, 26, 14), "i4")
    labels[4:20, 5:9, 3:8], labels[6:9, 9:15, 4:6] = 7, 40000
    part = image_of(
        labels[22:2:-1, 3:17, 1:].astype("f4"),
        np.diag([-1, 1, 1]),
        np.multiply((22, 3, 1), SPACING),
    )
    assert np.array_equal(Editor(noise(), part).labels(), labels)
    for cause, start in {
        "do not lie on": image_of(labels, origin=(0.2, 0, 0)),
        "beyond the scan": image_of(labels, origin=(-5, 0, 0)),
        "1 to 65535": image_of(-labels),
    }.items():
        assert cause in Editor(noise(), start).error()


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ('{"tool": "fill", "label": 1', "JSON object"),
        ("[1]", "JSON object"),
        ('{"tool": "lasso", "label": 1}', "paint, erase"),
        ('{"tool": "fill", "label": 0}', "1 to 65535"),
        ('{"tool": "fill", "label": 1, "radius": 2}', "no key"),
        ('{"tool": "box", "label": 1, "extent": [1, 2, 3]}', "6 whole numbers"),
        ('{"tool": "box", "label": 1, "extent": [90, 99, 0, 9, 0, 9]}', "outside the volume"),
        ('{"tool": "paint", "label": 1, "points": []}', "one point"),
        ('{"tool": "object", "label": 1, "color": [0.5, 0, 1]}', "0 to 255"),
        ('{"tool": "object", "label": 1, "new_label": 2}', "free one"),
    ],
)
def test_a_bad_edit_is_refused_by_its_number(edit, cause):
    editor = Editor(noise()).use("threshold", 2, least=0)
    labels, before = editor.labels(), editor.filter.GetEdits()
    editor.filter.AddEdit(edit)
    assert editor.error().startswith("Edit 2: ") and cause in editor.error()
    editor.filter.SetEdits(before)
    assert np.array_equal(editor.labels(), labels) and len(editor.rows()) == 1


def test_the_surfaces_are_those_of_the_visible_labels_and_the_file_has_the_names():
    source = reader_of(ORGANS)
    editor = Editor(reader_of(ABDOMEN).GetOutput(), source.GetOutput())
    name = "Rein \\n gauche: é"
    editor.use("object", 1, visible=False).use(
        "object", 2, name=name, color=[9, 200, 31], new_label=90
    )
    original = voxelcut.read(ORGANS)
    assert np.array_equal(editor.labels().T, np.where(original.array == 2, 90, original.array))
    surfaces = voxelcut.vtkGPULabelSurfaces()
    surfaces.SetInputData(editor.filter.GetOutput())
    for row in editor.rows()[1:]:
        surfaces.AddLabel(row["label"])
    surfaces.Update()
    ours, theirs = editor.filter.GetSurfaceOutput(), surfaces.GetOutput()
    assert np.array_equal(*(vtk_to_numpy(each.GetPoints().GetData()) for each in (ours, theirs)))
    writer = voxelcut.vtkScanWriter()
    writer.SetInputConnection(editor.filter.GetOutputPort())
    writer.SetFileName("a.seg.nrrd")
    assert writer.Write()
    voxelcut.write("b.seg.nrrd", voxelcut.read("a.seg.nrrd"))
    for saved in map(voxelcut.read, ("a.seg.nrrd", "b.seg.nrrd")):
        assert (saved.names[90], saved.colors[90]) == (name, (9, 200, 31))
        assert (saved.names[1], saved.colors[1]) == (original.names[1], original.colors[1])
        assert np.allclose(saved.affine, original.affine)
