"""The voxelcut command line."""

import argparse
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from voxelcut import __version__
from voxelcut._demo import run_demo
from voxelcut._info import print_scan, print_system
from voxelcut._mesh import BACKENDS, MeshOptions, check_options, mesh_scan
from voxelcut._mesh_files import check_mesh_path
from voxelcut._pipeline import STOP_SIGNALS, CommandError
from voxelcut._scan import check_not_input, open_reader, read_scan, stream_scan
from voxelcut._scan_flags import add_sample_flags, add_scan, count, source_of
from voxelcut._segment import MODELS, Seed, SegmentOptions, check_output, segment_scan

_EXAMPLES = {
    "mesh": (
        "mesh slices/ --median 3 --iso 25000 -o core.stl",
        "mesh slices/ --iso 25000 --improve --keep-largest 1 --json -o core.smesh",
    ),
    "segment": (
        "segment abdomen.nii.gz --box 14 50 24 66 5 42 -o mask.nrrd",
        "segment abdomen.nii.gz --box 14 50 24 66 5 42 --background 61 93 58 4 -o organ.stl",
    ),
    "info": ("info abdomen.nii.gz", "info --json"),
    "demo": ("demo",),
}


def _mesh(arguments: argparse.Namespace) -> None:
    check_mesh_path(arguments.output)
    options = MeshOptions(
        isovalue=arguments.iso,
        closed=not arguments.open,
        recenter=arguments.recenter,
        backend=arguments.backend,
        devices=arguments.devices,
        median=arguments.median,
        per_slice=arguments.per_slice,
        memory_limit=arguments.memory_limit,
        improve=arguments.improve,
        keep_largest=arguments.keep_largest,
        minimum_volume=arguments.min_volume,
        fill_cavities=arguments.fill_cavities,
        cavities=arguments.cavities,
        as_json=arguments.json,
    )
    check_options(options, arguments.scan, arguments.output)
    source = source_of(arguments)
    reader = open_reader(source)
    for output in filter(None, (arguments.output, arguments.cavities)):
        check_not_input(output, reader)
    mesh_scan(stream_scan(source, reader), options, arguments.output)


def _segment(arguments: argparse.Namespace) -> None:
    source = source_of(arguments)
    reader = open_reader(source)
    check_output(arguments.output, reader)
    options = SegmentOptions(
        box=arguments.box,
        seeds=arguments.seeds,
        model=arguments.model,
        as_colour=arguments.component is None,
        recenter=arguments.recenter,
        improve=arguments.improve,
        backend=arguments.backend,
        as_json=arguments.json,
    )
    segment_scan(read_scan(source, reader, colour=True), options, arguments.output)


class _AddSeed(argparse.Action):
    """Keeps object and background seeds in one list, in the order they were given."""

    def __call__(
        self, parser: object, namespace: argparse.Namespace, values: Any, option: str | None = None
    ) -> None:
        namespace.seeds = [*namespace.seeds, Seed(self.const, values[:3], values[3])]


def _info(arguments: argparse.Namespace) -> None:
    if arguments.scan:
        print_scan(source_of(arguments), arguments.json)
    else:
        print_system(arguments.json)


def _add_backend(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--backend",
        type=str.lower,
        choices=BACKENDS,
        default="automatic",
        help="where to run; automatic uses a GPU where that is quicker",
    )


def _add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the report as JSON")


def _add_surface_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--improve", action="store_true", help="rid the mesh of slivers, for a solver"
    )
    parser.add_argument(
        "--recenter", action="store_true", help="move the scan's centre to 0, and print the shift"
    )


def device_list(text: str) -> list[int]:
    return [count(item) for item in text.split(",")]


