"""What `mesh` prints about a surface, and about each label."""

import math
import os
import shlex
from typing import Any

from voxelcut import _kernels
from voxelcut.command.terminal import say, say_json, say_shift, warn

_KINDS = (int, float, bool)


def _figures(result: dict[str, Any]) -> dict[str, Any]:
    """By their keys in JSON."""
    figures: dict[str, Any] = {
        key: result[key] for key in ("points", "input_triangles", "distance") if key in result
    }
    for name, key, kind, _, values in result["report"]:
        if key:
            figures[key] = _KINDS[kind](values[0])
        if name == "CavityVolume":
            figures["cavities"] = len(values)
    return figures


def label_figures(result: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {"label": value, "name": name, "color": f"#{bytes(colour).hex()}"}
        | {key: _KINDS[kind](values[row]) for _, key, kind, _, values in result["label_report"]}
        for row, (value, name, colour) in enumerate(result["labels"])
    ]


def _describe(figures: dict[str, Any], unit: str) -> str:
    def number(key: str, form: str, after: str = "") -> str:
        return "not defined" if math.isnan(figures[key]) else format(figures[key], form) + after

    return (
        f"Components: {figures['components']}, {'' if figures['manifold'] else 'not '}manifold\n"
        f"Area: {number('area', '.6g', f' {unit}2')}\n"
        f"Volume: {number('volume', '.6g', f' {unit}3')}\n"
        f"Radii ratio: worst {number('worst_radii_ratio', '.3f')}, "
        f"mean {number('mean_radii_ratio', '.3f')}\n"
        f"Cavities: {figures['cavities']}\n"
        f"Of the specimen: total porosity {number('total_porosity', '.4%')}, "
        f"open porosity {number('open_porosity', '.4%')}, "
        f"closed porosity {number('closed_porosity', '.4%')}"
    )


def _tabulate(labels: list[dict[str, Any]], unit: str) -> str:
    headings = {
        "label": "Label",
        "voxels": "Voxels",
        "voxel_volume": f"Voxels, {unit}3",
        "volume": f"Mesh, {unit}3",
        "area": f"Area, {unit}2",
        "pieces": "Pieces",
        "triangles": "Triangles",
        "closed": "Closed",
        "manifold": "Manifold",
    }

    def cell(value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return f"{value:.6g}" if isinstance(value, float) else str(value)

    rows = [[*headings.values()], *([cell(label[key]) for key in headings] for label in labels)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    names = ["Name", *(label["name"] for label in labels)]
    return "\n".join(
        "  ".join([*map(str.rjust, row, widths), name])
        for row, name in zip(rows, names, strict=True)
    )


def next_command(output: str, fillable: bool = True) -> str:
    """The line that fills a mesher's file with tetrahedra, or else nothing."""
    line = shlex.join(map(os.fsdecode, _kernels.mesher_command(os.fsencode(output))))
    if line and not fillable:
        warn("The surface is open, so a mesher cannot fill it. Leave out --open.")
    return line if fillable else ""


def say_next(line: str) -> None:
    if line:
        say(f"To fill it with tetrahedra, run:\n  {line}")


def say_report(
    result: dict[str, Any],
    output: str,
    unit: str,
    as_json: bool,
    labels: list[dict[str, Any]] | None = None,
) -> None:
    figures = _figures(result)
    first_file = labels[0].get("file", output) if labels else output
    mesher = next_command(first_file, fillable=not math.isnan(figures["volume"]))
    if as_json:
        run = {"file": output, "shift": result["shift"], "backend": result["backend"], "unit": unit}
        run |= {"next": mesher} if mesher else {}
        say_json(figures | run | ({"labels": labels} if labels else {}))
        return
    if any(result["shift"]):
        say_shift(result["shift"])
    say(
        f"{output}: {figures['triangles']} triangles, {figures['points']} points, "
        f"{'closed' if figures['closed'] else 'open'}\n"
        f"Surface on {result['summary']}\n{_describe(figures, unit)}"
    )
    if "distance" in figures:
        say(
            f"Simplified from {figures['input_triangles']} triangles: "
            f"within {figures['distance']:.3g} {unit}, {figures['crossings']} crossings"
        )
    if labels:
        say(_tabulate(labels, unit))
    say_next(mesher)
