"""Runs the command as `python -m voxelcut`."""

import sys

from voxelcut.command import main

sys.exit(main())