def _describe_mesh(mesh: argparse.ArgumentParser) -> None:
    mesh.add_argument(
        "--iso", type=float, required=True, metavar="V", help="samples of at least V are inside"
    )
    mesh.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="OUT",
        help="a .stl, .ply, .vtp or .smesh file",
    )
    mesh.add_argument("--open", action="store_true", help="leave the surface open at the border")
    mesh.add_argument(
        "--median",
        type=int,
        choices=(3, 5, 7),
        default=0,
        help="first filter with a median this wide",
    )
    mesh.add_argument("--per-slice", action="store_true", help="take the median within each slice")
    mesh.add_argument(
        "--memory-limit", type=count, default=0, metavar="MIB", help="the most memory to work in"
    )
    mesh.add_argument(
        "--devices",
        type=device_list,
        default=[],
        metavar="N,N",
        help="the GPUs to use (default: 0)",
    )
    _add_surface_flags(mesh)
    parts = mesh.add_argument_group("parts and cavities")
    parts.add_argument(
        "--keep-largest", type=count, default=0, metavar="N", help="keep only the N largest parts"
    )
    parts.add_argument(
        "--min-volume", type=float, default=0, metavar="MM3", help="drop the parts of less volume"
    )
    parts.add_argument("--fill-cavities", action="store_true", help="make the parts solid")
    parts.add_argument(
        "--cavities", type=Path, metavar="CSV", help="write each cavity's volume and centre"
    )
    _add_json(mesh)
    add_sample_flags(add_scan(mesh))
    _add_backend(mesh)
    mesh.set_defaults(run=_mesh)


def _describe_segment(segment: argparse.ArgumentParser) -> None:
    segment.add_argument(
        "--box",
        type=int,
        nargs=6,
        metavar=("I0", "I1", "J0", "J1", "K0", "K1"),
        help="inclusive voxel indices, a little wider than the object",
    )
    for name, is_object in (("object", True), ("background", False)):
        segment.add_argument(
            f"--{name}",
            action=_AddSeed,
            const=is_object,
            dest="seeds",
            default=[],
            type=float,
            nargs=4,
            metavar=("X", "Y", "Z", "RADIUS"),
            help=f"a seed of {name}, in world coordinates; a later one wins",
        )
    segment.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="OUT",
        help="a mask (.nrrd, .nii, .nii.gz, .tif, .vti) or a mesh (.stl, .ply, .vtp)",
    )
    segment.add_argument(
        "--model",
        type=str.lower,
        choices=MODELS,
        default="guided",
        help="guided takes the box to be roughly tight; classic is the textbook model",
    )
    _add_surface_flags(segment)
    _add_json(segment)
    add_sample_flags(add_scan(segment))
    _add_backend(segment)
    segment.set_defaults(run=_segment)


def _with_examples(*examples: str) -> dict[str, Any]:
    return {
        "epilog": "\n  voxelcut ".join(("examples:", *examples)),
        "formatter_class": argparse.RawDescriptionHelpFormatter,
    }


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="voxelcut",
        description="From a CT or MRI volume to a segmented object and a mesh.",
        allow_abbrev=False,
        **_with_examples(*(examples[0] for examples in _EXAMPLES.values())),
    )
    parser.add_argument("--version", action="version", version=f"voxelcut {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            allow_abbrev=name == "info",
            **_with_examples(*_EXAMPLES[name]),
        )

    _describe_mesh(add("mesh", "write the surface of a scan at an isovalue"))
    _describe_segment(add("segment", "cut one object out of a scan"))

    info = add("info", "show the build and the GPUs, or describe a scan")
    add_scan(info, optional=True)
    _add_json(info)
    info.set_defaults(run=_info)

    demo = add("demo", "save a mesh and a picture of a synthetic scan")
    demo.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("voxelcut-demo"),
        metavar="FOLDER",
        help="where the files go (default: %(default)s)",
    )
    _add_backend(demo)
    demo.set_defaults(run=lambda arguments: run_demo(arguments.output, arguments.backend))
    return parser


def _attach_isovalue(words: Sequence[str]) -> list[str]:
    """argparse would take the value of `--iso -1e3` for an option."""
    attached = list(words)
    if "--iso" in attached[:-1]:
        at = attached.index("--iso")
        attached[at : at + 2] = [f"--iso={attached[at + 1]}"]
    return attached


def main(words: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    arguments = _parser().parse_args(_attach_isovalue(sys.argv[1:] if words is None else words))
    # As an exception, so that a partial file is removed on the way out.
    for stop in STOP_SIGNALS:
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, signal.default_int_handler)
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        arguments.run(arguments)
    except BrokenPipeError:
        return 1
    except (CommandError, OSError) as error:
        print(f"voxelcut: {error}", file=sys.stderr)
        return 1
    except MemoryError:
        print("voxelcut: Main memory ran out. Use a smaller volume.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("voxelcut: Interrupted.", file=sys.stderr)
        return 130
    return 0
