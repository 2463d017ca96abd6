"""The flags that say how to read a scan, which several commands share."""

import argparse
from pathlib import Path
from typing import Any

from voxelcut._pipeline import CommandError
from voxelcut._scan import RAW_TYPES, RawFormat, ScanSource


def count(text: str) -> int:
    """A whole number that VTK's int can hold."""
    if not 0 <= int(text) < 2**31:
        raise ValueError(text)
    return int(text)


def add_scan(parser: argparse.ArgumentParser, optional: bool = False) -> Any:
    """Return the group of flags."""
    parser.add_argument(
        "scan",
        type=Path,
        nargs="?" if optional else None,
        metavar="SCAN",
        help="a folder of TIFF slices, one of them, or a TIFF, NIfTI, NRRD, MetaImage or VTI file",
    )
    parser.set_defaults(array=None, component=None)
    group = parser.add_argument_group("reading the scan")
    group.add_argument(
        "--spacing",
        type=float,
        nargs=3,
        default=(0, 0, 0),
        metavar=("X", "Y", "Z"),
        help="the size of a voxel in mm; 0 leaves an axis to the file",
    )
    group.add_argument("--time", type=count, metavar="N", help="the time step, counted from 0")
    group.add_argument(
        "--raw",
        nargs=4,
        metavar=("NX", "NY", "NZ", "TYPE"),
        help=f"read bare samples; TYPE is one of {', '.join(RAW_TYPES)}",
    )
    group.add_argument("--big-endian", action="store_true", help="with --raw: highest byte first")
    group.add_argument(
        "--header-bytes", type=count, default=0, metavar="N", help="with --raw: the bytes to skip"
    )
    return group


def add_sample_flags(group: Any) -> None:
    group.add_argument("--array", metavar="NAME", help="the array, if the scan has several")
    group.add_argument("--component", type=int, metavar="N", help="the array's component")


def _raw_format(arguments: argparse.Namespace) -> RawFormat | None:
    if not arguments.raw:
        if arguments.big_endian or arguments.header_bytes:
            raise CommandError("--big-endian and --header-bytes describe a raw file. Add --raw.")
        return None
    *sizes, type_name = arguments.raw
    if type_name.lower() not in RAW_TYPES or not all(
        size.isdecimal() and 0 < int(size) < 2**31 for size in sizes
    ):
        raise CommandError(
            f"--raw is {' '.join(arguments.raw)}. "
            f"Give three sizes, and one of {', '.join(RAW_TYPES)}."
        )
    size = [int(size) for size in sizes]
    return RawFormat(size, type_name.lower(), arguments.big_endian, arguments.header_bytes)


def check_no_scan_flags(arguments: argparse.Namespace) -> None:
    if _raw_format(arguments) or any(arguments.spacing) or arguments.time is not None:
        raise CommandError("--raw, --spacing and --time say how to read a scan. Name one.")


def source_of(arguments: argparse.Namespace) -> ScanSource:
    return ScanSource(
        path=arguments.scan,
        spacing=arguments.spacing,
        raw=_raw_format(arguments),
        time=arguments.time,
        array=arguments.array,
        component=arguments.component,
        threads=arguments.threads,
    )
