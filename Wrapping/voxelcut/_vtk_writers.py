"""Writes VTK's XML formats: .vti for a volume, and .vtp for a mesh."""

import os
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any
from xml.sax.saxutils import quoteattr

import numpy as np
from numpy.typing import NDArray

from voxelcut import _kernels
from voxelcut._images import Samples
from voxelcut._settings import Job

_BLOCK_BYTES = 1 << 20


def _tag(name: str, **attributes: Any) -> bytes:
    texts = {
        key: " ".join(map(str, value)) if isinstance(value, tuple) else str(value)
        for key, value in attributes.items()
    }
    return f"<{name}{''.join(f' {k}={quoteattr(v)}' for k, v in texts.items())}>\n".encode()


def _array(name: str, rows: NDArray[Any]) -> Iterator[bytes]:
    """Inline, because some builds of ParaView cannot read appended data."""
    kind = rows.dtype.name.capitalize().replace("Ui", "UI")
    shape = {"NumberOfComponents": rows.shape[1], "NumberOfTuples": len(rows)}
    if rows.dtype == object:
        kind = "String"
        rows = np.frombuffer("".join(f"{text}\0" for text in rows.flat).encode(), np.uint8)
    yield _tag("DataArray", type=kind, Name=name, format="binary", **shape)
    content = np.ascontiguousarray(rows, rows.dtype.newbyteorder("<")).reshape(-1).view("u1").data
    starts = range(0, len(content), _BLOCK_BYTES)
    blocks = [zlib.compress(content[start : start + _BLOCK_BYTES], 1) for start in starts]
    table = [len(blocks), _BLOCK_BYTES, len(content) % _BLOCK_BYTES, *map(len, blocks)]
    yield b64encode(np.array(table, "<u8").tobytes())
    packed = memoryview(b"".join(blocks))
    for start in range(0, len(packed), 3 * _BLOCK_BYTES):
        yield b64encode(packed[start : start + 3 * _BLOCK_BYTES])
    yield b"\n</DataArray>\n"


def _section(name: str, arrays: Mapping[str, NDArray[Any]], **attributes: Any) -> Iterator[bytes]:
    yield _tag(name, **attributes)
    for array_name, rows in arrays.items():
        yield from _array(array_name, rows)
    yield f"</{name}>\n".encode()


def _write(path: Path, kind: str, body: Iterable[bytes], job: Job) -> None:
    def chunks() -> Iterator[bytes]:
        form = {"byte_order": "LittleEndian", "header_type": "UInt64"}
        yield b'<?xml version="1.0"?>\n'
        yield _tag("VTKFile", type=kind, version="1.0", compressor="vtkZLibDataCompressor", **form)
        yield from body
        yield f"</Piece>\n</{kind}>\n</VTKFile>\n".encode()

    _kernels.write_chunks(os.fsencode(path), chunks(), job)


def write_vti(path: Path, samples: Samples, job: Job) -> None:
    origin, spacing, direction, first = samples.grid
    pairs = zip(
        np.floor(first).astype(int), samples.points or samples.values.shape[2::-1], strict=True
    )
    extent = tuple(end for low, count in pairs for end in (low, low + count - 1))
    rows = {samples.name: samples.values.reshape(-1, samples.components)}

    def body() -> Iterator[bytes]:
        yield _tag(
            "ImageData", WholeExtent=extent, Origin=origin, Spacing=spacing, Direction=direction
        )
        yield _tag("Piece", Extent=extent)
        yield from _section(
            "CellData" if samples.on_cells else "PointData", rows, Scalars=samples.name
        )

    _write(path, "ImageData", body(), job)


def write_vtp(
    path: Path, mesh: Mapping[str, NDArray[Any]], fields: Mapping[str, NDArray[Any]], job: Job
) -> None:
    """`mesh` has rows of Points and Triangles, and may have Normals and cell arrays."""
    points, triangles = mesh["Points"], mesh["Triangles"]
    ends = np.arange(3, 3 * len(triangles) + 1, 3).reshape(-1, 1)

    def body() -> Iterator[bytes]:
        yield _tag("PolyData")
        yield from _section("FieldData", {n: rows for n, rows in fields.items() if len(rows)})
        yield _tag("Piece", NumberOfPoints=len(points), NumberOfPolys=len(triangles))
        if "Normals" in mesh:
            yield from _section("PointData", {"Normals": mesh["Normals"]}, Normals="Normals")
        on_cells = {n: mesh[n] for n in ("RadiiRatio", "BoundaryLabels", "Colors") if n in mesh}
        roles = {"Scalars": "Colors"} if "Colors" in mesh else {}
        yield from _section("CellData", on_cells, **roles)
        yield from _section("Points", {"Points": points})
        yield from _section("Polys", {"connectivity": triangles.reshape(-1, 1), "offsets": ends})

    _write(path, "PolyData", body(), job)
