"""Shows a surface with our representation and with ParaView's own, and compares the pictures.

The scenarios beside this file run in pvpython. Their first argument is the back end.
"""

import sys
from contextlib import contextmanager

import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkImageData

BACKEND = sys.argv[1]
SIZE = [300, 240]


def new_view(make=simple.CreateRenderView):
    view = make()
    view.ViewSize, view.OrientationAxesVisibility = SIZE, 0
    return view


def own_source(view):
    """Where our mapper should take the triangles from in this view."""
    simple.Render(view)
    on_nvidia = "vendor string:  NVIDIA" in view.GetRenderWindow().ReportCapabilities()
    return "GPU" if BACKEND == "CUDA" and on_nvidia else "Host"


def drawn_from(display):
    display.UpdatePropertyInformation()
    return display.GetPropertyValue("DrawnFrom")


def picture(view):
    simple.Render(view)
    image = view.SMProxy.CaptureWindow(1)
    image.UnRegister(None)
    return vtk_to_numpy(image.GetPointData().GetScalars())[:, :3].astype(int)


def covered(pixels):
    return (pixels != pixels[0]).any(axis=1).mean()


def lumps(origin=(0, 0, 0), spacing=(1, 1, 1)):
    """A source of a few lumps, with arrays to colour them by."""
    z, y, x = np.mgrid[:20, :22, :24]
    image = vtkImageData()
    image.SetDimensions(24, 22, 20)
    image.SetOrigin(origin)
    image.SetSpacing(spacing)

    def add(place, name, values):
        array = numpy_to_vtk(values.reshape(-1, *values.shape[3:]), deep=True)
        array.SetName(name)
        place.AddArray(array)

    points = image.GetPointData()
    add(points, "Grey", np.int16(100 * (np.sin(x / 3) + np.cos(y / 2.5) * np.sin(z / 3.5 + 1))))
    add(points, "Height", np.where(x > 18, np.nan, z + 1.0))
    add(points, "Paint", np.float32(np.stack([x / 24, y / 22, z / 20], -1)))
    add(points, "Labels", np.uint8(x // 9 * (y > 6)))
    add(image.GetCellData(), "Row", np.int32(y[1:, 1:, 1:]))
    points.SetActiveScalars("Grey")
    source = simple.TrivialProducer()
    source.GetClientSideObject().SetOutput(image)
    source.UpdatePipeline()
    return source


def contour(source, **settings):
    settings = {"ContourBy": ["POINTS", "Grey"], "Isosurfaces": [40.5], **settings}
    return simple.GPUMarchingCubes(Input=source, Backend=BACKEND, **settings)


@contextmanager
def changed(proxies, **settings):
    before = [{name: plain(getattr(proxy, name)) for name in settings} for proxy in proxies]
    for proxy in proxies:
        assign(proxy, settings)
    yield
    for proxy, values in zip(proxies, before, strict=True):
        assign(proxy, values)


def assign(proxy, settings):
    for name, value in settings.items():
        setattr(proxy, name, value)


def plain(value):
    return value.GetData() if hasattr(value, "GetData") else value


class Twins:
    def __init__(self, surface, views):
        self.views = views
        self.displays = [
            simple.Show(surface, views[0]),
            simple.Show(surface, views[1], "GeometryRepresentation"),
        ]
        self.own = own_source(views[0])
        self.colour_by(None)
        for view in views:
            view.CameraFocalPoint, view.CameraPosition = [0, 0, 0], [2, 1, 3]
            simple.ResetCamera(view)

    def colour_by(self, *array):
        for display in self.displays:
            if array[0]:
                simple.ColorBy(display, array)
                display.RescaleTransferFunctionToDataRange(False, True)
            else:
                display.ColorArrayName = ["POINTS", ""]
        return self.displays[0].LookupTable

    def agree(self, name, source=None, least=0.02):
        """Returns our picture."""
        ours, theirs = map(picture, self.views)
        differing = (np.abs(ours - theirs).max(axis=1) > 2).mean()
        if differing > 0.0005:
            for view, whose in zip(self.views, ("ours", "theirs"), strict=True):
                simple.SaveScreenshot(f"{whose}.png", view)
        assert differing <= 0.0005, (name, differing)
        assert covered(theirs) >= least, (name, covered(theirs))
        assert drawn_from(self.displays[0]) == (source or self.own), name
        return ours

    def close(self):
        for display in self.displays:
            display.Visibility = 0
