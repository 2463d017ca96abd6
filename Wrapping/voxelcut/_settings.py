"""The table of settings, from which the functions, the flags and the plugin take theirs."""

import json
from enum import IntEnum
from pathlib import Path
from typing import Any, TypeAlias

Job: TypeAlias = dict[str, Any]

TABLE: dict[str, dict[str, Any]] = json.loads(
    Path(__file__).with_name("Settings.json").read_bytes()
)


class FrontEnd(IntEnum):
    """Whose names for the settings a message has."""

    FILTERS = 0
    COMMAND = 1
    FUNCTIONS = 2


def choices(setting: str) -> list[str]:
    return [choice.lower() for choice in TABLE[setting]["choices"]]


def default(setting: str) -> Any:
    """A choice comes in lower case."""
    value = TABLE[setting]["default"]
    return value.lower() if isinstance(value, str) else value


def _position(setting: str, chosen: Any) -> int:
    if str(chosen).lower() not in choices(setting):
        raise ValueError(
            f"There is no {setting.lower()} {chosen!r}. Choose from {', '.join(choices(setting))}."
        )
    return choices(setting).index(str(chosen).lower())


def changed(job: Job, **settings: Any) -> Job:
    """A copy with other settings, by their ids. A choice is given by its name."""
    return job | {
        name: _position(name, value) if "choices" in TABLE.get(name, ()) else value
        for name, value in settings.items()
    }


_DEFAULTS = changed(
    {
        "Devices": [],
        "Isosurfaces": [],
        "Labels": [],
        "MergeLabels": [],
        "ColorTable": b"",
        "Seeds": [],
        "Threshold": None,
        "numbers": False,
        "sections": False,
        "unit": "",
        "for_vtk": False,
        "progress": None,
    },
    **{name: entry["default"] for name, entry in TABLE.items() if "default" in entry},
)
# Only ParaView wants a result before it is told where to look, and arrays that nobody asked for.
_OUTSIDE_PARAVIEW = dict.fromkeys(("AutomaticBox", "ComputeScalars", "ComputeSurface"), False)
_NO_BOXES = dict.fromkeys(("BoxExtent", "SpecimenBox"))


def job(front_end: FrontEnd, **settings: Any) -> Job:
    """What the kernels take: every setting, with its default unless it is given."""
    own = {"for_vtk": True} if front_end == FrontEnd.FILTERS else _OUTSIDE_PARAVIEW
    return changed(_DEFAULTS | own | {"front_end": int(front_end)} | _NO_BOXES, **settings)


def wording(settings: Job, setting: str) -> str:
    """The name that the job's front end has for a setting."""
    entry = TABLE[setting]
    return str((setting, entry.get("flag"), entry.get("argument"))[settings["front_end"]])
