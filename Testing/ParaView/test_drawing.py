"""The representation of our surfaces. Most tests are the pvpython scenarios in drawing/."""

import gzip
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import MPIRUN, SAMPLES, XVFB, needs_mpi, pvserver, read_picture, run_script

from voxelcut import vtkVoxelCutRuntime

HERE = Path(__file__).parent
ON_SCREEN = (*XVFB, "pvpython", "--dr")
SHOW = """
view = CreateRenderView(ViewSize=[300, 240], OrientationAxesVisibility=0)
phantom = ConcretePhantom(Dimensions=[48, 44, 40])
surface = GPUMarchingCubes(Input=phantom, Isosurfaces=[25000])
display = Show(surface, view)
view.CameraPosition, view.CameraFocalPoint = [90, 60, 110], [24, 22, 20]
Render(view)
def shoot(name, isovalue):
    surface.Isosurfaces = [isovalue]
    SaveScreenshot(name, view, ImageResolution=[300, 240])
    display.UpdatePropertyInformation()
    return display.GetPropertyValue('DrawnFrom')
"""
ASK_THE_SERVER = """
shoot('again.png', 26000)
asking = ProgrammableSource(Script=f'''
import paraview.modules.vtkRemotingServerManager, paraview.modules.vtkRemotingViews
from paraview.modules.vtkRemotingCore import vtkProcessModule
from vtkmodules.vtkCommonCore import vtkStringArray
core = vtkProcessModule.GetProcessModule().GetActiveSession().GetSessionCore()
shown = core.GetSIObject({display.GetGlobalID()}).GetVTKObject().GetActiveRepresentation()
names = vtkStringArray()
names.InsertNextValue(shown.GetActor().GetMapper().GetClassName())
self.GetOutput().GetFieldData().AddArray(names)
''')
mapper = servermanager.Fetch(asking, 0).GetFieldData().GetAbstractArray(0).GetValue(0)
"""


@pytest.fixture(params=["CPU", "CUDA"])
def backend(request):
    if request.param == "CUDA" and (problem := vtkVoxelCutRuntime.GetCUDAProblem()):
        assert os.environ.get("VOXELCUT_REQUIRE_CUDA") != "1", problem
        pytest.skip(problem)
    return request.param


def play(name, *words, launcher=ON_SCREEN, errors=0, warnings=0, **environment):
    result = subprocess.run(
        [*launcher, HERE / "drawing" / f"{name}.py", *words],
        capture_output=True,
        text=True,
        timeout=500,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"} | environment,
    )
    assert result.returncode == 0 and result.stderr.count("ERR|") == errors, result.stderr[-4000:]
    assert result.stderr.count("WARN|") == warnings, result.stderr[-4000:]
    return result


def are_alike(one, other):
    return (np.abs(read_picture(one) - read_picture(other)).max(axis=1) > 8).mean() < 0.005


def test_pictures_agree_with_paraviews_own(backend):
    assert "No sample is inside" in play("pictures", backend, warnings=1).stderr


def test_all_else_is_handed_over(backend):
    play("handing_over", backend)


def test_a_thousand_moves_leave_memory_flat(backend):
    play("endurance", backend, "40")


@pytest.mark.parametrize("deleted", ["nothing", "filter", "view", "everything"])
def test_deleting_and_quitting_are_clean_in_any_order(backend, deleted):
    play("leaving", backend, deleted)


def test_a_surface_that_does_not_fit_gives_a_message():
    result = play("too_large", "CPU", errors=1, LIBGL_ALWAYS_SOFTWARE="1")
    assert "triangles cannot be drawn. The graphics card has no room" in result.stderr


def test_each_of_paraviews_filters_reads_our_surface_as_a_plain_one():
    play("every_filter", "CPU", launcher=("pvpython", "--dr"))


def test_a_state_saved_by_version_0_2_shows_what_it_showed():
    Path("old.pvsm").write_bytes(gzip.decompress((HERE / "states/shown-0.2.pvsm.gz").read_bytes()))
    shoot = "SaveScreenshot('now.png', GetRenderViews()[0], ImageResolution=[300, 240])"
    run_script("LoadState('old.pvsm')", shoot, launcher=ON_SCREEN)
    assert are_alike("now.png", HERE / "states/shown-0.2.png")


def test_a_new_state_keeps_our_representation():
    run_script(
        SHOW,
        """
        AssignViewToLayout(view)
        display.Opacity = 0.5
        own = shoot('before.png', 26000)
        SaveState('new.pvsm')
        ResetSession()
        LoadState('new.pvsm')
        view, surface = GetRenderViews()[0], FindSource('GPUMarchingCubes1')
        display = GetDisplayProperties(surface, view)
        assert shoot('after.png', 26000) == own != 'ParaView'
        """,
        launcher=ON_SCREEN,
    )
    assert are_alike("before.png", "after.png")


@pytest.mark.parametrize("ranks", [1, pytest.param(2, marks=needs_mpi)])
def test_a_server_or_its_client_draws_the_same(ranks):
    run_script(SHOW, "shoot('here.png', 27000)", launcher=ON_SCREEN)
    with pvserver(ranks) as port:
        result = run_script(
            f"assert Connect('localhost', {port})",
            SHOW,
            """
            for name, threshold, isovalue in ('client', 1000, 27000.001), ('server', 0, 27000):
                view.RemoteRenderThreshold, view.LODThreshold = threshold, 0
                shoot(name + '.png', isovalue)
                view.SMProxy.InteractiveRender()
                Render(view)
                SelectSurfaceCells(Rectangle=[120, 100, 180, 140], View=view)
                chosen = servermanager._getPyProxy(surface.SMProxy.GetSelectionInput(0))
                part = ExtractSelection(Input=surface, Selection=chosen)
                part.UpdatePipeline()
                assert part.GetDataInformation().GetNumberOfCells() > 20
                ClearSelection(surface)
            """,
            ASK_THE_SERVER,
            f"assert (mapper == 'vtkVoxelCutSurfaceMapper') == {ranks == 1}, mapper",
            launcher=ON_SCREEN,
        )
    assert "ERR|" not in result.stderr
    assert are_alike("client.png", "here.png") and are_alike("server.png", "here.png")


@needs_mpi
def test_translucent_pieces_are_drawn_as_the_whole():
    for name, launcher in ("whole", ON_SCREEN), ("pieces", (*XVFB, *MPIRUN, "2", "pvbatch")):
        run_script(SHOW, f"display.Opacity = 0.5\nshoot('{name}.png', 27000)", launcher=launcher)
    assert np.abs(read_picture("whole.png") - read_picture("pieces.png")).mean() < 3


def test_the_benchmark_times_both_filters():
    words = ["--size", "200", "150", "--moves", "2", "--contour-moves", "1", "--json", "a.json"]
    command = [*ON_SCREEN, "-m", "voxelcut.frame_benchmark", *words]
    scan = [SAMPLES / "abdomen.nii.gz", "--iso", "190.5"]
    printed = subprocess.check_output([*command, *scan], text=True)
    ours, contour = json.loads(Path("a.json").read_text())["surfaces"].values()
    assert ours["triangles"] == contour["triangles"] > 1000 and ours["DrawnFrom"] != "ParaView"
    assert f"{ours['triangles']:,} triangles" in printed and "unchanged frame" in printed
    refused = subprocess.run([*command, scan[0], "--iso", "1e9"], capture_output=True, text=True)
    assert refused.returncode == 1 and "no surface at 1e+09" in refused.stderr
