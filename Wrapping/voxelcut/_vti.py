"""Reads VTK's XML images. VTK's own reader can abort the process on a damaged one."""

import binascii
import lzma
import math
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from voxelcut._images import Grid, Samples, on_cells_of

FLAGS = "vtkGhostType"
_PLACES = ("PointData", "CellData")
_DAMAGE = (ValueError, KeyError, TypeError, ElementTree.ParseError, zlib.error, lzma.LZMAError)


@dataclass(frozen=True)
class Image:
    points: tuple[int, ...]
    grid: Grid
    arrays: list[Samples]
    scalars: str | None


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _numbers(element: ElementTree.Element, name: str, default: tuple[Any, ...]) -> tuple[Any, ...]:
    words = element.get(name, " ".join(map(str, default))).split()
    try:
        numbers = tuple(map(type(default[0]), words))
    except ValueError:
        numbers = ()
    _require(len(numbers) == len(default), f"its {name} is not {len(default)} plain numbers")
    return numbers


def _unpack_lz4(block: bytes, size: int) -> bytes:
    try:
        from vtkmodules.vtkIOCore import vtkLZ4DataCompressor
    except ImportError:
        raise OSError("A .vti file packed with LZ4 needs: pip install 'voxelcut[vtk]'") from None
    _require(size <= 255 * len(block), "a block is too short for its size")
    unpacked, unpacker = bytearray(size), vtkLZ4DataCompressor()
    unpacker.AddObserver("ErrorEvent", lambda *_: None)
    return bytes(unpacked[: unpacker.Uncompress(block, len(block), unpacked, size)])


_UNPACKERS: dict[str, Any] = {
    "vtkZLibDataCompressor": lambda block, size: zlib.decompressobj().decompress(block, size + 1),
    "vtkLZMADataCompressor": lambda block, size: lzma.LZMADecompressor().decompress(
        block, size + 1
    ),
    "vtkLZ4DataCompressor": _unpack_lz4,
}


