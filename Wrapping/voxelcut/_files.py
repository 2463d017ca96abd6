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
    for source in (writer, writer.GetExecutive()):
        source.AddObserver("ErrorEvent", lambda *_: None)
    with replacing(path) as partial:
        partial.touch()  # Fails with the system's reason, which VTK would not pass on.
        writer.SetFileName(os.fsencode(partial))
        if not writer.Write() or writer.GetErrorCode():
            raise OSError("writing stopped part of the way")
