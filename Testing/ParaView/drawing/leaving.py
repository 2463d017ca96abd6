"""Deletes filters and closes views in every order, and quits in the middle of the last."""

import gc
import itertools
import sys

from paraview import simple
from twins import contour, covered, drawn_from, lumps, new_view, own_source, picture

volume = lumps()


def scene():
    parts = {"filter": contour(volume), "view": new_view(), "other view": new_view()}
    for view in parts["view"], parts["other view"]:
        display = simple.Show(parts["filter"], view)
        assert covered(picture(view)) > 0.02 and drawn_from(display) == own_source(view)
    return parts


def delete(parts, name):
    simple.SetActiveSource(None)
    simple.Delete(parts.pop(name))
    gc.collect()
    for view in (part for name, part in parts.items() if "view" in name):
        if "filter" in parts:
            parts["filter"].Isosurfaces = [parts["filter"].Isosurfaces[0] + 1]
        assert (covered(picture(view)) > 0.02) == ("filter" in parts)


last = sys.argv[2]
if last == "everything":
    for order in itertools.permutations(("filter", "view", "other view")):
        parts = scene()
        for name in order:
            delete(parts, name)
    parts = scene()
    simple.ResetSession()
else:
    parts = scene()
    kept = parts["filter"].GetClientSideObject().GetOutput().GetPoints()
    if last != "nothing":
        delete(parts, last)
