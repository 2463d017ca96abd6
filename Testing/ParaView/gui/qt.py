"""The Qt that this ParaView runs on: 5 through PyQt, or 6 through PySide."""

from pathlib import Path

if "libQt6Core" in Path("/proc/self/maps").read_text():
    from PySide6.QtCore import *
    from PySide6.QtGui import *
    from PySide6.QtWidgets import *

    QT_CORE = "libQt6Core.so.6"
else:
    from PyQt5.QtCore import *
    from PyQt5.QtGui import *
    from PyQt5.QtWidgets import *

    QT_CORE = "libQt5Core.so.5"
