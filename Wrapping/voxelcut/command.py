"""The voxelcut command line."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence

from voxelcut import vtkVoxelCutRuntime
from voxelcut._demo import run_demo
from voxelcut._execution import Execution
from voxelcut._flags import parse
from voxelcut._info import print_scan, print_system
from voxelcut._mesh import MeshOptions, check_options, mesh_scan
from voxelcut._mesh_files import check_mesh_path
from voxelcut._pipeline import STOP_SIGNALS, CommandError, say_interrupted
from voxelcut._scan import check_not_input, open_reader, read_scan, stream_scan
from voxelcut._scan_flags import check_no_scan_flags, source_of
from voxelcut._segment import SegmentOptions, check_output, segment_scan


def _execution(arguments: argparse.Namespace) -> Execution:
    return Execution(
        arguments.backend, arguments.devices, arguments.memory_limit, arguments.threads
    )


def _mesh(arguments: argparse.Namespace) -> None:
    check_mesh_path(arguments.output)
    options = MeshOptions(
        isovalue=arguments.iso,
        closed=not arguments.open,
        recenter=arguments.recenter,
        execution=_execution(arguments),
        median=arguments.median,
        per_slice=arguments.per_slice,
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
    options = SegmentOptions(
        box=arguments.box,
        seeds=arguments.seeds,
        model=arguments.model,
        as_colour=arguments.component is None,
        recenter=arguments.recenter,
        improve=arguments.improve,
        execution=_execution(arguments),
        as_json=arguments.json,
    )
    check_output(arguments.output, options, reader)
    segment_scan(read_scan(source, reader, colour=True), options, arguments.output)


def _info(arguments: argparse.Namespace) -> None:
    if arguments.scan:
        print_scan(source_of(arguments), arguments.json)
    else:
        check_no_scan_flags(arguments)
        print_system(arguments.json)


def _demo(arguments: argparse.Namespace) -> None:
    run_demo(arguments.output, _execution(arguments))


_COMMANDS = {"mesh": _mesh, "segment": _segment, "info": _info, "demo": _demo}


def _open_closed_streams() -> None:
    """Otherwise a file of ours could get the number of a stream, and be written to as that."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            os.dup2(os.open(os.devnull, os.O_RDWR), number)
            setattr(sys, name, os.fdopen(number, "w" if number else "r", closefd=False))


def _flush_report() -> None:
    """At exit, a stream that cannot be written would give a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def main(words: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    _open_closed_streams()
    arguments = parse(sys.argv[1:] if words is None else words)
    for stop in STOP_SIGNALS:
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, signal.default_int_handler)
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    vtkVoxelCutRuntime.SetCommandWording(True)
    try:
        _COMMANDS[arguments.command](arguments)
        _flush_report()
    except BrokenPipeError:
        return 1
    except (CommandError, OSError) as error:
        print(f"voxelcut: {error}", file=sys.stderr)
        return 1
    except MemoryError:
        print("voxelcut: Main memory ran out. Use a smaller volume.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return say_interrupted()
    finally:
        vtkVoxelCutRuntime.SetCommandWording(False)
    return 0
