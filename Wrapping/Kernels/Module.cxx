// voxelcut._kernels. Its arguments have been checked by voxelcut._arrays, and are in the order of
// the array's axes.
#include "Exchange.h"
#include "Unlocked.h"

#include "Core/Grid.h"
#include "Denoise/Median.h"
#include "Isosurface/Isosurface.h"
#include "Isosurface/SampleSurvey.h"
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

/// The back end, and the most threads.
using Execution = std::tuple<int, int>;

/// Where one call runs, and where its results belong.
class Call
{
public:
  Call(const Argument& input, const Execution& execution)
    : home_(DeviceOf(std::get<Input>(input)))
    , backend_(static_cast<Backend>(std::get<0>(execution)))
    , threads_(std::get<1>(execution))
  {
  }

  void Run(const std::function<void(const Progress&)>& work) const { RunUnlocked(threads_, work); }

  /// For an algorithm that can work on a volume where a GPU holds it.
  bool NeedsHost() const { return backend_ == Backend::Cpu; }

  ExecutionOptions Options(const Volume& volume) const
  {
    return { volume.device == OnHost ? backend_ : Backend::Cuda, std::max(home_, 0), 0, threads_ };
  }

  /// `block` lies at `place`.
  Block Home(const Block& block, std::size_t bytes, int place) const
  {
    return place == home_ ? block : Transferred(block.get(), bytes, place, home_);
  }

  nb::object ExportVolume(const Block& block, const Index3& size, nb::dlpack::dtype type) const
  {
    const auto length = [&](int axis) { return static_cast<std::size_t>(size[axis]); };
    return Export(block, block.get(), { length(2), length(1), length(0) }, type, home_);
  }

  nb::object ExportRows(const Block& block, void* data, std::size_t rows, ScalarType type) const
  {
    return Export(block, data, { rows, 3 }, DtypeOf(type), home_);
  }

private:
  int home_;
  Backend backend_;
  int threads_;
};

std::string Worded(const Note& note)
{
  return note.For(FrontEnd::Functions);
}

/// Why a surface is empty or the whole box, or else nothing.
Note Judge(const Samples& samples, double level, bool closed, const Mesh& mesh)
{
  Volume volume = samples.volume;
  if (mesh.counts.triangles != 0 &&
    !(closed && mesh.counts.triangles == TrianglesOfWholeBox(volume.size)))
  {
    return {};
  }
  const Block onHost = volume.device == OnHost
    ? nullptr
    : Transferred(volume.data, volume.PackedBytes(), volume.device, OnHost);
  volume.data = onHost ? onHost.get() : volume.data;
  SampleSurvey survey(level, volume.SampleCount());
  survey.Include(volume, Threads());
  return survey.Verdict();
}

nb::tuple Isosurface(const Argument& input, const Execution& execution, double level,
  const Triple& spacing, bool closed, bool improve)
{
  const Call call(input, execution);
  Note fallback;
  Note warning;
  Mesh mesh;
  Block storage;
  call.Run(
    [&](const Progress& progress)
    {
      const Samples samples = SamplesOf(input, call.NeedsHost());
      IsosurfaceRequest request;
      request.isovalues = { level };
      request.region = WholeRegion(samples.volume.size, closed);
      request.geometry.spacing = { spacing[2], spacing[1], spacing[0] };
      request.geometry.direction = { 0, 0, 1, 0, 1, 0, 1, 0, 0 };
      request.improve = improve;
      request.residence = samples.volume.device == OnHost ? Residence::Host : Residence::Device;
      IsosurfaceExtractor extractor;
      extractor.SetOptions(call.Options(samples.volume));
      mesh = extractor.Extract(samples.volume, request, progress);
      fallback = extractor.Report().fallbackReason;
      warning = Judge(samples, level, closed, mesh);
      storage = call.Home(mesh.device == OnHost ? mesh.hostStorage : mesh.deviceStorage,
        mesh.storageBytes, mesh.device);
    });
  const auto rows = [&](Attribute attribute)
  {
    const MeshArray& array = mesh[attribute];
    const std::ptrdiff_t offset = mesh.device == OnHost ? array.host - mesh.hostStorage.get()
                                                        : array.device - mesh.deviceStorage.get();
    return call.ExportRows(storage, storage.get() + offset, mesh.Tuples(attribute), array.type);
  };
  return nb::make_tuple(Worded(fallback), Worded(warning), rows(Attribute::Points),
    rows(Attribute::Triangles), rows(Attribute::Normals));
}

nb::tuple Median(const Argument& input, const Execution& execution, int size, bool perSlice)
{
  const Call call(input, execution);
  MedianFilter filter;
  Volume volume;
  Block output;
  call.Run(
    [&](const Progress& progress)
    {
      const MedianRequest request = { size, perSlice };
      request.Check();
      const Samples samples = SamplesOf(input, call.NeedsHost());
      volume = samples.volume;
      output = AllocateOn(volume.device, volume.PackedBytes());
      filter.SetOptions(call.Options(volume));
      filter.Apply(volume, request, output.get(), 1, progress);
      output = call.Home(output, volume.PackedBytes(), volume.device);
    });
  return nb::make_tuple(Worded(filter.Report().fallbackReason), "",
    call.ExportVolume(
      output, volume.size, std::get<2>(input) ? nb::dtype<bool>() : DtypeOf(volume.type)));
}

/// A seed is three indices, a radius, and whether it is object.
nb::tuple Segment(const Argument& input, const Execution& execution, const Triple& spacing,
  const std::optional<std::array<int, 6>>& box, const std::vector<std::array<double, 5>>& seeds,
  const std::optional<Argument>& trimap, int model, double smoothness)
{
  const Call call(input, execution);
  GrabCut cutter;
  GrabCutImage image;
  Note warning;
  Block mask;
  call.Run(
    [&](const Progress& progress)
    {
      const Samples samples = SamplesOf(input, true);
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
        hints = SamplesOf(*trimap, true);
        request.trimap = hints.volume;
      }
      cutter.SetOptions(call.Options(image.volume));
      const Segmentation result = cutter.Segment(image, request, progress);
      warning = JudgeMask(result);
      mask = AllocateOn(OnHost, image.volume.SampleCount());
      PasteMask(result, image.volume.size, reinterpret_cast<std::uint8_t*>(mask.get()), Threads());
      mask = call.Home(mask, image.volume.SampleCount(), OnHost);
    });
  return nb::make_tuple(Worded(cutter.Report().fallbackReason), Worded(warning),
    call.ExportVolume(mask, image.volume.size, nb::dtype<bool>()));
}

void Raise(PyObject* kind, const Error& error)
{
  PyErr_SetString(kind, Worded(error.Why()).c_str());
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
  StopJobsAtExit();
  module.attr("version") = VOXELCUT_VERSION;
  module.def("isosurface", Isosurface);
  module.def("median", Median);
  module.def("grabcut", Segment, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(),
    nb::arg().none(), nb::arg(), nb::arg());
}
