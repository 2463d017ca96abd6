"""The pictures of a measurement's page, as SVG."""

import io
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from voxelcut._images import adopted
from voxelcut.command.tables import Columns

SOLID, OPEN, CLOSED, OUTLINE = "#55616e", "#1f8fe0", "#f07c12", "#19c45a"
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "voxelcut",
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.edgecolor": "none",
}


def use_style() -> None:
    """Whatever the user's own settings for Matplotlib are, the page looks the same."""
    matplotlib.rcdefaults()
    matplotlib.rcParams.update(_STYLE)


def _panels(count: int, height: float = 2.9, **settings: Any) -> tuple[Figure, Any]:
    figure = Figure((9, height))
    figure.subplots_adjust(0.07, 0.52 / height, 0.985, 1 - 0.28 / height, wspace=0.24)
    return figure, figure.subplots(1, count, **settings)


def _svg(figure: Figure) -> bytes:
    file = io.BytesIO()
    figure.savefig(
        file, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
    )
    return file.getvalue()


def sections(cuts: Sequence[Any], unit: str) -> bytes:
    """Across z, y and x."""
    cuts = cuts[::-1]
    figure, panels = _panels(3, 3.2)
    greys = np.concatenate([adopted(cut[2]).ravel() for cut in cuts])
    greys = greys[np.isfinite(greys)]
    low, high = np.quantile(greys, [0.002, 0.998]) if len(greys) else (0, 1)
    tints = np.array([matplotlib.colors.to_rgb(c) for c in (SOLID, SOLID, OPEN, CLOSED)])
    for panel, axes, (index, (width, height), values, contents) in zip(
        panels, ("zxy", "yxz", "xyz"), cuts, strict=True
    ):
        content = adopted(contents)
        shade = (
            (np.nan_to_num(adopted(values)) - low) / (high - low)
            if high > low
            else 0.7 + 0 * content
        )
        pixels = np.repeat(shade.clip(0, 1)[..., None], 3, 2)
        pixels[content > 1] = 0.3 * pixels[content > 1] + 0.7 * tints[content[content > 1]]
        panel.imshow(
            (255 * pixels).astype(np.uint8), extent=(0, width, height, 0), interpolation="none"
        )
        # A rim closes the outline where the specimen meets the border.
        rows, columns = content.shape
        x, y = (np.arange(-0.5, n + 1) * side / n for n, side in ((columns, width), (rows, height)))
        if content.any():
            outline = panel.contour(
                x, y, np.pad(content > 0, 1), [0.5], colors=OUTLINE, linewidths=1.3
            )
            for artist in panel.collections or [outline]:
                artist.set_clip_on(False)
        panel.set(xlim=(0, width), ylim=(height, 0), title=f"{axes[0]} = {index}")
        panel.set(xlabel=f"{axes[1]}, {unit}", ylabel=f"{axes[2]}, {unit}")
        if height < width / 8:
            panel.set(yticks=[], ylabel=axes[2])
        panel.spines[:].set_visible(False)
    return _svg(figure)


def threshold(curves: Columns, facts: dict[str, Any], is_inverted: bool) -> bytes:
    figure, (left, right) = _panels(2)
    greys, shares = curves["histogram_grey"], 100 * curves["histogram_share"]
    edges = np.append(greys, 2 * greys[-1] - greys[-2])
    is_pore = ((edges[:-1] + edges[1:]) / 2 < facts["threshold"]) != is_inverted
    for chosen, colour, label in (is_pore, OPEN, "pore"), (~is_pore, SOLID, "solid"):
        left.stairs(np.where(chosen, shares, 0), edges, fill=True, color=colour, label=label)
    left.set(xlabel="Grey value", ylabel="Share of the specimen, %", title="Grey values")
    right.plot(curves["sweep_threshold"], 100 * curves["sweep_porosity"], color=SOLID)
    right.plot(facts["threshold"], 100 * facts["total_porosity"], "o", color=CLOSED)
    right.set(xlabel="Threshold", ylabel="Total porosity, %", title="Porosity by threshold")
    for panel in left, right:
        panel.axvline(facts["threshold"], color=CLOSED, linewidth=1, label="threshold")
    left.legend()
    return _svg(figure)


def sizes(table: Columns, facts: dict[str, Any], unit: str) -> bytes:
    figure, panels = _panels(2)
    diameters = table["equivalent_diameter"]
    edges = np.geomspace(diameters.min() / 1.1, diameters.max() * 1.1, 31)
    weights = {"number": None, "volume": table["voxels"]}
    for panel, (by, weight) in zip(panels, weights.items(), strict=True):
        counts = np.histogram(diameters, edges, weights=weight)[0]
        panel.stairs(100 * counts / counts.sum(), edges, fill=True, color=OPEN)
        for share, style in (10, ":"), (50, "-"), (90, "--"):
            at = facts[f"d{share}_by_{by}"]
            panel.axvline(at, color=SOLID, linestyle=style, linewidth=1, label=f"D{share}")
        panel.set(xscale="log", xlabel=f"Equivalent diameter, {unit}", ylabel="Share, %")
        steps = (1, 2, 5) if edges[-1] > 5 * edges[0] else range(1, 10)
        panel.xaxis.set(major_locator=LogLocator(subs=steps), minor_formatter=NullFormatter())
        panel.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        panel.set_title(f"By {by}")
    panels[0].legend()
    return _svg(figure)


def depth(curves: Columns, facts: dict[str, Any], unit: str) -> bytes:
    figure, panels = _panels(3, 2.6, sharey=True)
    for panel, axis in zip(panels, "zyx", strict=True):
        depths, shares = curves[f"depth_{axis}"], 100 * curves[f"porosity_{axis}"]
        panel.plot(
            depths, shares, color=OPEN, linewidth=1.2, marker="." if len(depths) < 20 else ""
        )
        panel.axhline(100 * facts["total_porosity"], color=SOLID, linewidth=0.8, linestyle="--")
        panel.set(xlabel=f"Depth along {axis}, {unit}")
    panels[0].set(ylabel="Porosity, %", ylim=(0, None))
    return _svg(figure)


def thickness(curves: Columns, facts: dict[str, Any], unit: str) -> bytes:
    figure, panels = _panels(2)
    kinds = ("thickness", "tb_th", "solid", SOLID), ("separation", "tb_sp", "pores", OPEN)
    for panel, (name, key, phase, colour) in zip(panels, kinds, strict=True):
        middles, shares = curves[f"{name}_diameter"], 100 * curves[f"{name}_share"]
        if len(middles) > 1:
            edges = np.append(middles, middles[-1] + middles[1]) - middles[1] / 2
            panel.stairs(shares, edges, fill=True, color=colour)
            panel.axvline(facts[key], color=CLOSED, linewidth=1, label="mean")
            panel.legend()
        panel.set(xlim=(0, None), xlabel=f"Diameter, {unit}", ylabel=f"Share of the {phase}, %")
        panel.set_title(f"{name.title()}")
    return _svg(figure)
