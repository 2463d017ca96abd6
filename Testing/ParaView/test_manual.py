"""Runs the examples in the README, the manual and the command's help."""

import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from support import SAMPLES, XVFB, read_picture, run, write_phantom_slices

ROOT = SAMPLES.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
# test_install.py runs the C++ and CMake.
EXAMPLES = [
    pytest.param(language, code, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, (language, code) in enumerate(
        re.findall(r"^```(.*?)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    )
    if language not in ("sh setup", "cpp", "cmake")
]
ANY_MACHINE = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
}


@pytest.fixture(autouse=True)
def samples(in_a_folder_of_its_own):
    shutil.copy(SAMPLES / "abdomen.nii.gz", ".")
    shutil.copy(SAMPLES / "organs.seg.nrrd", ".")
    write_phantom_slices("slices", (60, 60, 40))
    Path("script.py").write_text(
        "from paraview.simple import *\n"
        "GPUMarchingCubes(ScanReader(FileName='slices')).UpdatePipeline()"
    )


@pytest.mark.parametrize(("language", "code"), EXAMPLES)
def test_an_example_runs_and_prints_what_it_says(language, code, request):
    if "engine.nrrd" in code:
        data = request.getfixturevalue("real_data").resolve()
        Path("engine.nrrd").symlink_to(data / "volumes" / "engine.nrrd")
    if "pyvista" in code and not find_spec("pyvista"):
        pytest.skip("PyVista is not installed.")
    if "paraview" in code or "pvbatch" in code:
        pytest.importorskip("paraview")
    python = (*XVFB, "pvpython") if "paraview" in code else (sys.executable,)
    Path("example").write_text(code)
    words = {"sh": ("bash", "-e"), "python": python}[language]
    result = subprocess.run(
        [*words, "example"], capture_output=True, text=True, env=os.environ | ANY_MACHINE
    )
    assert result.returncode == 0 and "ERR|" not in result.stderr, result.stderr
    for printed in re.findall(r"^print\(.*  # (.*)", code, re.MULTILINE):
        assert printed in result.stdout.splitlines()
    for written in re.findall(r'(?:-o |SaveData\(")([\w.]+)', code):
        blocks = Path(written).with_suffix("").glob("*.vtp")  # A .vtm file only lists them.
        assert sum(file.stat().st_size for file in (Path(written), *blocks)) > 500
    for picture in re.findall(r'SaveScreenshot\("(.*?)"', code):
        pixels = read_picture(picture)
        assert 0.1 < (pixels != pixels[0]).any(axis=1).mean() < 0.9


@pytest.mark.parametrize("command", ["mesh", "measure", "segment", "info"])
def test_the_examples_in_the_help_run(command):
    examples = re.findall(r"^  voxelcut (.*)", run(command, "--help").stdout, re.MULTILINE)
    assert examples
    for example in examples:
        assert run(*example.split()).returncode == 0, example


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]
