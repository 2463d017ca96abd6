"""The subcommands, their flags and their help."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from voxelcut import __version__
from voxelcut._execution import BACKENDS
from voxelcut._scan_flags import add_sample_flags, add_scan, count
from voxelcut._segment import MODELS, Seed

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


class _Once(argparse.Action):
    """Stores a value. A second one would silently take its place."""

    def __call__(
        self, parser: object, namespace: argparse.Namespace, values: Any, option: str | None = None
    ) -> None:
        given = vars(namespace).setdefault("given", set())
        if self.dest in given:
            raise argparse.ArgumentError(self, "is given twice. Give it once.")
        given.add(self.dest)
        setattr(namespace, self.dest, values)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.register("action", None, _Once)
        # argparse would take a number such as -1e3 for a flag.
        self._negative_number_matcher = re.compile(r"-(\.?\d|inf|nan)", re.IGNORECASE)


class _AddSeed(argparse.Action):
    """Keeps object and background seeds in one list, in the order they were given."""

    def __call__(
        self, parser: object, namespace: argparse.Namespace, values: Any, option: str | None = None
    ) -> None:
        namespace.seeds = [*namespace.seeds, Seed(self.const, values[:3], values[3])]


def device_list(text: str) -> list[int]:
    return [count(item) for item in text.split(",")]


def isovalue(text: str) -> float:
    if re.fullmatch(r"[+-]?\d{1,308}\.?0*", text) and int(float(text)) != int(text.split(".")[0]):
        raise argparse.ArgumentTypeError(
            f"{text} has more digits than double precision holds. Renumber the scan's values."
        )
    return float(text)


def _add_threads(parser: Any) -> None:
    parser.add_argument(
        "--threads", type=count, default=0, metavar="N", help="the most CPU threads (default: all)"
    )


def _add_execution(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("where to run")
    group.add_argument(
        "--backend",
        type=str.lower,
        choices=BACKENDS,
        default="automatic",
        help="automatic uses a GPU where that is quicker",
    )
    group.add_argument(
        "--devices",
        type=device_list,
        default=[],
        metavar="N,N",
        help="the GPUs to use (default: 0)",
    )
    group.add_argument(
        "--memory-limit", type=count, default=0, metavar="MIB", help="the most memory to work in"
    )
    _add_threads(group)


def _add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the report as JSON")


def _add_surface_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--improve", action="store_true", help="rid the mesh of slivers, for a solver"
    )
    parser.add_argument(
        "--recenter", action="store_true", help="move the scan's centre to 0, and print the shift"
    )


def _describe_mesh(mesh: argparse.ArgumentParser) -> None:
    mesh.add_argument(
        "--iso", type=isovalue, required=True, metavar="V", help="samples of at least V are inside"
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
    _add_execution(mesh)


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
    _add_execution(segment)


def _with_examples(*examples: str) -> dict[str, Any]:
    return {
        "epilog": "\n  voxelcut ".join(("examples:", *examples)),
        "formatter_class": argparse.RawDescriptionHelpFormatter,
    }


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="voxelcut",
        description="From a CT or MRI volume to a segmented object and a mesh.",
        allow_abbrev=False,
        **_with_examples(*(examples[0] for examples in _EXAMPLES.values())),
    )
    parser.add_argument("--version", action="version", version=f"voxelcut {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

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
    _add_threads(info)

    demo = add("demo", "save a mesh and a picture of a synthetic scan")
    demo.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("voxelcut-demo"),
        metavar="FOLDER",
        help="where the files go (default: %(default)s)",
    )
    _add_execution(demo)
    return parser


def parse(words: Sequence[str]) -> argparse.Namespace:
    """`command` names the subcommand. Exits on a misuse, or after printing help."""
    return _parser().parse_args(words)
