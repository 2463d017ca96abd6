"""A measurement as one HTML page, which needs no other file and no network."""

import base64
import html
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

from voxelcut._measurements import Figure, figures_of
from voxelcut.command import plots
from voxelcut.command.tables import Columns, power_of

_MOST_ROWS = {"pores": 10, "particles": 10, "labels": 200}
_HEADINGS = {
    "label": "Label",
    "name": "Name",
    "number": "No.",
    "voxels": "Voxels",
    "volume": "Volume",
    "equivalent_diameter": "Diameter",
    "area": "Area",
    "sphericity": "Sphericity",
    "major_length": "Length",
    "center": "Centre",
    "mean_grey": "Mean grey",
    "touches_border": "At the border",
}


def _tag(name: str, text: str, kind: str = "") -> str:
    """Of plain text."""
    attribute = f' class="{kind}"' if kind else ""
    return f"<{name}{attribute}>{html.escape(text)}</{name}>"


def _raised(text: str) -> str:
    return re.sub(r"(?<=[ml])[23]$", lambda power: "²³"[int(power[0]) - 2], text)


def _picture(svg: bytes, caption: str, legend: str = "") -> str:
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
    image = f'<img alt="{html.escape(caption)}" src="{source}">'
    return f"<figure>{image}<figcaption>{legend}{html.escape(caption)}</figcaption></figure>"


def _definitions(figures: Iterable[Figure]) -> str:
    rows = (
        _tag("th", f.title) + _tag("td", _raised(f.text), "value") + _tag("td", f.definition)
        for f in figures
    )
    return f'<table class="figures">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'


def _cell(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return ", ".join(f"{part:.4g}" for part in value)
    if value != value:
        return ""
    if isinstance(value, np.bool_):
        return "yes" if value else "no"
    return f"{value:{'.0f' if value >= 1e4 else '.4g'}}" if isinstance(value, float) else str(value)


def _largest(table: Columns, kind: str, unit: str) -> str:
    keys = [key for key in _HEADINGS if key in table and not (key == "number" and "label" in table)]
    units = ("", f", {unit}", f", {unit}²", f", {unit}³")
    count, shown = len(table["number"]), min(len(table["number"]), _MOST_ROWS[kind])
    rows = ["".join(_tag("th", _HEADINGS[key] + units[power_of(key)]) for key in keys)]
    rows += ["".join(_tag("td", _cell(table[key][row])) for key in keys) for row in range(shown)]
    which = "first" if kind == "labels" else "largest"
    caption = f"These are the {shown} {which} of {count}. " if shown < count else ""
    return f'<table class="objects">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>' + _tag(
        "p", f"{caption}The file {kind}.csv lists all, with their principal axes.", "aside"
    )


def _sensitivity(curves: Columns, facts: dict[str, Any]) -> str:
    thresholds, shares = curves["sweep_threshold"], curves["sweep_porosity"]
    if len(thresholds) < 20:
        return "The grey values in the specimen, and its porosity at other thresholds."
    at = int(np.searchsorted(thresholds, facts["threshold"]))
    step = len(thresholds) // 20
    low, high = max(at - step, 0), min(at + step, len(thresholds) - 1)
    return (
        f"At a threshold of {thresholds[low]:.6g} the same specimen is {shares[low]:.2%} pore, "
        f"and at {thresholds[high]:.6g} it is {shares[high]:.2%}."
    )


def _between(figures: Sequence[Figure], first: str, end: str = "") -> Sequence[Figure]:
    keys = [*(figure.key for figure in figures), ""]
    return figures[keys.index(first) : keys.index(end)]


def compose(
    result: dict[str, Any], facts: dict[str, Any], table: Columns, curves: Columns, inverts: bool
) -> bytes:
    plots.use_style()
    figures, unit, kind = figures_of(result), facts["unit"], facts["table_of"]
    by_key = {figure.key: figure for figure in figures}
    legend = "".join(
        f'<span class="key" style="--colour: {colour}">{name}</span>'
        for name, colour in (
            ("open pore", plots.OPEN),
            ("closed pore", plots.CLOSED),
            ("outline of the specimen", plots.OUTLINE),
        )
    )
    sizes = thickness = ""
    if len(table["number"]):
        caption = f"The sizes of the {kind}, as balls of the same volume."
        sizes = _picture(plots.sizes(table, facts, unit), caption) + _largest(table, kind, unit)
    if len(curves.get("thickness_share", ())) or len(curves.get("separation_share", ())):
        caption = "The diameter of the largest ball that fits, at each voxel."
        thickness = _picture(plots.thickness(curves, facts, unit), caption)
    voxel = " × ".join(f"{side:.5g}" for side in facts["spacing"])  # noqa: RUF001
    texts = {
        "name": Path(facts["scan"]).absolute().name,
        "size": " × ".join(map(str, facts["size"])),  # noqa: RUF001
        "voxel": f"of {voxel} mm" if unit == "mm" else "of unknown size, so lengths are in voxels",
        "specimen": result["specimen_text"],
        "objects": kind.title(),
        "command": facts["command"],
        "version": facts["version"],
    }
    headlines = ("total_porosity", "open_porosity", "closed_porosity", "pores")
    markup = {
        "headlines": "".join(
            f"<div>{_tag('b', by_key[key].text)}{html.escape(by_key[key].title)}</div>"
            for key in headlines
        ),
        "notes": "".join(_tag("li", note) for note in facts["notes"]),
        "sections": _picture(
            plots.sections(result["sections"], unit), "Slices through its middle.", legend
        ),
        "porosity": _definitions(_between(figures, "threshold", "objects")),
        "threshold": _picture(plots.threshold(curves, facts, inverts), _sensitivity(curves, facts)),
        "depth": _picture(
            plots.depth(curves, facts, unit),
            "The porosity of each layer of the specimen. The dashed line is that of the whole.",
        ),
        "diameters": _definitions(_between(figures, "objects", "bv_tv")),
        "sizes": sizes,
        "structure": _definitions(_between(figures, "bv_tv")),
        "thickness": thickness,
    }
    template = Template(Path(__file__).with_name("page.html").read_text("utf-8"))
    escaped = {key: html.escape(text) for key, text in texts.items()}
    return template.substitute(escaped | markup).encode(errors="replace")
