"""The columns of a measurement as CSV."""

import csv
import io
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

Columns = dict[str, NDArray[Any]]

_ROWS_AT_ONCE = 20000


def power_of(key: str) -> int:
    """Of the unit of length, in a column's own unit."""
    is_length = key.endswith(("_length", "_diameter")) or key.startswith(("center", "depth"))
    return {"volume": 3, "area": 2}.get(key, int(is_length))


def named(table: Columns, names: Mapping[int, str]) -> Columns:
    """A table of labels starts with their values and names."""
    if "label" not in table:
        return table
    texts = [names.get(value) or f"Label {value}" for value in table["label"].tolist()]
    return {"label": table["label"], "name": np.array(texts, object)} | table


def _cells(column: NDArray[Any]) -> list[Any]:
    if column.dtype == object:
        # A spreadsheet would take these for a formula.
        return [f"'{text}" if text.lstrip()[:1] in set("=+-@") else text for text in column]
    if column.dtype.kind == "f":
        return [f"{value:.10g}" if value == value else "" for value in column.tolist()]
    return list(column.astype(np.int64).tolist())


def as_csv(columns: Columns, unit: str) -> Iterator[bytes]:
    """Each heading ends in its unit. The columns may differ in length."""
    flat: Columns = {}
    for key, column in columns.items():
        suffix = ("", f"_{unit}", f"_{unit}2", f"_{unit}3")[power_of(key)]
        parts = (
            {"": column}
            if column.ndim == 1
            else dict(zip(("_x", "_y", "_z"), column.T, strict=True))
        )
        flat |= {key + axis + suffix: part for axis, part in parts.items()}
    yield f"{','.join(flat)}\r\n".encode()
    for first in range(0, max(map(len, flat.values())), _ROWS_AT_ONCE):
        text = io.StringIO()
        cells = (_cells(column[first : first + _ROWS_AT_ONCE]) for column in flat.values())
        csv.writer(text).writerows(zip_longest(*cells))
        yield text.getvalue().encode()
