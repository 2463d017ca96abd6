"""Runs VTK algorithms for the command: errors become exceptions, and warnings plain lines."""

import os
import sys
from typing import Any

from vtkmodules.util.misc import calldata_type
from vtkmodules.vtkCommonCore import VTK_STRING

# The filters' remedies name their settings, which are flags here.
_FLAGS = {
    "Turn CloseSurface on": "Leave out --open",
    "set Backend to CPU or Automatic": "use --backend cpu",
    "a box, an object seed or a trimap": "--box or --object",
}


class CommandError(Exception):
    """A failure whose message names the cause and the remedy."""


@calldata_type(VTK_STRING)  # type: ignore[untyped-decorator]
def _print_warning(_algorithm: object, _event: str, text: str | None) -> None:
    text = text or "There is a warning about the file, whose name is not UTF-8."
    # VTK puts its source file and the object's address first.
    print(f"voxelcut: {text.partition('): ')[2].strip() or text}", file=sys.stderr)


def update(algorithm: Any) -> Any:
    """Update one of VoxelCut's algorithms, and return its output."""
    algorithm.AddObserver("WarningEvent", _print_warning)
    algorithm.AddObserver("ErrorEvent", lambda *_: None)
    algorithm.Update()
    if algorithm.GetLastError():
        message = os.fsdecode(algorithm.GetLastError())
        for setting, flag in _FLAGS.items():
            message = message.replace(setting, flag)
        raise CommandError(message)
    return algorithm.GetOutput()
