"""Works the three slice views."""

import numpy as np
from driver import WINDOW, mouse, post_mouse, settle
from paraview.simple import GetViews
from qt import (
    QApplication,
    QEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPoint,
    QPointF,
    Qt,
    QWheelEvent,
    QWidget,
)

AXIAL, CORONAL, SAGITTAL = range(3)


def views():
    found = [view for view in GetViews() if view.GetXMLName() == "VoxelCutSliceView"]
    return sorted(found, key=lambda view: view.GetProperty("Plane").GetElement(0))


def canvas(plane):
    """They lie in this order, from the top left."""
    found = [w for w in WINDOW.findChildren(QWidget, "Viewport") if w.accessibleName() == "Slice"]
    corners = {w: w.mapToGlobal(QPoint()) for w in found}
    return sorted(found, key=lambda w: (corners[w].y() // 50, corners[w].x()))[plane]


def reading(plane, position):
    """What the view says of a pixel: the object's name, the grey and the voxel."""
    widget, places = canvas(plane), (QPointF(position),) * 2
    QApplication.sendEvent(
        widget, QMouseEvent(QEvent.MouseMove, *places, Qt.NoButton, Qt.NoButton, Qt.NoModifier)
    )
    widget.grab()  # It paints at once, which repaint() need not.
    name, _, line = widget.accessibleDescription().rpartition("\n")
    grey, _, voxel = line.partition(" at ")
    return voxel and (name, float(grey), np.array(voxel.split(", "), int))


def pixels_of(plane, voxels):
    """Fits the map from voxels to pixels to what the view says, near its middle."""
    size = np.array([canvas(plane).width(), canvas(plane).height()])
    probes = (size * (0.5 + np.random.default_rng(0).uniform(-0.22, 0.22, (60, 2)))).astype(int)
    read = [(probe, reading(plane, QPoint(*probe.tolist()))) for probe in probes]
    known = np.array([[*probe, *found[2]] for probe, found in read if found])
    axes = [axis for axis in range(3) if np.ptp(known[:, 2 + axis])]
    to_voxel = np.linalg.lstsq(
        np.c_[known[:, :2], np.ones(len(known))], known[:, 2:][:, axes], None
    )[0]
    places = (np.array(voxels)[:, axes] - to_voxel[2]) @ np.linalg.inv(to_voxel[:2])
    return [QPoint(*place) for place in places.round().astype(int).tolist()]


def go_to(voxel):
    for view in views():
        view.Cursor = list(map(int, voxel))
        view.StillRender()
    settle()


def drag_pixels(plane, positions, button=Qt.LeftButton):
    post_mouse(canvas(plane), QEvent.MouseButtonPress, positions[0], button)
    for position in positions[1:]:
        post_mouse(canvas(plane), QEvent.MouseMove, position, button)
    mouse(canvas(plane), QEvent.MouseButtonRelease, positions[-1], button)


def drag(plane, *voxels):
    drag_pixels(plane, pixels_of(plane, voxels))


def press(key, plane=AXIAL):
    QApplication.postEvent(canvas(plane), QKeyEvent(QEvent.KeyPress, key, Qt.NoModifier))
    settle()


def wheel_event(notches, position, modifier=Qt.NoModifier):
    places, turn = (QPointF(position),) * 2, QPoint(0, 120 * notches)
    return QWheelEvent(*places, QPoint(), turn, Qt.NoButton, modifier, Qt.NoScrollPhase, False)


def turn_wheel(plane, notches, position=None, modifier=Qt.NoModifier):
    QApplication.postEvent(canvas(plane), wheel_event(notches, position or QPoint(9, 9), modifier))
    settle()


def picture(plane):
    image = canvas(plane).grab().toImage().convertToFormat(QImage.Format_RGB32)
    bits = image.constBits()
    content = bits.asstring(image.sizeInBytes()) if hasattr(bits, "asstring") else bytes(bits)
    return np.frombuffer(content, "u1").reshape(image.height(), -1, 4)[..., 2::-1].astype(int)
