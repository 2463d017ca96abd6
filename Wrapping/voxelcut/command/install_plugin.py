"""`voxelcut install-plugin`: puts the Python plugin, and all that it needs, beside a ParaView."""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from voxelcut._settings import Job
from voxelcut.command.terminal import say

_PACKAGE = Path(__file__).resolve().parents[1]
_NAME = "VoxelCutPython"
_QUESTION = """
import importlib.util, json, os, site, sys
from paraview import servermanager
try:
    import paraview.detail.pythonalgorithm
    site_to_mend = None
except ImportError:
    site_to_mend = site.getusersitepackages()
manager = servermanager.vtkSMProxyManager
json.dump({
    "paraview": [manager.GetVersionMajor(), manager.GetVersionMinor()],
    "python": sys.version_info[:2],
    "has_numpy": bool(importlib.util.find_spec("numpy")),
    "site_to_mend": site_to_mend,
    "folder": os.path.dirname(os.readlink("/proc/self/exe")),
}, open(sys.argv[1], "w"))
"""
# Python 3.11 dropped getargspec, which ParaView 5.11 imports before it runs any plugin. Python runs
# this line when it starts, and it acts only within ParaView's programs.
_MEND = (
    "import os; os.path.basename(os.readlink('/proc/self/exe')).startswith(('pv', 'paraview')) and "
    "vars(module := __import__('inspect')).setdefault('getargspec', module.getfullargspec)\n"
)


def _find_pvpython(given: str) -> str:
    for candidate in given, f"{given}/pvpython", f"{given}/bin/pvpython":
        if found := shutil.which(candidate):
            return str(Path(found).with_name("pvpython"))
    raise OSError(f'"{given}" is no ParaView. Name its folder, or its pvpython.')


def _call(words: list[Any], failure: str) -> None:
    result = subprocess.run(words, capture_output=True, text=True, errors="replace", check=False)
    if result.returncode != 0:
        raise OSError(f"{failure} It said: {result.stderr.strip()[-600:]}")


def _ask(pvpython: str) -> dict[str, Any]:
    with TemporaryDirectory() as folder:
        question, answer = Path(folder, "question.py"), Path(folder, "answer.json")
        question.write_text(_QUESTION)
        _call([pvpython, "--dr", question, answer], f'"{pvpython}" does not run.')
        facts: dict[str, Any] = json.loads(answer.read_text())
    if facts["paraview"] < [5, 11] or facts["python"] < [3, 10]:
        raise OSError(
            "That is ParaView {}.{} with Python {}.{}. ".format(
                *facts["paraview"], *facts["python"]
            )
            + "The plugin needs at least ParaView 5.11 and Python 3.10."
        )
    return facts


def _gather(packages: Path, host: dict[str, Any]) -> None:
    shutil.copytree(_PACKAGE, packages / "voxelcut", ignore=shutil.ignore_patterns("__pycache__"))
    if (libraries := _PACKAGE.with_name("voxelcut.libs")).is_dir():
        shutil.copytree(libraries, packages / libraries.name)
    needs = ["nanobind-backend>=1.0,<2", *([] if host["has_numpy"] else ["numpy"])]
    version = "{}.{}".format(*host["python"])
    options = ["--quiet", "--only-binary=:all:", "--python-version", version, "--target", packages]
    _call(
        [sys.executable, "-m", "pip", "install", *options, *needs], f"pip could not fetch {needs}."
    )


def run(arguments: argparse.Namespace, _job: Job) -> None:
    if not any(_PACKAGE.glob("_kernels.abi3.*")):
        raise OSError(
            "This build is for one Python alone, and comes with the compiled plugin. "
            "For the Python plugin, install the wheel and run its voxelcut."
        )
    host = _ask(_find_pvpython(arguments.paraview))
    searched = Path(host["folder"], "plugins")
    folder = (arguments.folder or searched).absolute()
    packages = folder / f"{_NAME}-packages"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder, prefix=".voxelcut-") as scratch:
            _gather(Path(scratch, "new"), host)
            if packages.exists():
                packages.rename(Path(scratch, "old"))
            Path(scratch, "new").rename(packages)
        shutil.copyfile(_PACKAGE / "plugin" / f"{_NAME}.py", folder / f"{_NAME}.py")
    except PermissionError:
        raise OSError(f'"{folder}" cannot be written. Name another with --folder.') from None
    if host["site_to_mend"]:
        mend = Path(host["site_to_mend"], "voxelcut-paraview.pth")
        mend.parent.mkdir(parents=True, exist_ok=True)
        mend.write_text(_MEND)
        say(f"Wrote {mend}, without which this ParaView loads no Python plugin.")
    say(f"Installed {folder / _NAME}.py.")
    say(
        "ParaView loads it when it starts."
        if folder == searched
        else "Load it with Tools > Manage Plugins, or name its folder in PV_PLUGIN_PATH."
    )
