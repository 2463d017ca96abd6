"""With no room for its buffers, a surface gives a message, and the next one is drawn again."""

import resource
from pathlib import Path

from paraview import simple
from twins import BACKEND, covered, new_view, picture

view = new_view()
phantom = simple.ConcretePhantom(Dimensions=[200, 200, 200])
surface = simple.GPUMarchingCubes(Input=phantom, Isosurfaces=[25000], Backend=BACKEND)
simple.Show(surface, view)
assert covered(picture(view)) > 0.1

surface.Isosurfaces = [36000]  # In the noise, where it has millions of triangles.
view.Update()
# A software renderer takes its buffers from this process's address space.
used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (40 << 20), resource.RLIM_INFINITY))
assert covered(picture(view)) == 0
resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
assert surface.GetDataInformation().GetNumberOfCells() > 5e6

surface.Isosurfaces = [25000]
assert covered(picture(view)) > 0.1
