"""`voxelcut mesh` without --iso: the surfaces of a label map, in one file or in one for each."""

import argparse
import os
import re
from collections import Counter
from pathlib import Path
from typing import Any

from voxelcut import _kernels
from voxelcut._paths import ends_in
from voxelcut._scans import OpenScan
from voxelcut._settings import Job, changed
from voxelcut.command.inputs import check_outputs
from voxelcut.command.report import label_figures, say_report
from voxelcut.command.terminal import warn_all

_PLACEHOLDER = re.compile(r"\{(label|name)\}")


def is_pattern(output: Path) -> bool:
    return bool(_PLACEHOLDER.search(output.name))


def check_pattern(output: Path) -> None:
    if found := re.search(
        r"\{(label|name).*?\}", str(output.parent / _PLACEHOLDER.sub("", output.name)), re.I
    ):
        raise ValueError(
            f"{found[0]} cannot be filled in. Write {{label}} or {{name}}, in the file's own name."
        )


def check_layer(scan: OpenScan, component: int | None) -> None:
    layers = (
        {row[0]: row[2] for row in reversed(_kernels.label_names(scan.stream))}
        if scan.stream
        else {}
    )
    if len(layers) > 1 and component is None:
        listed = ", ".join(f'{layer} with "{name}"' for layer, name in sorted(layers.items()))
        raise ValueError(
            f"Segments that overlap lie in different layers: {listed}. Choose one with --component."
        )


def _files(pattern: Path, labels: list[dict[str, Any]]) -> list[Path]:
    """A name keeps only letters, digits and hyphens. Labels of one name get their values too."""
    words = [re.sub(r"[^\w-]+", "_", label["name"]).strip("_-")[:60] for label in labels]
    counts = Counter(word.casefold() for word in words)

    def file_of(value: int, word: str) -> Path:
        name = word if word and counts[word.casefold()] == 1 else f"{word}.{value}".lstrip(".")
        fields = {"label": str(value), "name": name}
        return pattern.with_name(_PLACEHOLDER.sub(lambda found: fields[found[1]], pattern.name))

    return [file_of(label["label"], word) for label, word in zip(labels, words, strict=True)]


def _write(result: dict[str, Any], number: int | None, path: Path, job: Job) -> None:
    if not ends_in(path, ".vtp"):
        result["surfaces"].write(number, os.fsencode(path), job)
        return
    from voxelcut._outputs import arrays_of, fields_of, fields_of_labels
    from voxelcut._vtk_writers import write_vtp

    fields = fields_of_labels(result["labels"]) | fields_of(result["label_report"])
    rows = slice(None) if number is None else slice(number, number + 1)
    mesh = arrays_of(result["surfaces"].mesh(number))
    write_vtp(path, mesh, {name: column[rows] for name, column in fields.items()}, job)


def write_and_report(
    source: _kernels.Scan | _kernels.Image, scan: OpenScan, arguments: argparse.Namespace, job: Job
) -> None:
    output, groups = arguments.output, arguments.Labels or []
    job = changed(
        job,
        Labels=[group[0] for group in groups],
        MergeLabels=[
            label for group in groups for other in group[1:] for label in (other, group[0])
        ],
        ColorTable=os.fsencode(arguments.ColorTable or ""),
        SpeckVolume=arguments.MinimumVolume,
        ComputeBlocks=is_pattern(output),
        ComputeNormals=ends_in(output, ".ply", ".vtp", ".glb"),
        ComputeReport=True,
    )
    names = _kernels.label_names(scan.stream) if scan.stream else []
    is_label_map = any(
        (arguments.Labels is not None, names, arguments.ColorTable, is_pattern(output))
    )
    result = _kernels.LabelMesher().run(source, names, is_label_map, job)
    warn_all(result["warnings"])
    for fault in result["fault"]:
        raise ValueError(fault)
    labels = label_figures(result)
    files: dict[int | None, Path] = {None: output}
    if is_pattern(output):
        files = dict(enumerate(_files(output, labels)))
        check_outputs(scan, files.values(), job)
        for label, path in zip(labels, files.values(), strict=True):
            label["file"] = str(path)
    if arguments.cavities:
        _kernels.write_chunks(
            os.fsencode(arguments.cavities), [result["cavity_table"].encode()], job
        )
    for number, path in files.items():
        _write(result, number, path, job)
    say_report(result, str(output), job["unit"], arguments.json, labels)
