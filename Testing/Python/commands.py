"""Runs the command of the package under test."""

import json
import subprocess
import sys


def run(*words):
    command = [sys.executable, "-m", "voxelcut", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def report(*words):
    result = run(*words, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)
