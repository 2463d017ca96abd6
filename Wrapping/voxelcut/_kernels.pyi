"""Each function returns why it did not use the GPU, or "", and then its arrays."""

from collections.abc import Sequence
from typing import Any

version: str

def isosurface(
    volume: Any,
    swapped: bool,
    backend: int,
    level: float,
    spacing: Sequence[float],
    closed: bool,
    improve: bool,
    /,
) -> tuple[str, Any, Any, Any]: ...
def median(
    volume: Any, swapped: bool, backend: int, size: int, per_slice: bool, /
) -> tuple[str, Any]: ...
def grabcut(
    volume: Any,
    swapped: bool,
    backend: int,
    spacing: Sequence[float],
    box: Sequence[int] | None,
    seeds: Sequence[Sequence[float]],
    trimap: Any,
    trimap_swapped: bool,
    model: int,
    smoothness: float,
    /,
) -> tuple[str, Any]: ...
