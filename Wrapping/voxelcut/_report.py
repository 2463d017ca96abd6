"""The report on a mesh: as text, as JSON, and its cavities as CSV."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from voxelcut._files import write_bytes


@dataclass(frozen=True)
class Report:
    """In mm. What is not defined, such as the volume within an open surface, is None."""

    triangles: int
    points: int
    components: int
    area: float
    volume: float | None
    closed: bool
    manifold: bool
    worst_radii_ratio: float | None
    mean_radii_ratio: float | None
    closed_porosity: float | None
    cavities: int


def report_of(mesher: Any) -> Report:
    fields = mesher.GetOutput().GetFieldData()

    def figure(name: str) -> Any:
        value = fields.GetArray(name).GetValue(0)
        return None if math.isnan(value) else value

    return Report(
        triangles=figure("Triangles"),
        points=mesher.GetNumberOfPoints(),
        components=figure("Components"),
        area=figure("Area"),
        volume=figure("Volume"),
        closed=bool(figure("Closed")),
        manifold=bool(figure("Manifold")),
        worst_radii_ratio=figure("WorstRadiiRatio"),
        mean_radii_ratio=figure("MeanRadiiRatio"),
        closed_porosity=figure("ClosedPorosity"),
        cavities=fields.GetArray("CavityVolume").GetNumberOfTuples(),
    )


def describe(report: Report) -> str:
    def number(value: float | None, form: str, unit: str = "") -> str:
        return "not defined" if value is None else format(value, form) + unit

    return (
        f"Components: {report.components}, {'' if report.manifold else 'not '}manifold\n"
        f"Area: {report.area:.6g} mm2\n"
        f"Volume: {number(report.volume, '.6g', ' mm3')}\n"
        f"Radii ratio: worst {number(report.worst_radii_ratio, '.3f')}, "
        f"mean {number(report.mean_radii_ratio, '.3f')}\n"
        f"Cavities: {report.cavities}, closed porosity {number(report.closed_porosity, '.4%')}"
    )


def write_cavities(mesher: Any, path: Path) -> None:
    fields = mesher.GetOutput().GetFieldData()
    volumes, centres = fields.GetArray("CavityVolume"), fields.GetArray("CavityCenter")
    lines = ["cavity,volume_mm3,x_mm,y_mm,z_mm\r\n"]
    for row in range(volumes.GetNumberOfTuples()):
        values = (volumes.GetValue(row), *centres.GetTuple3(row))
        lines.append(f"{row + 1},{','.join(f'{value:.9g}' for value in values)}\r\n")
    write_bytes("".join(lines).encode(), path)
