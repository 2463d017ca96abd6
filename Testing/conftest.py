import os
from pathlib import Path

import pytest

# Open MPI then starts without probing for networks, and a waiting rank leaves its core to others.
for name, value in ("pml", "ob1"), ("ess_singleton_isolated", "1"), ("mpi_yield_when_idle", "1"):
    os.environ.setdefault(f"OMPI_MCA_{name}", value)


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def real_data():
    folder = Path(os.environ.get("VOXELCUT_DATA", "missing"))
    if not (folder / "volumes").is_dir():
        pytest.skip("The real volumes are missing. Set VOXELCUT_DATA.")
    return folder
