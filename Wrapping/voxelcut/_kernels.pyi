"""Each function returns why it did not use the GPU, a warning, and then its arrays.

Either text may be empty.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

version: str

_Argument: TypeAlias = tuple[Any, bool, bool]
_Execution: TypeAlias = tuple[int, int]

def isosurface(
    volume: _Argument,
    execution: _Execution,
    level: float,
    spacing: Sequence[float],
    closed: bool,
    improve: bool,
    /,
) -> tuple[str, str, Any, Any, Any]: ...
def median(
    volume: _Argument, execution: _Execution, size: int, per_slice: bool, /
) -> tuple[str, str, Any]: ...
def grabcut(
    volume: _Argument,
    execution: _Execution,
    spacing: Sequence[float],
    box: Sequence[int] | None,
    seeds: Sequence[Sequence[float]],
    trimap: _Argument | None,
    model: int,
    smoothness: float,
    /,
) -> tuple[str, str, Any]: ...
