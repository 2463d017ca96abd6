"""Times the way from a new isovalue to the finished frame, beside ParaView's Contour.

Run it in ParaView's Python, under xvfb-run if there is no display:

  pvpython -m voxelcut.frame_benchmark engine.nrrd --iso 155
  pvpython -m voxelcut.frame_benchmark --phantom 320 320 200
"""

import argparse
import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from paraview import simple

_STEPS = ("set", "update", "information", "view update", "frame")


def _milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


def _draw(view: Any) -> None:
    simple.Render(view)
    view.GetRenderWindow().WaitForCompletion()


def _move(surface: Any, view: Any, isovalue: float) -> dict[str, float]:
    """One move of the slider, in ms. ParaView's window does the same steps."""
    actions = (
        lambda: setattr(surface, "Isosurfaces", [isovalue]),
        surface.UpdatePipeline,
        surface.GetDataInformation,
        view.Update,
        lambda: _draw(view),
    )
    times = dict(zip(_STEPS, map(_milliseconds, actions), strict=True))
    times["in all"] = sum(times.values())
    times["unchanged frame"] = _milliseconds(lambda: _draw(view))
    if surface.GetProperty("ExecutionSummary"):
        stages = surface.GetClientSideObject()
        names = map(stages.GetStageName, range(stages.GetNumberOfStages()))
        times["filter alone"] = 1000 * sum(map(stages.GetStageSeconds, names))
    return times


def _slide(surface: Any, view: Any, isovalues: list[float]) -> dict[str, Any]:
    """The medians over all isovalues but the first, which sets the view up."""
    surface.Isosurfaces = isovalues[:1]
    display = simple.Show(surface, view)
    simple.ResetCamera(view)
    _draw(view)
    triangles = surface.GetDataInformation().GetNumberOfCells()
    if triangles == 0:
        sys.exit(f"There is no surface at {isovalues[0]:g}. Give another --iso.")
    moves = [_move(surface, view, isovalue) for isovalue in isovalues[1:]]
    result = {
        "triangles": triangles,
        "ms": {step: statistics.median(move[step] for move in moves) for step in moves[0]},
    }
    for proxy, name in (surface, "LastBackend"), (display, "DrawnFrom"):
        if proxy.GetProperty(name):
            proxy.UpdatePropertyInformation()
            result[name] = proxy.GetPropertyValue(name)
    simple.Delete(surface)
    return result


def _open(arguments: argparse.Namespace) -> Any:
    if arguments.scan:
        return simple.ScanReader(FileName=arguments.scan)
    return simple.ConcretePhantom(Dimensions=arguments.phantom)


def _measure(arguments: argparse.Namespace) -> dict[str, Any]:
    view = simple.CreateRenderView(ViewSize=arguments.size)
    _draw(view)
    capabilities = view.GetRenderWindow().ReportCapabilities().splitlines()
    volume = _open(arguments)
    volume.UpdatePipeline()
    information = _milliseconds(volume.GetDataInformation)
    if volume.GetDataInformation().GetNumberOfPoints() == 0:
        sys.exit("The scan could not be read.")
    low, high = volume.PointData[0].GetRange()
    ours = simple.GPUMarchingCubes(Input=volume, Backend=arguments.backend)
    first = ours.Isosurfaces[0] if arguments.iso is None else arguments.iso

    def isovalues(moves: int) -> list[float]:
        return [first + 0.02 * (high - low) * move / moves for move in range(moves + 1)]

    surfaces = {"VoxelCut": _slide(ours, view, isovalues(arguments.moves))}
    if arguments.contour_moves:
        contour = simple.Contour(Input=volume)
        surfaces["Contour"] = _slide(contour, view, isovalues(arguments.contour_moves))
    return {
        "paraview": simple.servermanager.vtkSMProxyManager.GetParaViewSourceVersion(),
        "renderer": next(
            (line.split(":")[1].strip() for line in capabilities if "renderer string" in line), "?"
        ),
        "volume information ms": information,
        "surfaces": surfaces,
    }


def _print(results: dict[str, Any]) -> None:
    ours = results["surfaces"]["VoxelCut"]
    print(f"{results['paraview']}, drawing on {results['renderer']}")
    print(f"{ours['triangles']:,} triangles, made on {ours['LastBackend']}", end=", ")
    print(f"drawn from {ours['DrawnFrom']}")
    print(f"The volume's data information takes {results['volume information ms']:.1f} ms.")
    print(f"{'Median, ms':16}", *(f"{name:>10}" for name in results["surfaces"]))
    for step in ours["ms"]:
        times = (surface["ms"].get(step) for surface in results["surfaces"].values())
        print(f"{step:16}", *(f"{ms:10.1f}" for ms in times if ms is not None))


def _at_least(least: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        return int(text)

    return count


def main() -> None:
    parser = argparse.ArgumentParser(
        "pvpython -m voxelcut.frame_benchmark",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("scan", nargs="?", help="a file or a folder of slices (default: the Concrete Phantom)")
    add("--phantom", nargs=3, type=_at_least(2), default=[256, 256, 146], help="its samples")
    add("--iso", type=float, help="the first isovalue (default: from the histogram)")
    add("--backend", choices=("Automatic", "CUDA", "CPU"), default="Automatic")
    add("--size", nargs=2, type=_at_least(1), default=[1280, 800], help="the view's pixels")
    add("--moves", type=_at_least(1), default=20, help="isovalues to time (default: 20)")
    add("--contour-moves", type=_at_least(0), default=3, help="the same for Contour (default: 3)")
    add("--json", type=Path, help="a file to write the figures to")
    arguments = parser.parse_args()
    if not hasattr(simple, "GPUMarchingCubes"):
        sys.exit("ParaView has not loaded VoxelCut. Source its env.sh, and run this in pvpython.")
    results = _measure(arguments)
    _print(results)
    if arguments.json:
        arguments.json.write_text(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()
