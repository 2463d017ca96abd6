"""Where a command's work runs, and within which limits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from voxelcut import vtkScanMesher
from voxelcut._pipeline import CommandError

BACKENDS: dict[str, int] = {
    "automatic": vtkScanMesher.BACKEND_AUTOMATIC,
    "cuda": vtkScanMesher.BACKEND_CUDA,
    "cpu": vtkScanMesher.BACKEND_CPU,
}


@dataclass(frozen=True)
class Execution:
    backend: str = "automatic"
    devices: Sequence[int] = ()
    memory_limit: int = 0
    threads: int = 0

    def __post_init__(self) -> None:
        if self.devices and self.backend == "cpu":
            raise CommandError("--devices names GPUs, and --backend cpu uses none. Leave one out.")

    def apply_to(self, algorithm: Any) -> None:
        algorithm.SetBackend(BACKENDS[self.backend])
        algorithm.SetDevices(list(self.devices))
        algorithm.SetMemoryLimit(self.memory_limit)
        algorithm.SetNumberOfThreads(self.threads)
