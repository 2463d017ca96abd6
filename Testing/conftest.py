import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def real_data():
    folder = Path(os.environ.get("VOXELCUT_DATA", "missing"))
    if not (folder / "volumes").is_dir():
        pytest.skip("The real volumes are missing. Set VOXELCUT_DATA.")
    return folder
