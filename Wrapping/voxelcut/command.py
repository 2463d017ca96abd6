"""The voxelcut command line."""

import argparse
import signal
import sys
from collections.abc import Sequence

from voxelcut._demo import run_demo
from voxelcut._flags import parse
from voxelcut._info import print_scan, print_system
from voxelcut._mesh import MeshOptions, check_options, mesh_scan
from voxelcut._mesh_files import check_mesh_path
from voxelcut._pipeline import STOP_SIGNALS, CommandError
from voxelcut._scan import check_not_input, open_reader, read_scan, stream_scan
from voxelcut._scan_flags import source_of
from voxelcut._segment import SegmentOptions, check_output, segment_scan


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


def _info(arguments: argparse.Namespace) -> None:
    if arguments.scan:
        print_scan(source_of(arguments), arguments.json)
    else:
        print_system(arguments.json)


def _demo(arguments: argparse.Namespace) -> None:
    run_demo(arguments.output, arguments.backend)


_COMMANDS = {"mesh": _mesh, "segment": _segment, "info": _info, "demo": _demo}


def main(words: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    arguments = parse(sys.argv[1:] if words is None else words)
    # As an exception, so that a partial file is removed on the way out.
    for stop in STOP_SIGNALS:
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, signal.default_int_handler)
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        _COMMANDS[arguments.command](arguments)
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
