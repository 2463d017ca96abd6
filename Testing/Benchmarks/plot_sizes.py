"""Usage: plot_sizes.py RESULTS.json PICTURE.png. Plots what `voxelcut_bench sizes` measured."""

import json
import sys
from pathlib import Path

from matplotlib.figure import Figure

PANELS = {"new_isovalue": "A new isovalue", "new_data": "New data"}


def main(results: str, picture: str) -> None:
    sizes = json.loads(Path(results).read_text())["sizes"]
    figure = Figure(figsize=(9, 3.8), layout="constrained")
    panels = figure.subplots(1, len(PANELS), sharey=True)
    for axes, (key, title) in zip(panels, PANELS.items(), strict=True):
        rows = sizes[key]
        sides = [round(row["samples"] ** (1 / 3)) for row in rows]
        axes.loglog(sides, [row["flying_edges_ms"] for row in rows], "k", label="Flying edges")
        for backend, colour in (("CPU", "tab:blue"), ("CUDA", "tab:green")):
            if backend in rows[0]:
                times = [row[backend]["Automatic"] for row in rows]
                axes.loglog(sides, times, color=colour, label=backend)
        automatic = [row["automatic_ms"] for row in rows]
        axes.loglog(sides, automatic, "o", color="tab:red", fillstyle="none", label="Automatic")
        ticks = [side for side in sides if side.bit_count() == 1]
        axes.set_xticks(ticks, [f"{side}³" for side in ticks])
        axes.yaxis.set_major_formatter("{x:g}")
        axes.minorticks_off()
        axes.grid(alpha=0.3)
        axes.set(title=title, xlabel="Samples")
    panels[0].set_ylabel("Update(), ms")
    panels[0].legend()
    figure.savefig(picture, dpi=100)


if __name__ == "__main__":
    main(*sys.argv[1:])
