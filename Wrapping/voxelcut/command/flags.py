"""The subcommands, their flags and their help."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from voxelcut import __version__
from voxelcut.command.scan_flags import add_sample_flags, add_scan, add_setting, count

_ENDS = ("I0", "I1", "J0", "J1", "K0", "K1")
_EXAMPLES = {
    "mesh": (
        "mesh slices/ --median 3 --iso 25000 -o core.stl",
        "mesh slices/ --iso 25000 --improve --keep-largest 1 --json -o core.smesh",
        "mesh organs.seg.nrrd --tolerance 0.5 -o organs.3mf",
        "mesh organs.seg.nrrd --labels all -o organs.ply",
        "mesh organs.seg.nrrd --labels 1,3+4 -o {name}.stl",
    ),
    "segment": (
        "segment abdomen.nii.gz --box 14 50 24 66 5 42 -o mask.nrrd",
        "segment abdomen.nii.gz --box 14 50 24 66 5 42 --background 61 93 58 4 -o organ.stl",
        "segment abdomen.nii.gz --box 14 50 24 66 5 42 --into found.seg.nrrd --name Kidney",
    ),
    "measure": (
        "measure slices/ -o report/",
        "measure slices/ --spacing 0.1 0.1 0.1 --iso 25000 --cylinder 30 30 25 --json",
        "measure slices/ --min-voxels 8 --numbers pores.nrrd --thickness-map thickness.nrrd",
        "measure organs.seg.nrrd --no-thickness -o organs/",
    ),
    "info": ("info abdomen.nii.gz", "info --json"),
    "demo": ("demo",),
    "install-plugin": ("install-plugin ~/ParaView/bin/pvpython",),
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
        namespace.Seeds = [*namespace.Seeds, [*values, self.const]]


def device_list(text: str) -> list[int]:
    return [count(item) for item in text.split(",")]


def isovalue(text: str) -> float:
    if re.fullmatch(r"[+-]?\d{1,308}\.?0*", text) and int(float(text)) != int(text.split(".")[0]):
        raise argparse.ArgumentTypeError(
            f"{text} has more digits than double precision holds. Renumber the scan's values."
        )
    return float(text)


def label_groups(text: str) -> list[list[int]]:
    if text.strip().lower() == "all":
        return []
    if not re.fullmatch(r"-?\d{1,16}([,+]-?\d{1,16})*", "".join(re.split(r"\s*([,+])\s*", text))):
        raise argparse.ArgumentTypeError(f"{text!r} lists no labels. Give all, or such as 1,5,7+8.")
    return [[int(label) for label in group.split("+")] for group in text.split(",")]


def _add_execution(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("where to run")
    add_setting(group, "Backend")
    add_setting(group, "Devices", type=device_list, default=[], metavar="N,N")
    add_setting(group, "MemoryLimit", metavar="MIB")
    add_setting(group, "NumberOfThreads")


def _add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="Print the report as JSON.")


def _describe_mesh(mesh: argparse.ArgumentParser) -> None:
    add_setting(mesh, "Isosurfaces", type=isovalue, metavar="V")
    mesh.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="OUT",
        help="A .stl, .ply, .vtp, .obj, .glb or .3mf file, TetGen's .smesh or Gmsh's .msh. "
        "With {label} or {name} in it, one for each label.",
    )
    mesh.add_argument("--open", action="store_true", help="Leave the surface open at the border.")
    add_setting(mesh, "KernelSize", choices=(3, 5, 7), default=0, metavar=None)
    add_setting(mesh, "PerSlice")
    add_setting(mesh, "ImproveTriangles")
    add_setting(mesh, "Recenter")
    labels = mesh.add_argument_group("label maps and masks, which need no --iso")
    add_setting(
        labels,
        "Labels",
        type=label_groups,
        metavar="all|1,5,7+8",
        help="The labels to mesh. Those joined by + are meshed as the first of them.",
    )
    add_setting(labels, "Smoothing", metavar="S")
    add_setting(labels, "ColorTable", type=Path, metavar="TABLE")
    light = mesh.add_argument_group("simplifying, which stops at the first limit that it reaches")
    add_setting(light, "Triangles", help="Simplify until at most so many triangles are left.")
    add_setting(light, "Tolerance", metavar="MM")
    add_setting(light, "LongestEdge", metavar="MM")
    parts = mesh.add_argument_group("parts and cavities")
    add_setting(parts, "KeepLargest")
    add_setting(
        parts,
        "MinimumVolume",
        metavar="MM3",
        help="Drop the parts of less than this volume. In a label map, give them and such holes "
        "to the label around them.",
    )
    add_setting(parts, "FillCavities")
    parts.add_argument(
        "--cavities", type=Path, metavar="CSV", help="Write each cavity's volume and centre."
    )
    _add_json(mesh)
    add_sample_flags(add_scan(mesh))
    _add_execution(mesh)


def _describe_segment(segment: argparse.ArgumentParser) -> None:
    add_setting(segment, "BoxExtent", type=int, default=None, metavar=_ENDS)
    for name, label in (("object", 1.0), ("background", 0.0)):
        segment.add_argument(
            f"--{name}",
            action=_AddSeed,
            const=label,
            dest="Seeds",
            default=[],
            type=float,
            nargs=4,
            metavar=("X", "Y", "Z", "RADIUS"),
            help=f"A seed of {name}, in world coordinates; a later one wins.",
        )
    segment.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="OUT",
        help="A mask (.nrrd, .nii, .nii.gz, .tif, .vti) or a mesh (.stl, .3mf and so on).",
    )
    several = segment.add_argument_group("one of several objects")
    text = "The label map to add the object to. Without -o it is changed, or made if it is missing."
    several.add_argument("--into", type=Path, metavar="LABELS", help=text)
    text = "The object's label. The default is the next one. An object that has it is replaced."
    several.add_argument("--label", type=int, metavar="N", help=text)
    several.add_argument("--name", help="The object's name, which a .seg.nrrd file keeps.")
    add_setting(segment, "Model")
    add_setting(segment, "Smoothing", metavar="S")
    add_setting(segment, "ImproveTriangles")
    add_setting(segment, "Recenter")
    _add_json(segment)
    add_sample_flags(add_scan(segment))
    _add_execution(segment)


def _describe_measure(measure: argparse.ArgumentParser) -> None:
    def add_file(group: Any, *flags: str, text: str, kind: str = "FILE") -> None:
        group.add_argument(*flags, type=Path, metavar=kind, help=text)

    text = "The folder for the page, the figures as JSON and the tables as CSV."
    add_file(measure, "-o", "--output", text=text, kind="FOLDER")
    _add_json(measure)
    add_setting(measure, "Threshold", type=isovalue, metavar="V")
    add_setting(measure, "Invert")
    add_setting(measure, "KernelSize", choices=(3, 5, 7), default=0, metavar=None)
    add_setting(measure, "PerSlice")
    measure.add_argument(
        "--no-thickness",
        action="store_true",
        help="Leave out Tb.Th and Tb.Sp, which take the longest.",
    )
    specimen = measure.add_argument_group("the specimen")
    add_setting(specimen, "Specimen")
    add_setting(specimen, "EnvelopeRadius", metavar="LENGTH")
    add_setting(specimen, "SpecimenBox", default=None, metavar=_ENDS)
    add_setting(specimen, "Cylinder", metavar=("I", "J", "RADIUS"))
    add_setting(specimen, "CylinderAxis")
    add_file(specimen, "--mask", text="Confine the specimen to where this volume is not 0.")
    table = measure.add_argument_group("the table")
    add_setting(table, "TableOf")
    add_setting(table, "MinimumVoxels")
    add_file(table, "--grey", text="The scan that gives the mean greys, for a mask or a label map.")
    maps = measure.add_argument_group("volumes to write, such as .nrrd or .tif")
    add_file(maps, "--numbers", text="Each voxel's number in the table.")
    add_file(maps, "--thickness-map", text="The thickness at each voxel of the solid.")
    add_file(maps, "--separation-map", text="The same for the pores.")
    add_sample_flags(add_scan(measure))
    _add_execution(measure)


def _with_examples(*examples: str) -> dict[str, Any]:
    return {
        "epilog": "\n  voxelcut ".join(("examples:", *examples)),
        "formatter_class": argparse.RawDescriptionHelpFormatter,
    }


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="voxelcut",
        description="From a CT or MRI volume to a segmented object, a mesh and its measures.",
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

    _describe_mesh(
        add("mesh", "write the surface of a scan at an isovalue, or those of a label map")
    )
    _describe_segment(add("segment", "cut one object out of a scan"))
    _describe_measure(add("measure", "report the porosity, the pores and the thickness of a scan"))

    info = add("info", "show the build and the GPUs, or describe a scan")
    add_scan(info, optional=True)
    _add_json(info)
    add_setting(info, "NumberOfThreads")

    demo = add("demo", "save a mesh and a picture of a synthetic scan")
    demo.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("voxelcut-demo"),
        metavar="FOLDER",
        help="Where the files go (default: %(default)s).",
    )
    _add_execution(demo)

    plugin = add("install-plugin", "install the Python plugin for a ParaView")
    plugin.add_argument(
        "paraview",
        nargs="?",
        default="pvpython",
        metavar="PARAVIEW",
        help="Its folder, or its pvpython (default: the one on the PATH).",
    )
    plugin.add_argument(
        "--folder", type=Path, help="Where the plugin goes (default: where that ParaView looks)."
    )
    return parser


def parse(words: Sequence[str]) -> argparse.Namespace:
    """`command` names the subcommand. Exits on a misuse, or after printing help."""
    parser = _parser()
    arguments = parser.parse_args(words)
    if arguments.command == "segment" and not (arguments.output or arguments.into):
        parser.error("segment needs -o OUT, or --into LABELS")
    vars(arguments).setdefault("given", set())
    arguments.words = words
    return arguments
