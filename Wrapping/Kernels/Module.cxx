// voxelcut._kernels. Its arguments have been checked by voxelcut._arrays, and are in the order of
// the array's axes.
#include "Exchange.h"

#include "Core/Grid.h"
#include "Denoise/Median.h"
#include "Isosurface/Isosurface.h"
#include "Segmentation/GrabCut.h"
#include "Segmentation/Outline.h"

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace nb = nanobind;

namespace voxelcut::python
{
namespace
{

using Triple = std::array<double, 3>;

/// Lets Ctrl-C through, without taking the interpreter's lock often.
Progress Interruptible()
{
  using Clock = std::chrono::steady_clock;
  return Progress(
    [last = std::make_shared<Clock::time_point>(Clock::now())](double)
    {
      if (Clock::now() - *last > std::chrono::milliseconds(100))
      {
        const nb::gil_scoped_acquire lock;
        if (PyErr_CheckSignals() != 0)
        {
          throw nb::python_error();
        }
        *last = Clock::now();
      }
      return true;
    });
}

/// Where one call runs, and where its results belong.
class Call
{
public:
  Call(const Input& input, int backend)
    : home_(DeviceOf(input))
    , backend_(static_cast<Backend>(backend))
  {
  }

  /// For an algorithm that can work on a volume where a GPU holds it.
  bool NeedsHost() const { return backend_ == Backend::Cpu; }

  ExecutionOptions Options(const Volume& volume) const
  {
    return { volume.device == OnHost ? backend_ : Backend::Cuda, std::max(home_, 0) };
  }

  /// `block` lies at `place`.
  Block Home(const Block& block, std::size_t bytes, int place) const
  {
    return place == home_ ? block : Transferred(block.get(), bytes, place, home_);
  }

  nb::object ExportVolume(const Block& block, const Index3& size, ScalarType type) const
  {
    const auto length = [&](int axis) { return static_cast<std::size_t>(size[axis]); };
    return Export(block, block.get(), { length(2), length(1), length(0) }, type, home_);
  }

