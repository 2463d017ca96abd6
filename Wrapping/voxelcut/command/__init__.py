"""The voxelcut command line."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from voxelcut._settings import TABLE, FrontEnd, Job, job
from voxelcut.command.flags import parse
from voxelcut.command.scan_flags import raw_settings
from voxelcut.command.terminal import show_progress, warn


def _job_of(arguments: argparse.Namespace) -> Job:
    given = {
        name: value
        for name, value in vars(arguments).items()
        if name in TABLE and value is not None
    }
    if given.get("Devices") and given["Backend"] == "cpu":
        raise ValueError("--devices names GPUs, and --backend cpu uses none. Leave one out.")
    return job(FrontEnd.COMMAND, progress=show_progress, **given | raw_settings(arguments))


def _run(arguments: argparse.Namespace) -> None:
    # Each subcommand's module is imported only now, so that --help need not wait for NumPy.
    module = import_module(f"{__name__}.{arguments.command.replace('-', '_')}")
    module.run(arguments, _job_of(arguments))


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
    for stop in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, signal.default_int_handler)
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        _run(arguments)
        _flush_report()
    except BrokenPipeError:
        return 1
    except (MemoryError, OSError, RuntimeError, ValueError) as error:
        warn(str(error) or "Main memory ran out. Use a smaller volume.")
        return 1
    except KeyboardInterrupt:
        warn("Interrupted.")
        return 130
    return 0
