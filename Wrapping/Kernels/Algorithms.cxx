// The jobs on volumes in memory.
#include "Bindings.h"
#include "Results.h"

#include "Core/Arrays.h"
#include "Core/GreyLevels.h"
#include "Denoise/Median.h"
#include "Isosurface/Contourer.h"
#include "Phantom/ConcretePhantom.h"
#include "Segmentation/Segmenter.h"

namespace voxelcut::python
{
namespace
{

nb::dict Extract(Contourer& contourer, const Image& image, const nb::dict& given)
{
  const Job job(given);
  IsosurfaceRequest request;
  request.improve = job.Get<bool>("ImproveTriangles");
  request.wideIds = request.ranges = job.Get<bool>("for_vtk");
  request.attributes.Set(Attribute::Offsets, request.wideIds);
  request.isovalues = job.Get<std::vector<double>>("Isosurfaces");
  request.structure = static_cast<Structure>(job.Get<int>("AccelerationStructure"));
  request.precision = PrecisionOf(job);
  request.attributes.Set(Attribute::Normals, job.Get<bool>("ComputeNormals"));
  request.attributes.Set(Attribute::Gradients, job.Get<bool>("ComputeGradients"));
  request.attributes.Set(Attribute::Scalars, job.Get<bool>("ComputeScalars"));
  request.residence = image.volume.device == OnHost ? Residence::Host : Residence::Device;
  const ContourSettings settings = { request, job.Get<bool>("CloseSurface"),
    job.Get<bool>("ComputeReport"), SpecksOf(job) };
  const int component = job.Get<int>("ArrayComponent");
  Contour contour;
  Block ratios;
  Note warning;
  job.Run(
    [&](const Progress& progress)
    {
      contourer.SetOptions(job.Options(image.volume.device, image.home));
      contour =
        contourer.Run(image.Component(component), image.geometry, settings, warning, progress);
      ratios = settings.report ? MeasuredRatios(contour.mesh) : nullptr;
      MoveHome(contour.mesh, image.home);
    });
  nb::dict result = job.Account(contour.execution, { warning });
  nb::dict arrays = ExportMesh(contour.mesh);
  if (settings.report)
  {
    AddRatios(ratios, contour.mesh, arrays);
    result["report"] = ExportColumns(ReportTable(contour.reports, request.isovalues));
  }
  result["mesh"] = arrays;
  return result;
}

SegmentSettings SegmentSettingsOf(const Job& job, const Image& image)
{
  const bool onArrays = job.Get<int>("front_end") == static_cast<int>(FrontEnd::Functions);
  SegmentSettings settings;
  settings.names = onArrays ? AxisNames::OfArray : AxisNames::Xyz;
  settings.model = static_cast<GrabCutModel>(job.Get<int>("Model"));
  settings.smoothness = job.Get<double>("SmoothnessFactor");
  if (job.Get<bool>("UseBox"))
  {
    settings.extent = job.Get<std::optional<std::array<int, 6>>>("BoxExtent");
    settings.box = { job.Get<Triple>("BoxPosition"), job.Get<Triple>("BoxLength"),
      job.Get<Triple>("BoxRotation") };
  }
  if (job.Get<bool>("AutomaticBox"))
  {
    const auto first = [&](int axis)
    { return static_cast<int>(std::floor(image.geometry.firstIndex[axis])); };
    settings.automaticBoxIn =
      From({ { first(0), first(1), first(2) }, {} }, AllOf(image.volume.size));
  }
  for (const auto& [x, y, z, radius, label] : job.Get<std::vector<std::array<double, 5>>>("Seeds"))
  {
    settings.seeds.push_back({ label != 0, { x, y, z }, radius, onArrays });
  }
  settings.asColour = job.Get<bool>("ComponentsAsColor") && job.Get<int>("ArrayComponent") == 0;
  settings.alpha = job.Get<bool>("ComputeAlpha");
  settings.recenter = job.Get<bool>("Recenter");
  if (job.Get<bool>("ComputeSurface"))
  {
    settings.surface = SmoothFormOf(job);
  }
  return settings;
}

nb::dict Segment(
  Segmenter& segmenter, const Image& image, const Image* hints, const nb::dict& given)
{
  const Job job(given);
  const SegmentSettings settings = SegmentSettingsOf(job, image);
  const int component = job.Get<int>("ArrayComponent");
  const Index3& size = image.volume.size;
  Segmented cut;
  Block mask;
  job.Run(
    [&](const Progress& progress)
    {
      segmenter.SetOptions(job.Options(OnHost, image.home));
      cut = segmenter.Run(image.Component(component), image.geometry,
        hints ? std::optional(Trimap{ hints->volume, hints->geometry }) : std::nullopt, settings,
        progress);
      mask = MovedHome(cut.mask.Share(), VoxelCount(size), OnHost, image.home);
    });
  nb::dict result = job.Account(cut.execution, { cut.warning });
  result["mask"] = ExportVolume(mask, size, 1, nb::dtype<bool>(), image.home);
  result["ranges"] = ExportRanges(cut.maskRanges);
  if (settings.alpha)
  {
    result["alpha"] = ExportVolume(cut.alpha.Share(), size, 1, nb::dtype<float>());
  }
  if (cut.surface)
  {
    result["mesh"] = ExportMesh(*cut.surface);
  }
  result["shift"] = cut.shift;
  result["ObjectVoxelCount"] = cut.figures.objectVoxels;
  result["ObjectVolume"] = cut.figures.objectVolume;
  result["NumberOfIterations"] = cut.figures.iterations;
  result["Energy"] = cut.figures.energy;
  return result;
}

nb::dict Median(const Image& image, const nb::dict& given)
{
  const Job job(given);
  const Volume& volume = image.volume;
  RangeFinder ranges(volume.type, 1);
  const bool findsRanges = job.Get<bool>("for_vtk") && volume.stride == 1 && !volume.blanks;
  const MedianRequest request = { job.Get<int>("KernelSize"), job.Get<bool>("PerSlice"),
    std::nullopt, findsRanges ? &ranges : nullptr };
  ExecutionReport report;
  Block output;
  job.Run(
    [&](const Progress& progress)
    {
      request.Check();
      const std::size_t bytes = volume.PackedBytes() * volume.stride;
      output = AllocateOn(volume.device, bytes);
      MedianFilter filter;
      filter.SetOptions(job.Options(volume.device, image.home));
      for (int component = 0; component < volume.stride; ++component)
      {
        filter.Apply(image.Component(component), request,
          output.get() + component * SizeOf(volume.type), volume.stride,
          progress.Share(component, volume.stride));
        report.Include(filter.Report());
      }
      output = MovedHome(output, bytes, volume.device, image.home);
    });
  nb::dict result = job.Account(report);
  result["array"] = ExportVolume(output, volume.size, volume.stride,
    image.booleans ? nb::dtype<bool>() : DtypeOf(volume.type), image.home);
  result["ranges"] = findsRanges ? ExportRanges(ranges.Found()) : nb::none();
  return result;
}

nb::object Phantom(const Index3& size, const nb::dict& given)
{
  Block samples;
  Job(given).Run(
    [&](const Progress& progress)
    {
      const ConcretePhantom phantom = { size };
      phantom.Check();
      samples = AllocateOn(OnHost, sizeof(std::uint16_t) * VoxelCount(size));
      phantom.Fill(ToExtent(AllOf(size)), { samples.get() }, Threads(), progress);
    });
  return ExportVolume(samples, size, 1, nb::dtype<std::uint16_t>());
}

nb::object Blanked(const Image& image)
{
  const Block blanked = AllocateOn(OnHost, image.volume.SampleCount());
  Threads().Generate(reinterpret_cast<bool*>(blanked.get()), image.volume.SampleCount(),
    [&](std::size_t i) { return image.volume.IsBlanked(i); });
  return ExportVolume(blanked, image.volume.size, 1, nb::dtype<bool>());
}

std::optional<double> Suggest(const Image& image, const nb::dict& given)
{
  const Job job(given);
  const int component = job.Get<int>("ArrayComponent");
  std::optional<double> isovalue;
  job.Run([&](const Progress&) { isovalue = SuggestIsovalue(image.Component(component)); });
  return isovalue;
}

}

void BindAlgorithms(nb::module_& module)
{
  nb::class_<Image>(module, "Image")
    .def(nb::init<const Argument&, const Placement&, const std::optional<Flags>&, bool, bool,
           const nb::dict&>(),
      nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg())
    .def("blanked", Blanked);
  nb::class_<Contourer>(module, "Contourer").def(nb::init()).def("run", Extract);
  nb::class_<Segmenter>(module, "Segmenter")
    .def(nb::init())
    .def("run", Segment, nb::arg(), nb::arg().none(), nb::arg());
  module.def("median", Median);
  module.def("phantom", Phantom);
  module.def("suggest_isovalue", Suggest);
}

}
