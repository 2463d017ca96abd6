"""Opens a scan of any format, and picks the samples to work on. Only samples need NumPy."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from voxelcut import _kernels
from voxelcut._paths import is_vti
from voxelcut._settings import FrontEnd, Job, wording

if TYPE_CHECKING:
    from voxelcut import _vti
    from voxelcut._images import Grid, Samples

Warn: TypeAlias = Callable[[str], None]

SCALARS = "ImageScalars"
_SAMPLES_AT_ONCE = 1 << 26


def check_choice(chosen: int | None, count: int, subject: str, noun: str, name: str) -> None:
    """With several to choose from, None is no choice."""
    if count > 1 if chosen is None else not 0 <= chosen < count:
        raise ValueError(
            f"{subject} has {count} {noun}{'s' if count > 1 else ''}. "
            f"Choose one from 0 to {count - 1} with {name}."
        )


class SeveralSeriesError(OSError):
    """A DICOM folder could not be opened, and has other series to choose from."""

    def __init__(self, message: str, series: list[dict[str, Any]]) -> None:
        super().__init__(message)
        self.series = series


def _open_stream(paths: Sequence[Path], job: Job, series: list[dict[str, Any]]) -> _kernels.Scan:
    try:
        return _kernels.Scan.open([os.fsencode(path) for path in paths], job, series)
    except OSError as error:
        if len(series) > 1:
            raise SeveralSeriesError(str(error), series) from None
        raise


class OpenScan:
    """Reads only the headers at first, except of a .vti file."""

    def __init__(self, path: Path, job: Job, warn: Warn, more: Sequence[Path] = ()) -> None:
        """`more` are files that were opened together with the first."""
        self.path, self._job, self._warn = path, job, warn
        self.series: list[dict[str, Any]] = []
        self.facts: dict[str, Any] = {}
        self.stream: _kernels.Scan | None = None
        self.vti: _vti.Image | None = None
        if not any(job["RawDimensions"]) and is_vti(path):
            from voxelcut._vti import read

            if job["Series"] or more:
                raise OSError(f'"{path}" is a .vti file, which is no series. Open it alone.')
            self.vti = read(path, job["Spacing"])
            self.size, self._placement, self.times = self.vti.points, self.vti.grid, [0.0]
            self.components = 1
            return
        self.stream = _open_stream([path, *more], job, self.series)
        self.facts = facts = self.stream.describe(job)
        self.size, self._placement = tuple(facts["size"]), facts["placement"]
        self.times, self.components = facts["times"], facts["components"]
        for note in facts["notes"]:
            warn(note)

    @property
    def grid(self) -> "Grid":
        from voxelcut._images import Grid

        return Grid(*map(tuple, self._placement))

    @property
    def unit(self) -> str:
        """Of lengths: "mm", or "voxel" where the scan does not say."""
        return str(self.facts.get("unit", "mm"))

    def uses(self, path: Path) -> bool:
        """Under any name: it may be a link, or a header's data file, or one of the slices."""
        is_same = path.exists() and path.samefile(self.path)
        return is_same or (self.stream is not None and self.stream.uses(os.fsencode(path)))

    def check_time(self, time: int | None) -> None:
        name = wording(self._job, "TimeStep")
        check_choice(time, len(self.times), f'"{self.path}"', "time step", name)

    def read_slices(self, time: int, first: int = 0, last: int = 2**30) -> tuple["Samples", Any]:
        """And their ranges."""
        from voxelcut._images import Samples, adopted

        assert self.stream
        result = self.stream.read(first, last, self._job | {"TimeStep": time})
        for warning in result["warnings"]:
            self._warn(warning)
        values, provenance = adopted(result["array"]), self.facts["provenance"]
        return Samples(SCALARS, values, self.grid, provenance=provenance), result["ranges"]

    def in_parts(self, time: int) -> Iterator["Samples"]:
        """Every array, without holding a large scan at once."""
        if self.vti:
            yield from self.vti.arrays
            return
        step = 1 + _SAMPLES_AT_ONCE // (self.size[0] * self.size[1])
        for first in range(0, self.size[2], step):
            yield self.read_slices(time, first, first + step - 1)[0]

    def check_array(self, name: str | None) -> None:
        names = [array.name for array in self.vti.arrays] if self.vti else [SCALARS]
        if not names:
            raise ValueError(f'"{self.path}" has no point or cell array. Save it with its samples.')
        has_default = len(names) == 1 or (self.vti is not None and self.vti.scalars in names)
        if name in names or (name is None and has_default):
            return
        lack = "no active scalars" if name is None else f'no array "{name}"'
        listed = ", ".join(f'"{each}"' for each in names)
        setting = "--array" if self._job["front_end"] == FrontEnd.COMMAND else "array"
        raise ValueError(f'"{self.path}" has {lack}. Choose one of {listed} with {setting}.')

    def read(self, time: int | None, name: str | None) -> "Samples":
        self.check_time(time)
        self.check_array(name)
        if not self.vti:
            return self.read_slices(time or 0)[0]
        wanted = self.vti.scalars if name is None else name
        return next((a for a in self.vti.arrays if a.name == wanted), self.vti.arrays[0])
