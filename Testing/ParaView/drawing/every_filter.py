"""Each of ParaView's filters gives the same on our surface as on a plain copy with 64-bit ids.

A filter runs in a forked process, because some crash or hang on any surface.
"""

import hashlib
import multiprocessing
import os
import signal

from paraview import servermanager, simple
from twins import contour, lumps
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkIdList, vtkMath
from vtkmodules.vtkCommonDataModel import vtkPolyData


def plain_copy(surface):
    copy = vtkPolyData()
    copy.DeepCopy(surface)
    copy.GetPolys().ConvertTo64BitStorage()
    return copy


def source_of(mesh):
    source = simple.TrivialProducer()
    source.GetClientSideObject().SetOutput(mesh)
    source.UpdatePipeline()
    return source


def contents(data):
    if data is None:
        return []
    found = [data.GetClassName()]
    if data.IsA("vtkCompositeDataSet"):
        blocks = data.NewIterator()
        blocks.InitTraversal()
        while not blocks.IsDoneWithTraversal():
            found += contents(blocks.GetCurrentDataObject())
            blocks.GoToNextItem()
    if data.IsA("vtkPointSet") and data.GetPoints():
        found.append(vtk_to_numpy(data.GetPoints().GetData()).tobytes())
        ids = vtkIdList()
        for cell in range(data.GetNumberOfCells()):
            data.GetCellPoints(cell, ids)
            found.append([ids.GetId(i) for i in range(ids.GetNumberOfIds())])
    for place in filter(None, map(data.GetAttributesAsFieldData, range(7))):
        for array in filter(None, map(place.GetArray, range(place.GetNumberOfArrays()))):
            found.append(array.GetName())
            found.append(vtk_to_numpy(array).tobytes() if array.GetNumberOfValues() else b"")
    return found


def run(name, source, results):
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    signal.setitimer(signal.ITIMER_VIRTUAL, 4)
    signal.alarm(60)
    vtkMath.RandomSeed(1)
    proxy = servermanager._getPyProxy(manager.NewProxy("filters", name))
    controller = servermanager.ParaViewPipelineController()
    controller.PreInitializeProxy(proxy)
    for port in inputs_of(proxy.SMProxy):
        port.SetInputConnection(0, source.SMProxy, 0)
    controller.PostInitializeProxy(proxy)
    proxy.UpdateVTKObjects()
    proxy.UpdatePipeline()
    algorithm = proxy.GetClientSideObject()
    ports = range(algorithm.GetNumberOfOutputPorts())
    found = [contents(algorithm.GetOutputDataObject(port)) for port in ports]
    results.send(hashlib.md5(repr(found).encode()).hexdigest())
    os._exit(0)


def result(name, source):
    """None after a crash."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=run, args=(name, source, sender))
    process.start()
    process.join()
    return receiver.recv() if receiver.poll() else None


def inputs_of(proxy):
    each = proxy.NewPropertyIterator()
    each.UnRegister(None)
    while not each.IsAtEnd():
        port = each.GetProperty()
        if port.IsA("vtkSMInputProperty") and not port.FindDomain("vtkSMProxyListDomain"):
            yield port
        each.Next()


def takes(prototype, source):
    ports = list(inputs_of(prototype))
    for port in ports:
        port.RemoveAllUncheckedProxies()
        port.AddUncheckedInputConnection(source.SMProxy, 0)
    return ports and all(port.IsInDomains() for port in ports)


surface = contour(
    lumps(), CloseSurface=1, ComputeGradients=1, NumberOfThreads=1, Isosurfaces=[120.5, 150.5]
)
surface.UpdatePipeline()
mesh = surface.GetClientSideObject().GetOutput()
ours, copy = source_of(mesh), source_of(plain_copy(mesh))
manager = servermanager.ProxyManager()
names = sorted(
    definition["key"]
    for definition in manager.NewDefinitionIterator("filters")
    if takes(manager.GetPrototypeProxy("filters", definition["key"]), copy)
)

compared, wrong = [], []
for name in names:
    expected = result(name, copy)
    if expected and result(name, ours) == expected:
        compared.append(name)
    elif expected and all(result(name, copy) == expected for _ in range(3)):
        wrong.append(name)
print("compared", len(compared), "; not repeatable:", *sorted({*names} - {*compared, *wrong}))
assert not wrong, wrong
assert len(compared) > 90 and {"LoopSubdivisionFilter", "ComputeConnectedSurfaceProperties"} <= {
    *compared
}
