"""Runs inside `paraview`, and works its widgets with the mouse and the keyboard."""

import ctypes
import os
import runpy
import sys
import traceback
from pathlib import Path

from qt import (
    QT_CORE,
    QAbstractButton,
    QAction,
    QApplication,
    QDockWidget,
    QEvent,
    QKeyEvent,
    QMainWindow,
    QMetaObject,
    QMouseEvent,
    QPoint,
    QPointF,
    Qt,
    QTimer,
    QWidget,
)

WINDOW = next(w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow))


def settle():
    """QTest.qWait, but with the interpreter's lock held, which ParaView's trace takes for granted.
    For the same reason, events are posted and not sent."""
    for _ in range(5):  # One slow event can take up a whole wait.
        ctypes.PyDLL(QT_CORE)._ZN5QTest5qWaitEi(25)


def find(name, kind=QWidget, parent=WINDOW):
    return next(w for w in parent.findChildren(kind, name) if w.isVisible())


def action(name):
    return WINDOW.findChild(QAction, name)


def trigger(name):
    assert action(name).isEnabled(), name
    QMetaObject.invokeMethod(action(name), "trigger", Qt.QueuedConnection)
    settle()


def click(name):
    button = find(name, QAbstractButton)
    assert button.isEnabled(), name
    for kind in QEvent.MouseButtonPress, QEvent.MouseButtonRelease:
        mouse(button, kind, QPoint(8, button.height() // 2))


def apply():
    click("Accept")


def type_into(widget, text):
    widget.setFocus()
    widget.selectAll()
    for key, letter in *((0, letter) for letter in text), (Qt.Key_Return, ""):
        QApplication.postEvent(widget, QKeyEvent(QEvent.KeyPress, key, Qt.NoModifier, letter))


def answering(*answers):
    """Has each answer work on one of the dialogs that open next."""
    waiting, seen = list(answers), []

    def look():
        dialog = QApplication.activeModalWidget()
        answer = waiting.pop(0) if dialog and dialog not in seen else None
        if waiting:
            QTimer.singleShot(100, look)
        if answer:
            seen.append(dialog)
            answer(dialog)

    QTimer.singleShot(100, look)


def file_named(path):
    def answer(dialog):
        find("EntityName", parent=dialog).setText(str(Path(path).absolute()))
        QMetaObject.invokeMethod(dialog, "accept", Qt.QueuedConnection)

    return answer


def post_mouse(widget, kind, position, button=Qt.LeftButton):
    changed = Qt.NoButton if kind == QEvent.MouseMove else button
    held = Qt.NoButton if kind == QEvent.MouseButtonRelease else button
    places = QPointF(position), QPointF(widget.mapToGlobal(position))
    QApplication.postEvent(widget, QMouseEvent(kind, *places, changed, held, Qt.NoModifier))


def mouse(widget, kind, position, button=Qt.LeftButton):
    post_mouse(widget, kind, position, button)
    settle()


def photograph(name):
    WINDOW.findChild(QDockWidget, "outputWidgetDock").hide()
    settle()
    assert QApplication.primaryScreen().grabWindow(WINDOW.winId()).save(f"{name}.png")


def fail(*exception):
    traceback.print_exception(*exception, file=sys.__stderr__)
    QApplication.primaryScreen().grabWindow(0).save("failure.png")
    os._exit(1)


def run(scenario):
    sys.excepthook = fail

    def play():
        WINDOW.setGeometry(0, 0, 1280, 1000)
        docks = [
            WINDOW.findChild(QDockWidget, f"{name}Dock")
            for name in ("pipelineBrowser", "properties")
        ]
        WINDOW.resizeDocks(docks, [130, 700], Qt.Vertical)
        WINDOW.resizeDocks(docks, [380, 380], Qt.Horizontal)
        settle()
        runpy.run_path(scenario)
        Path("finished").touch()
        QApplication.quit()

    QTimer.singleShot(0, play)
    QTimer.singleShot(1000 * int(os.environ.get("PATIENCE", 200)), lambda: fail(TimeoutError()))
