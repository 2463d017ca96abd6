"""Usage: editor_benchmark.py CT LABELS KIDNEY LIVER [WIDTHxHEIGHT]

Times the editor in the real `paraview`, in a window of that size. The CT and its label map are
resampled to 512 x 512 voxels a slice. KIDNEY and LIVER are two labels.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from scipy import ndimage

import voxelcut

GUI = Path(__file__).resolve().parents[1] / "ParaView" / "gui"


def prepare(folder, paths, organs, depth, count):
    """The two organs are left out of the objects, of which there are then `count`."""
    ct, labels = map(voxelcut.read, paths)
    shape = np.array([depth, 512, 512])
    picks = np.ix_(
        *(np.arange(new) * old // new for new, old in zip(shape, ct.array.shape, strict=True))
    )
    place = ct.affine @ np.diag([*(ct.array.shape / shape), 1])
    grey = ndimage.zoom(ct.array, shape / ct.array.shape, order=1, grid_mode=True, mode="nearest")
    sizes = np.bincount(labels.array.ravel())
    others = [label for label in np.argsort(-sizes)[1:] if label not in organs][:10]
    numbers = np.zeros(len(sizes), "u1")
    numbers[others] = np.arange(1, 11)
    fine = numbers[labels.array][picks]
    slabs = (np.arange(512) // 8 % (count // 10) * 10).astype("u1")
    voxelcut.write(folder / "ct.nrrd", grey, affine=place)
    voxelcut.write(folder / "labels.nrrd", (fine + slabs) * (fine > 0), affine=place)
    boxes = [ndimage.find_objects((labels.array[picks] == organ).view("u1"))[0] for organ in organs]
    ends = [[[max(axis.start - 8, 0), axis.stop + 8] for axis in box[::-1]] for box in boxes]
    (folder / "boxes.json").write_text(
        json.dumps(dict(zip(("kidney", "liver"), ends, strict=True)))
    )


def measure():
    from driver import WINDOW, answering, apply, click, file_named, settle, trigger
    from paraview.simple import GetActiveSource, GetRenderViews
    from qt import QApplication, QEvent, QMouseEvent, QPoint, QPointF, Qt
    from slices import canvas, go_to, pixels_of, press, wheel_event

    def send(kind, position, button):
        held = Qt.NoButton if kind == QEvent.MouseButtonRelease else button
        event = QMouseEvent(kind, QPointF(position), QPointF(position), button, held, Qt.NoModifier)
        QApplication.sendEvent(axial, event)

    def drag(*positions, button=Qt.LeftButton):
        send(QEvent.MouseButtonPress, positions[0], button)
        for position in positions[1:]:
            send(QEvent.MouseMove, position, button)
        send(QEvent.MouseButtonRelease, positions[-1], button)

    def rest():
        while GetActiveSource().Edits:
            settle()

    def show_surfaces():
        """The editor does that itself, at once if it is quick and otherwise after a pause."""
        if editor.GetMTime() > editor.GetOutputDataObject(1).GetMTime():
            GetActiveSource().UpdatePipeline()
            GetRenderViews()[0].StillRender()

    def report(title, act, count, *then):
        times = []
        for turn in range(count):
            start = time.perf_counter()
            for step in partial(act, turn), *then:
                step()
                QApplication.sendPostedEvents(None, QEvent.UpdateRequest)
            times.append(1000 * (time.perf_counter() - start))
        some = max(1, count // 20)
        medians = map(np.median, (times, times[:some], times[-some:]))
        text = "{}: {:.1f} ms, at first {:.1f} and at last {:.1f}".format(title, *medians)
        print(text, file=sys.__stdout__, flush=True)
        rest()

    def time_all(organs):
        middle = axial.rect().center()
        report("an unchanged frame", lambda _: axial.update(), 100)
        pages = [wheel_event(1 - turn // 20 % 2 * 2, middle) for turn in range(100)]
        report("paging", lambda turn: QApplication.sendEvent(axial, pages[turn]), 100)
        report("window", lambda _: drag(middle, middle + QPoint(0, 1), button=Qt.RightButton), 100)
        for name, box in organs.items():
            click("AddObject")
            rest()
            centre = np.mean(box, 1).astype(int)
            go_to(centre)
            first, last, inside = pixels_of(0, [*np.transpose(box), centre])

            def draw_box(turn, ends=(first, last)):
                drag(*(end + QPoint(2 * turn, 2 * turn) for end in ends))

            def stroke(turn, at=inside):
                drag(at, at + QPoint(9, 3 * turn - 12))

            report(f"box, {name}, in all views", draw_box, 3, show_surfaces)
            press(Qt.Key_O)
            report(f"stroke, {name}, in all views", stroke, 9, show_surfaces)
        press(Qt.Key_P)
        offsets = np.random.default_rng(0).integers(-99, 99, (1000, 2)).tolist()

        def brush(turn):
            drag(*(middle + QPoint(*offsets[turn]) + QPoint(3 * i, i) for i in range(10)))

        report("brush, in all views", lambda turn: brush(-1 - turn), 9, show_surfaces)
        report("brush", brush, len(offsets))

    WINDOW.setGeometry(0, 0, *map(int, os.environ["WINDOW"].split("x")))
    answering(file_named("ct.nrrd"))
    trigger("VoxelCutScanReader")
    apply()
    trigger("VoxelCutGPUSegmentation")
    answering(file_named("labels.nrrd"))
    click("StartFrom")
    settle()
    axial, editor = canvas(0), GetActiveSource().GetClientSideObject()
    time_all(json.loads(Path("boxes.json").read_text()))


def main(ct, labels, kidney, liver, window="1920x1080"):
    for depth, count in (300, 10), (300, 100), (600, 10):
        print(f"{depth} slices, {count} objects", flush=True)
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            prepare(folder, (ct, labels), [int(kidney), int(liver)], depth, count)
            start = f"import sys; sys.path.insert(0, {str(GUI)!r}); import driver; "
            (folder / "start.py").write_text(
                f"{start}driver.run({str(Path(__file__).resolve())!r})"
            )
            private = {"HOME": name, "PATIENCE": "900", "PYTHONDONTWRITEBYTECODE": "1"}
            private["WINDOW"] = window
            words = ["paraview", "--dr", "--script=start.py"]
            subprocess.run(words, cwd=folder, env=os.environ | private, check=True)


main(*sys.argv[1:]) if __name__ == "__main__" else measure()