class _Values:
    """Decodes arrays. It takes memory only for what the file really holds."""

    def __init__(self, root: ElementTree.Element, appended: bytes) -> None:
        self._order: Literal["<", ">"] = ">" if root.get("byte_order") == "BigEndian" else "<"
        self._count = np.dtype(root.get("header_type", "UInt32").lower()).newbyteorder(self._order)
        self._compressor = root.get("compressor")
        tag, _, self._appended = appended.partition(b"_")
        self._is_raw = b"raw" in tag
        self._offsets = [int(e.get("offset", "")) for e in root.iter() if "offset" in e.attrib]

    def _stored(self, element: ElementTree.Element) -> bytes:
        if element.get("format") == "appended":
            start = int(element.attrib["offset"])
            text = self._appended[
                start : min((o for o in self._offsets if o > start), default=None)
            ]
            if self._is_raw:
                return text
        else:
            text = _text_of(element).encode()
        # The block table and the blocks are encoded one after the other.
        return b"".join(map(binascii.a2b_base64, re.findall(rb"[^=]+=*", text.partition(b"<")[0])))

    def _bytes(self, element: ElementTree.Element, size: int) -> bytes:
        stored, width = self._stored(element), self._count.itemsize
        if not self._compressor:
            return stored[width : width + int(np.frombuffer(stored, self._count, 1)[0])]
        count, usual, last = np.frombuffer(stored, self._count, 3).tolist()
        _require(
            usual and count and (count - 1) * usual + (last or usual) == size,
            "a block table does not fit its extent",
        )
        blocks, start = [], (3 + count) * width
        for number, length in enumerate(
            np.frombuffer(stored, self._count, count, 3 * width).tolist()
        ):
            _require(start + length <= len(stored), "a block lies past its end")
            wanted = min(usual, size - number * usual)
            blocks.append(_UNPACKERS[self._compressor](stored[start : start + length], wanted))
            start += length
        return b"".join(blocks)

    def of(self, element: ElementTree.Element, shape: tuple[int, ...]) -> NDArray[Any]:
        is_bits = element.get("type") == "Bit"
        kind = np.dtype("u1" if is_bits else element.attrib["type"].lower())
        components = int(element.get("NumberOfComponents", "1"))
        count = math.prod(shape) * components
        if element.get("format") == "ascii":
            values = np.loadtxt([" ".join(_text_of(element).split()) or "?"], kind, ndmin=1)
        elif is_bits:
            values = np.unpackbits(np.frombuffer(self._bytes(element, -(-count // 8)), kind))[
                :count
            ]
        else:
            stored = self._bytes(element, count * kind.itemsize)
            values = np.frombuffer(stored, kind.newbyteorder(self._order)).astype(kind)
        amount = "fewer" if len(values) < count else "more"
        _require(
            len(values) == count > 0,
            f'the array "{element.get("Name")}" has {amount} values than its extent',
        )
        return values.reshape(shape if components == 1 else (*shape, components))


def _text_of(element: ElementTree.Element) -> str:
    return " ".join([element.text or "", *(child.tail or "" for child in element)])


def _box(extent: tuple[int, ...], whole: tuple[int, ...], on_cells: bool) -> tuple[slice, ...]:
    """A piece's place in the whole, in the order z, y, x."""
    ends = zip(extent[::2], extent[1::2], whole[::2], whole[1::2], strict=True)
    box = []
    for low, high, first, last in ends:
        _require(first <= low <= high <= last, "a piece lies outside the whole extent")
        box.append(slice(low - first, high - first + (not on_cells or first == last)))
    return tuple(box[::-1])


def _joined(pieces: list[tuple[tuple[slice, ...], NDArray[Any]]], shape: tuple[int, ...]) -> Any:
    first, fault = pieces[0][1], "its pieces do not cover the whole extent"
    if first.shape[:3] == shape:
        return first
    _require(sum(math.prod(values.shape[:3]) for _, values in pieces) >= math.prod(shape), fault)
    whole, covered = np.empty(shape + first.shape[3:], first.dtype), np.zeros(shape, bool)
    for box, values in pieces:
        whole[box], covered[box] = values, True
    _require(covered.all(), fault)
    return whole


def _arrays(image: ElementTree.Element, values: _Values, on_cells: bool) -> dict[str, Any]:
    whole = _numbers(image, "WholeExtent", (0, -1) * 3)
    pieces: dict[str, list[Any]] = {}
    for piece in image.iterfind("Piece"):
        extent = _numbers(piece, "Extent", (0, -1) * 3)
        if any(low > high for low, high in zip(extent[::2], extent[1::2], strict=True)):
            continue
        box = _box(extent, whole, on_cells)
        for element in piece.iterfind(f"{_PLACES[on_cells]}/DataArray"):
            if element.get("type") != "String" and element.get("TimeStep", "0").split()[0] == "0":
                part = values.of(element, tuple(side.stop - side.start for side in box))
                pieces.setdefault(element.get("Name", ""), []).append((box, part))
    shape = tuple(side.stop for side in _box(whole, whole, on_cells))
    return {name: _joined(parts, shape) for name, parts in pieces.items()}


def _parse(content: bytes, given: Sequence[float]) -> Image:
    _require(b"</VTKFile" in content[-4096:], "it does not end with </VTKFile>")
    head, mark, appended = content.partition(b"<AppendedData")
    root = ElementTree.fromstring(head + b"</VTKFile>" if mark else head)
    image = root.find("ImageData")
    if image is None:
        raise ValueError("it has no ImageData")
    whole = _numbers(image, "WholeExtent", (0, -1) * 3)
    points = tuple(high - low + 1 for low, high in zip(whole[::2], whole[1::2], strict=True))
    _require(
        min(points) > 0 and max(map(abs, whole)) < 2**30, "its WholeExtent is empty or too large"
    )
    defaults = zip(("Origin", "Spacing", "Direction"), Grid(), strict=False)
    origin, spacing, direction = (
        _numbers(image, name, tuple(map(float, d))) for name, d in defaults
    )
    spacing = tuple(math.copysign(a or b, b) for a, b in zip(given, spacing, strict=True))
    grid, values = Grid(origin, spacing, direction, whole[::2]), _Values(root, appended)
    found = [_arrays(image, values, on_cells) for on_cells in (False, True)]
    point_flags, cell_flags = (arrays.pop(FLAGS, None) for arrays in found)
    for flags in point_flags, cell_flags:
        _require(
            flags is None or (flags.dtype, flags.ndim) == (np.uint8, 3), f"its {FLAGS} is not bytes"
        )
    grids = grid, on_cells_of(grid, points)
    arrays = [
        Samples(name, array, grids[on_cells], on_cells, points, (point_flags, cell_flags))
        for on_cells in (False, True)
        for name, array in found[on_cells].items()
    ]
    active = (data.get("Scalars") for place in _PLACES for data in image.iterfind(f"Piece/{place}"))
    return Image(points, grid, arrays, next(filter(None, active), None))


def read(path: Path, spacing: Sequence[float]) -> Image:
    """A spacing of 0 leaves an axis to the file."""
    if not all(0 <= step < math.inf for step in spacing):
        raise ValueError(
            f"The spacing {spacing} is no length. Give positive ones, or 0 for the file's."
        )
    try:
        return _parse(path.read_bytes(), spacing)
    except (*_DAMAGE, OverflowError) as error:
        raise OSError(
            f'"{path}" is truncated, damaged or no VTK image ({error}). Copy or save it again.'
        ) from None