  nb::object ExportRows(const Block& block, void* data, std::size_t rows, ScalarType type) const
  {
    return Export(block, data, { rows, 3 }, type, home_);
  }

private:
  int home_;
  Backend backend_;
};

nb::tuple Isosurface(const Input& input, bool byteSwapped, int backend, double level,
  const Triple& spacing, bool closed, bool improve)
{
  const Call call(input, backend);
  IsosurfaceExtractor extractor;
  Mesh mesh;
  Block storage;
  {
    const nb::gil_scoped_release unlocked;
    const Samples samples = SamplesOf(input, byteSwapped, call.NeedsHost());
    IsosurfaceRequest request;
    request.isovalues = { level };
    request.region = WholeRegion(samples.volume.size, closed);
    request.geometry.spacing = { spacing[2], spacing[1], spacing[0] };
    request.geometry.direction = { 0, 0, 1, 0, 1, 0, 1, 0, 0 };
    request.improve = improve;
    request.residence = samples.volume.device == OnHost ? Residence::Host : Residence::Device;
    extractor.SetOptions(call.Options(samples.volume));
    mesh = extractor.Extract(samples.volume, request, Interruptible());
    storage = call.Home(mesh.device == OnHost ? mesh.hostStorage : mesh.deviceStorage,
      mesh.storageBytes, mesh.device);
  }
  const auto rows = [&](Attribute attribute)
  {
    const MeshArray& array = mesh[attribute];
    const std::ptrdiff_t offset = mesh.device == OnHost ? array.host - mesh.hostStorage.get()
                                                        : array.device - mesh.deviceStorage.get();
    return call.ExportRows(storage, storage.get() + offset, mesh.Tuples(attribute), array.type);
  };
  return nb::make_tuple(extractor.Report().fallbackReason, rows(Attribute::Points),
    rows(Attribute::Triangles), rows(Attribute::Normals));
}

nb::tuple Median(const Input& input, bool byteSwapped, int backend, int size, bool perSlice)
{
  const Call call(input, backend);
  MedianFilter filter;
  Volume volume;
  Block output;
  {
    const nb::gil_scoped_release unlocked;
    const MedianRequest request = { size, perSlice };
    request.Check();
    const Samples samples = SamplesOf(input, byteSwapped, call.NeedsHost());
    volume = samples.volume;
    output = AllocateOn(volume.device, volume.PackedBytes());
    filter.SetOptions(call.Options(volume));
    filter.Apply(volume, request, output.get(), 1, Interruptible());
    output = call.Home(output, volume.PackedBytes(), volume.device);
  }
  return nb::make_tuple(
    filter.Report().fallbackReason, call.ExportVolume(output, volume.size, volume.type));
}

/// A seed is three indices, a radius, and whether it is object.
nb::tuple Segment(const Input& input, bool byteSwapped, int backend, const Triple& spacing,
  const std::optional<std::array<int, 6>>& box, const std::vector<std::array<double, 5>>& seeds,
  const std::optional<Input>& trimap, bool trimapSwapped, int model, double smoothness)
{
  const Call call(input, backend);
  GrabCut cutter;
  GrabCutImage image;
  Block mask;
  {
    const nb::gil_scoped_release unlocked;
    const Samples samples = SamplesOf(input, byteSwapped, true);
    image.volume = samples.volume;
    image.channels = samples.volume.stride;
    image.geometry.spacing = { spacing[2], spacing[1], spacing[0] };
    GrabCutRequest request;
    request.model = static_cast<GrabCutModel>(model);
    request.smoothness = smoothness;
    if (box)
    {
      const auto& ends = *box;
      request.box = Region{ { ends[4], ends[2], ends[0] }, { ends[5], ends[3], ends[1] } };
    }
    for (const auto& [i, j, k, radius, object] : seeds)
    {
      request.seeds.push_back(
        { object != 0, { k * spacing[2], j * spacing[1], i * spacing[0] }, radius });
    }
    Samples hints;
    if (trimap)
    {
      hints = SamplesOf(*trimap, trimapSwapped, true);
      request.trimap = hints.volume;
    }
    cutter.SetOptions(call.Options(image.volume));
    const Segmentation result = cutter.Segment(image, request, Interruptible());
    mask = AllocateOn(OnHost, image.volume.SampleCount());
    PasteMask(result, image.volume.size, reinterpret_cast<std::uint8_t*>(mask.get()), Threads());
    mask = call.Home(mask, image.volume.SampleCount(), OnHost);
  }
  return nb::make_tuple(
    cutter.Report().fallbackReason, call.ExportVolume(mask, image.volume.size, ScalarType::UInt8));
}

/// The remedy names a setting of the filters, which is an argument here.
void Raise(PyObject* kind, const Error& error)
{
  const std::string setting = "set Backend to CPU or Automatic";
  std::string text = error.what();
  if (const std::size_t at = text.find(setting); at != std::string::npos)
  {
    text.replace(at, setting.size(), "pass backend=\"cpu\"");
  }
  PyErr_SetString(kind, text.c_str());
}

void Translate(const std::exception_ptr& exception, void* /*payload*/)
{
  try
  {
    std::rethrow_exception(exception);
  }
  catch (const InvalidInput& error)
  {
    Raise(PyExc_ValueError, error);
  }
  catch (const OutOfMemory& error)
  {
    Raise(PyExc_MemoryError, error);
  }
  catch (const DeviceError& error)
  {
    Raise(PyExc_RuntimeError, error);
  }
}

}
}

NB_MODULE(_kernels, module) // NOLINT(performance-unnecessary-value-param): the macro's signature.
{
  using namespace voxelcut::python;
  // Results may be alive at exit, in a traceback or a module's globals.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(Translate);
  module.attr("version") = VOXELCUT_VERSION;
  module.def("isosurface", Isosurface);
  module.def("median", Median);
  module.def("grabcut", Segment, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
    nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg());
}
