"""Writing a file without ever leaving a partial one under its name."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from voxelcut._pipeline import CommandError


def check_writable(path: Path) -> None:
    """Raise CommandError before the work, rather than after it."""
    if path.is_dir():
        raise CommandError(f'"{path}" is a folder. Give the name of a file.')
    if not path.parent.is_dir():
        raise CommandError(f'The folder "{path.parent}" does not exist. Create it first.')


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary name, and rename that file to `path` if all went well."""
    target = path.resolve()  # Through a link, not over it.
    partial = target.with_name(f".voxelcut-{os.getpid()}{path.suffix}")
    try:
        yield partial
        partial.replace(target)
    except OSError as error:
        raise CommandError(
            f'Cannot write "{path}": {error.strerror or error}. '
            "Check the folder's permissions and free space."
        ) from error
    finally:
        if os.path.lexists(partial):
            partial.unlink()


def write_xml(writer: Any, data: Any, path: Path) -> None:
    """Run one of VTK's XML writers."""
    writer.SetInputData(data)
    # Some ParaView builds cannot read VTK's default, appended data.
    writer.SetDataModeToBinary()
    writer.SetHeaderTypeToUInt64()
    writer.SetCompressionLevel(1)
    # VTK's writer can abort the process when the disk fills up under it.
    writer.WriteToOutputStringOn()
    if not writer.Write():
        raise CommandError(f'VTK could not encode "{path}". Write another format.')
    text = writer.GetOutputString()
    with replacing(path) as partial:
        partial.write_bytes(text.encode() if isinstance(text, str) else text)
