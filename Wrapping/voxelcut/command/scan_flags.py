"""Flags from the table of settings, and those that say how to read a scan."""

import argparse
from pathlib import Path
from typing import Any

from voxelcut._settings import TABLE, choices, default


def count(text: str) -> int:
    """A whole number that the kernels' int can hold."""
    if not 0 <= int(text) < 2**31:
        raise ValueError(text)
    return int(text)


def printable(text: str) -> str:
    """A word of the command line may hold bytes that are no text."""
    return text.encode(errors="replace").decode()


def add_setting(parser: Any, setting: str, **own: Any) -> None:
    """Its value is stored under the setting's id. `own` overrides what the table says."""
    entry = TABLE[setting]
    form: dict[str, Any] = {"default": default(setting)} if "default" in entry else {}
    if "choices" in entry:
        form |= {"type": str.lower, "choices": choices(setting)}
    elif isinstance(form.get("default"), bool):
        form["action"] = "store_true"
    else:
        form |= {"type": float if entry.get("real") else count, "metavar": "N"}
    if isinstance(form.get("default"), list):
        form["nargs"] = len(form["default"])
    parser.add_argument(entry["flag"], dest=setting, **{"help": entry["help"], **form, **own})


def add_scan(parser: argparse.ArgumentParser, optional: bool = False) -> Any:
    """Return the group of flags."""
    parser.add_argument(
        "scan",
        type=Path,
        nargs="?" if optional else None,
        metavar="SCAN",
        help="A folder of DICOM or TIFF slices, one of them, "
        "or a TIFF, NIfTI, NRRD, MetaImage or VTI file.",
    )
    group = parser.add_argument_group("reading the scan")
    add_setting(group, "Spacing", metavar=("X", "Y", "Z"))
    add_setting(group, "Series", type=printable)
    add_setting(group, "TimeStep", default=None)
    add_setting(group, "AsSlices")
    group.add_argument(
        "--raw",
        nargs=4,
        metavar=("NX", "NY", "NZ", "TYPE"),
        help=f"Read bare samples. TYPE is one of {', '.join(choices('RawScalarType'))}.",
    )
    add_setting(group, "RawBigEndian")
    add_setting(group, "RawHeaderSize", type=count)
    return group


def add_sample_flags(group: Any) -> None:
    group.add_argument("--array", metavar="NAME", help="The array, if the scan has several.")
    add_setting(group, "ArrayComponent", default=None)


def raw_settings(arguments: argparse.Namespace) -> dict[str, Any]:
    if not getattr(arguments, "raw", None):
        if getattr(arguments, "RawBigEndian", 0) or getattr(arguments, "RawHeaderSize", 0):
            raise ValueError("--big-endian and --header-bytes describe a raw file. Add --raw.")
        return {}
    *sizes, type_name = arguments.raw
    if type_name.lower() not in choices("RawScalarType") or not all(
        size.isdecimal() and 0 < int(size) < 2**31 for size in sizes
    ):
        raise ValueError(
            f"--raw is {' '.join(arguments.raw)}. "
            f"Give three sizes, and one of {', '.join(choices('RawScalarType'))}."
        )
    return {"RawDimensions": [int(size) for size in sizes], "RawScalarType": type_name}
