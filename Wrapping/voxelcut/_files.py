"""Files whose bytes are made in Python, or by VTK."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk

from voxelcut import vtkBytesWriter
from voxelcut._pipeline import CommandError, noting_signals, say_interrupted, write


def check_writable(path: Path) -> None:
    """Raise CommandError before the work, rather than after it."""
    if not path.parent.is_dir():
        raise CommandError(f'The folder "{path.parent}" does not exist. Create it first.')
    write(vtkBytesWriter(), None, path)


def write_bytes(content: bytes, path: Path) -> None:
    writer = vtkBytesWriter()
    writer.SetBytes(numpy_to_vtk(np.frombuffer(content, np.uint8)))
    write(writer, None, path)


def write_xml(writer: Any, data: Any, path: Path) -> None:
    """Run one of VTK's XML writers."""
    writer.SetInputData(data)
    # Some ParaView builds cannot read VTK's default, appended data.
    writer.SetDataModeToBinary()
    writer.SetHeaderTypeToUInt64()
    writer.SetCompressionLevel(1)
    # VTK's writer can abort the process when the disk fills up under it.
    writer.WriteToOutputStringOn()
    with noting_signals() as signals:
        # VTK's writer cannot be stopped, but nothing is on the disk yet.
        writer.AddObserver("ProgressEvent", lambda *_: signals and os._exit(say_interrupted()))
        if not writer.Write():
            raise CommandError(f'VTK could not encode "{path}". Write another format.')
    text = writer.GetOutputString()
    write_bytes(text.encode() if isinstance(text, str) else text, path)
