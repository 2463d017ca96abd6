"""Runs VTK algorithms for the command: errors become exceptions, and warnings plain lines."""

import os
import signal
import sys
import time
from collections.abc import Callable
from typing import Any

from vtkmodules.util.misc import calldata_type
from vtkmodules.vtkCommonCore import VTK_STRING

# The filters' remedies name their settings, which are flags here.
_FLAGS = {
    "Turn CloseSurface on": "Leave out --open",
    "set Backend to CPU or Automatic": "use --backend cpu",
    "a box, an object seed or a trimap": "--box or --object",
    "set Spacing": "pass --spacing X Y Z",
    "set RawDimensions and RawScalarType": "pass --raw NX NY NZ TYPE",
    "RawDimensions, RawScalarType or RawHeaderSize": "--raw or --header-bytes",
    "turn Recenter on": "pass --recenter",
    "MemoryLimit": "--memory-limit",
    "MinimumVolume": "--min-volume",
    "Set Devices": "Set --devices",
}
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class CommandError(Exception):
    """A failure whose message names the cause and the remedy."""


def _with_flags(message: str) -> str:
    for setting, flag in _FLAGS.items():
        message = message.replace(setting, flag)
    return message


@calldata_type(VTK_STRING)  # type: ignore[untyped-decorator]
def _print_warning(_algorithm: object, _event: str, text: str | None) -> None:
    text = text or "There is a warning about the file, whose name is not UTF-8."
    # VTK puts its source file and the object's address first.
    print(f"voxelcut: {_with_flags(text.partition('): ')[2].strip() or text)}", file=sys.stderr)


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


def update(algorithm: Any, step: Callable[[], object] | None = None) -> None:
    """Run `step`, by default Update, of one of VoxelCut's algorithms."""
    bar = _ProgressBar()
    signals: list[int] = []

    def on_progress(*_: object) -> None:
        # Python handles signals only here. An exception would end the process without a clean-up.
        if signals:
            algorithm.AbortExecuteOn()
        else:
            bar.show(algorithm.GetProgress())

    observers = [
        algorithm.AddObserver("WarningEvent", _print_warning),
        algorithm.AddObserver("ErrorEvent", lambda *_: None),
        algorithm.AddObserver("ProgressEvent", on_progress),
    ]
    handlers = {
        stop: signal.signal(stop, lambda number, _: signals.append(number))
        for stop in STOP_SIGNALS
        if signal.getsignal(stop) != signal.SIG_IGN
    }
    try:
        (step or algorithm.Update)()
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
        for observer in observers:
            algorithm.RemoveObserver(observer)
    if signals:
        raise KeyboardInterrupt
    bar.clear()
    if algorithm.GetLastError():
        raise CommandError(_with_flags(os.fsdecode(algorithm.GetLastError())))


def write(writer: Any, data: Any, path: os.PathLike[str]) -> None:
    """Run one of VoxelCut's writers."""
    writer.SetInputData(data)
    writer.SetFileName(os.fsencode(path))
    update(writer, writer.Write)
