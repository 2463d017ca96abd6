"""Arrays with a place in the world."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxelcut import _kernels
from voxelcut._settings import Job

Numbers = tuple[float, ...]


class Grid(NamedTuple):
    """world = origin + direction @ (spacing * (first + index)), with x the fastest axis."""

    origin: Numbers = (0, 0, 0)
    spacing: Numbers = (1, 1, 1)
    direction: Numbers = (1, 0, 0, 0, 1, 0, 0, 0, 1)
    first: Numbers = (0, 0, 0)

    @classmethod
    def of_affine(cls, affine: NDArray[np.float64]) -> "Grid":
        """The steps are left whole in the direction, so that no bit of them changes."""
        return cls(tuple(affine[:3, 3]), (1, 1, 1), tuple(affine[:3, 2::-1].ravel()))

    def normalised(self) -> "Grid":
        """With a direction of unit vectors, as files have it."""
        steps = np.reshape(self.direction, (3, 3)) * self.spacing
        lengths = np.linalg.norm(steps, axis=0)
        return self._replace(spacing=tuple(lengths), direction=tuple((steps / lengths).ravel()))

    def affine(self) -> NDArray[np.float64]:
        """From the indices of an array in the order z, y, x."""
        steps = np.reshape(self.direction, (3, 3)) * self.spacing
        matrix = np.eye(4)
        matrix[:3, :3], matrix[:3, 3] = steps[:, ::-1], self.origin + steps @ self.first
        return matrix


@dataclass(frozen=True)
class Samples:
    """One array of a scan, in the order z, y, x, and then components if it has several."""

    name: str
    values: NDArray[Any]
    grid: Grid
    on_cells: bool = False
    points: tuple[int, ...] | None = None
    """The grid's points along x, y and z, where those are not the samples."""
    flags: tuple[Any, Any] = (None, None)
    """VTK's bytes for the points and for the cells, which may blank some."""
    provenance: bytes = b""
    """How the scan's file states its place, for the kernels' writer."""

    @property
    def components(self) -> int:
        return int(np.prod(self.values.shape[3:]))

    def image(self, job: Job) -> _kernels.Image:
        flags = (self.on_cells, self.points or self.values.shape[2::-1], *self.flags)
        return _kernels.Image((self.values, False, False), self.grid, flags, True, False, job)


def on_cells_of(grid: Grid, points: tuple[int, ...]) -> Grid:
    """Cell data lies at the cells' centres."""
    pairs = zip(grid.first, points, strict=True)
    return grid._replace(first=tuple(first + 0.5 * (count > 1) for first, count in pairs))


def adopted(result: Any) -> NDArray[Any]:
    """One of the kernels' results in main memory, without a copy."""
    # Before version 2, NumPy makes what comes through DLPack read-only.
    return np.asarray(memoryview(result))
