"""What the plugin's reader and filters share: settings, errors, progress and figures."""

from collections.abc import Callable, Iterable
from typing import Any

import paraview
from vtkmodules.util.vtkAlgorithm import VTKPythonAlgorithmBase
from vtkmodules.vtkCommonDataModel import vtkDataObject

from voxelcut._settings import TABLE, FrontEnd, Job, job


class _AbortedError(Exception):
    pass


class Algorithm(VTKPythonAlgorithmBase):  # type: ignore[misc]
    def __init__(self, inputs: int, outputs: list[str]) -> None:
        super().__init__(nInputPorts=inputs, nOutputPorts=len(outputs), inputType="vtkImageData")
        self._outputs = outputs
        self.settings: dict[str, Any] = {}
        self.figures: dict[str, Any] = {}

    def FillOutputPortInformation(self, port: int, info: Any) -> int:
        info.Set(vtkDataObject.DATA_TYPE_NAME(), self._outputs[port])
        return 1

    def store(self, name: str, *values: Any) -> None:
        """ParaView gives a choice by its number, and a switch as 0 or 1."""
        entry, value = TABLE.get(name, {}), values[0] if len(values) == 1 else list(values)
        if "choices" in entry:
            value = entry["choices"][entry["values"].index(value) if "values" in entry else value]
        elif isinstance(entry.get("default"), bool):
            value = bool(value)
        elif "least" in entry and not entry.get("real"):
            value = max(value, 0)
        if self.settings.get(name) != value:
            self.settings[name] = value
            self.Modified()

    def AddDevice(self, number: int) -> None:
        self.store("Devices", [*self.settings.get("Devices", ()), number])

    def RemoveAllDevices(self) -> None:
        self.store("Devices", [])

    def job(self) -> Job:
        def report(fraction: float) -> None:
            self.UpdateProgress(fraction)
            if self.GetAbortExecute():
                raise _AbortedError

        return job(FrontEnd.FILTERS, progress=report, **self.settings)

    def warn(self, warnings: Iterable[str]) -> None:
        for warning in warnings:
            paraview.print_warning(f"{type(self).__name__}: {warning}")

    def account(self, result: dict[str, Any]) -> None:
        self.warn(result["warnings"])
        self.figures |= {
            "LastBackend": result["backend"],
            "ExecutionSummary": result["summary"],
            "FallbackReason": result["fallback"],
        }

    def guarded(self, work: Callable[[], object]) -> int:
        """A request succeeds regardless. A failed one would leave old data in later filters."""
        self.figures = {}
        try:
            work()
        except _AbortedError:
            pass
        except (MemoryError, OSError, RuntimeError, ValueError) as error:
            self.figures = {"LastError": str(error)}
            paraview.print_error(f"{type(self).__name__}: {error}")
        return 1
