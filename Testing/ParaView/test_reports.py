"""`voxelcut measure`: its page, its tables and volumes, and its limit on memory."""

import csv
import json
import re
import shlex
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest
import tifffile
from scipy import ndimage
from support import peak_mebibytes, refusal, run, write_nrrd, write_phantom_slices

import voxelcut

IN_MM = ("space: LPS", "space directions: (0.5,0,0) (0,0.5,0) (0,0,2)")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(Path(path).read_text())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def figures(*words):
    result = run(*words, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def rows_of(path):
    with Path(path).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def sponge(shape=(30, 40, 50)):
    noise = ndimage.gaussian_filter(np.random.default_rng(0).normal(size=shape), 1.2, mode="wrap")
    return np.where(noise > np.quantile(noise, 0.15), 200, 40).astype("u1")


def test_the_phantom_is_its_cylinder_and_the_page_has_all_of_it():
    write_phantom_slices("slices", (160, 160, 90))
    found = figures("measure", "slices", "--spacing", "0.1", "0.1", "0.1", "-o", "report")
    assert found["specimen"] == "envelope" and found == json.loads(
        Path("report/report.json").read_text()
    )
    assert found["specimen_volume"] == pytest.approx(np.pi * (0.47 * 16) ** 2 * 9, rel=0.01)
    assert found["total_porosity"] == pytest.approx(0.02, abs=0.004)
    rows = rows_of("report/pores.csv")
    pores = sum(float(row["volume_mm3"]) for row in rows)
    assert len(rows) == found["pores"] and pores / found["specimen_volume"] == pytest.approx(
        found["total_porosity"]
    )
    page = Page("report/report.html")
    links = [to for _, attrs in page.tags for name, to in attrs.items() if name in ("src", "href")]
    assert len(links) == 5 and all(link.startswith("data:image/svg") for link in links)
    for words in f"{100 * found['total_porosity']:.4g}%", "18-connectivity", "Tb.Th", "mm³":
        assert words in page.text
    assert voxelcut.__version__ in page.text and found["command"] in page.text
    again = figures(*(word for word in shlex.split(found["command"])[1:] if word != "--json"))
    assert again | {"command": ""} == found | {"command": ""}

    grey = voxelcut.read("slices").array
    air = np.random.default_rng(0).normal(14000, 1500, (90, 260, 200)).astype("u2")
    air[:, 70:230, 10:170] = grey
    roomy = voxelcut.measure(air, level=found["threshold"], thickness=False)
    assert roomy["total_porosity"] == pytest.approx(found["total_porosity"], rel=1e-3)


def test_mesh_has_the_same_porosities():
    write_phantom_slices("core", (80, 80, 40))
    for words in (
        (write_nrrd("a.nrrd", sponge()), "--iso", "120"),
        ("core", "--iso", "25000", "--median", "3"),
    ):
        measured = figures("measure", *words, "--no-thickness")
        for flags in (), ("--memory-limit", "64"), ("--keep-largest", "1", "--triangles", "5000"):
            meshed = figures("mesh", *words, *flags, "-o", "a.ply")
            for key in "total_porosity", "open_porosity", "closed_porosity":
                assert meshed[key] == measured[key] > 0
        assert meshed["cavities"] == measured["closed_pores"]


def test_nothing_says_mm_where_the_size_is_unknown():
    tifffile.imwrite("a.tif", sponge())
    jobs = (
        "measure a.tif -o report",
        "mesh a.tif --iso 120 -o a.stl --cavities report/cavities.csv",
        "segment a.tif --box 5 25 5 25 5 25 -o mask.nrrd",
        "info a.tif",
    )
    texts = [result.stdout + result.stderr for result in (run(*job.split()) for job in jobs)]
    texts += [
        Page("report/report.html").text,
        *map(Path.read_text, Path("report").glob("*.[cj]s*")),
    ]
    assert len(texts) == 9 and not [text for text in texts if re.search(r"(\b|_)(mm|mL)", text)]


def test_names_stay_text():
    names = ["<script>alert(1)</script>", '=SUM(A1), "b"', "Fémur $name"]
    segments = [
        f"Segment{number}_{key}:={value}"
        for number, name in enumerate(names)
        for key, value in (("Name", name), ("LabelValue", number + 1))
    ]
    labels = np.pad(np.indices((6, 6, 9))[2] // 3 + 1, 2).astype("u1")
    scan = write_nrrd("<img src=x> $(a) & 'b'.seg.nrrd", labels, *IN_MM, *segments)
    found = figures("measure", scan, "-o", "report")
    assert shlex.split(found["command"])[2] == scan
    page = Page("report/report.html")
    assert all(text in page.text for text in (scan, *names))
    assert not any(tag == "script" or attrs.get("src") == "x" for tag, attrs in page.tags)
    rows = rows_of("report/labels.csv")
    assert [row["name"] for row in rows] == [names[0], "'" + names[1], names[2]]
    assert [row["volume_mm3"] for row in rows] == ["54"] * 3


@pytest.mark.parametrize("values", [np.ones((4, 5, 6)), np.zeros((4, 5, 6)), sponge()[:1]])
def test_a_page_for_no_pores_no_solid_and_one_slice(values):
    result = run("measure", write_nrrd("a.nrrd", values.astype("u1")), "-o", "report")
    assert result.returncode == 0 and "Warning:" not in result.stderr, result.stderr
    assert not re.search(r"\b(nan|inf)\b", Page("report/report.html").text)


def test_the_volumes_lie_on_the_scan():
    solid, inside = sponge() > 100, np.pad(np.ones((20, 30, 40), "u1"), 5)
    words = ["--mask", write_nrrd("mask.nrrd", inside, *IN_MM), "--numbers", "numbers.nii"]
    words += ["--thickness-map", "solid.nrrd", "--separation-map", "pores.mha"]
    figures("measure", write_nrrd("a.nrrd", sponge(), *IN_MM), *words)
    place = {"affine": voxelcut.read("a.nrrd").affine, "specimen": inside}
    expected = {
        "numbers.nii": voxelcut.measure(solid, numbers=True, **place)["numbers"],
        "solid.nrrd": voxelcut.thickness(solid, **place),
        "pores.mha": voxelcut.thickness(solid, phase="pores", **place),
    }
    for name, values in expected.items():
        written = voxelcut.read(name)
        assert values.any() and np.array_equal(written.array, values)
        assert np.allclose(written.affine, place["affine"])


def test_the_table_streams_under_a_limit():
    write_phantom_slices("slices", (400, 400, 300))
    words = ("measure", "slices", "--backend", "cpu", "--no-thickness", "-o")
    peak = peak_mebibytes(*words[:-1], "--memory-limit", "48")
    assert peak <= peak_mebibytes("--version") + 48
    whole, streamed = figures(*words, "whole"), figures(*words, "slabs", "--memory-limit", "48")
    assert whole | {"command": ""} == streamed | {"command": ""}
    assert Path("whole/pores.csv").read_bytes() == Path("slabs/pores.csv").read_bytes()
    without = figures("measure", "slices", "--memory-limit", "48")
    assert "tb_th" not in without and "--memory-limit" in without["notes"][-1]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-o report.html", "folder"),
        ("--numbers a.nrrd", "scan"),
        ("--numbers a.stl", "volume"),
        ("--cylinder 900 900 5 -o report", "holds no voxel"),
        ("--box 5 2 0 9 0 9", "first and then its last"),
        ("--mask missing.nrrd", "missing.nrrd"),
    ],
)
def test_refusals_leave_nothing_behind(flags, cause):
    assert cause in refusal("measure", write_nrrd("a.nrrd", sponge()), *flags.split())
