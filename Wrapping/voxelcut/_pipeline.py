"""Runs VTK algorithms for the command: errors become exceptions, and warnings plain lines."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from vtkmodules.util.misc import calldata_type
from vtkmodules.vtkCommonCore import VTK_STRING

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class CommandError(Exception):
    """A failure whose message names the cause and the remedy."""


@calldata_type(VTK_STRING)  # type: ignore[untyped-decorator]
def _print_warning(_algorithm: object, _event: str, text: str | None) -> None:
    text = text or "There is a warning about the file, whose name is not UTF-8."
    # VTK puts its source file and the object's address first.
    print(f"voxelcut: {text.partition('): ')[2].strip() or text}", file=sys.stderr)


class _ProgressBar:
    """Shown on a terminal, once the work has taken long enough to wait for."""

    _WIDTH = 40

    def __init__(self) -> None:
        self._start = time.monotonic()
        self._shown = False

    def show(self, fraction: float) -> None:
        seconds = time.monotonic() - self._start
        if sys.stderr.isatty() and seconds > 0.25:
            bar = ("#" * round(fraction * self._WIDTH)).ljust(self._WIDTH, ".")
            print(f"\r[{bar}] {fraction:4.0%} {seconds:.0f} s", end="", file=sys.stderr, flush=True)
            self._shown = True

    def clear(self) -> None:
        if self._shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def say_interrupted() -> int:
    """Return the exit status."""
    print("voxelcut: Interrupted.", file=sys.stderr, flush=True)
    return 130


@contextmanager
def noting_signals() -> Iterator[list[int]]:
    """An exception within one of VTK's observers would end the process without a clean-up."""
    signals: list[int] = []
    handlers = {
        stop: signal.signal(stop, lambda number, _: signals.append(number))
        for stop in STOP_SIGNALS
        if signal.getsignal(stop) != signal.SIG_IGN
    }
    try:
        yield signals
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
    if signals:
        raise KeyboardInterrupt


def update(algorithm: Any, step: Callable[[], object] | None = None) -> None:
    """Run `step`, by default Update, of one of VoxelCut's algorithms."""
    bar = _ProgressBar()

    def on_progress(*_: object) -> None:
        # Python handles signals only here.
        if signals:
            algorithm.AbortExecuteOn()
        else:
            bar.show(algorithm.GetProgress())

    observers = [
        algorithm.AddObserver("WarningEvent", _print_warning),
        algorithm.AddObserver("ErrorEvent", lambda *_: None),
        algorithm.AddObserver("ProgressEvent", on_progress),
    ]
    try:
        with noting_signals() as signals:
            (step or algorithm.Update)()
    finally:
        for observer in observers:
            algorithm.RemoveObserver(observer)
    bar.clear()
    if algorithm.GetLastError():
        raise CommandError(os.fsdecode(algorithm.GetLastError()))


def write(writer: Any, data: Any, path: os.PathLike[str], threads: int = 0) -> None:
    """Run one of VoxelCut's writers."""
    if data is not None:
        writer.SetInputData(data)
    writer.SetNumberOfThreads(threads)
    writer.SetFileName(os.fsencode(path))
    update(writer, writer.Write)
