#include "Regions/Measure/Measurer.h"

#include "Core/Machine.h"
#include "Regions/Measure/Census.h"
#include "Regions/Measure/Figures.h"

#include <cmath>

namespace voxelcut
{
namespace
{

using namespace regions;

std::unique_ptr<Engine> MakeEngine(const ExecutionOptions& options)
{
#ifdef VOXELCUT_HAS_CUDA
  if (options.backend == Backend::Cuda)
  {
    return MakeCudaEngine(options);
  }
#endif
  // The host's part and the engine's are counted together, before either takes any.
  ExecutionOptions unlimited = options;
  unlimited.memoryLimit = 0;
  return MakeCpuEngine(unlimited);
}

void CheckSize(const Index3& size)
{
  const double longest = *std::max_element(size.begin(), size.end());
  if (static_cast<double>(VoxelCount(size)) * longest * longest >= 0x1p64 || longest > 1 << 20)
  {
    throw InvalidInput(Message("The scan (", SizeText(size),
                         ") is too large to measure. The limit is a cube of 7000 voxels a side."),
      { { "choose a part with ", Setting::SpecimenBox } });
  }
}

void Describe(const Specimen& specimen, Measurement& result)
{
  const SpecimenRequest& request = specimen.Request();
  std::string shapes;
  for (const auto& [isGiven, name] : { std::pair(request.box.has_value(), "the box"),
         std::pair(request.cylinder[2] > 0, "the cylinder"),
         std::pair(specimen.Confines().Input().mask != nullptr, "the mask") })
  {
    shapes += !isGiven ? "" : Message(shapes.empty() ? " within " : " and ", name);
  }
  result.specimen = specimen.HasEnvelope() ? SpecimenKind::Envelope : SpecimenKind::Whole;
  result.specimenText = (specimen.HasEnvelope() ? "the envelope of the solid"
                            : shapes.empty()    ? "the whole scan"
                                                : "all that lies") +
    shapes;
  result.warnings.push_back(specimen.Findings().Doubt());
  const bool isBoxAlone =
    request.box && request.cylinder[2] <= 0 && specimen.Confines().Input().mask == nullptr;
  if (specimen.Findings().standsInAir && request.kind == SpecimenKind::Automatic &&
    !specimen.HasEnvelope() && isBoxAlone)
  {
    result.warnings.push_back(
      Note("The solid does not fill the box, so any air around it counts as pore.",
        { { "to leave that out, choose envelope in ", Setting::Specimen } }));
  }
  AddThreshold(specimen, result);
}

double FinestStep(const Geometry& geometry)
{
  const std::array<double, 3> steps = VoxelSteps(geometry);
  return *std::min_element(steps.begin(), steps.end());
}

Block OnWholeGrid(const Buffer<float>& field, const Region& box, const Index3& size)
{
  if (box.Size() == size)
  {
    return field.Share();
  }
  const Buffer<float> whole = PooledArray<float>(VoxelCount(size));
  Threads().Generate(whole.Data(), VoxelCount(size), [](std::size_t /*i*/) { return 0.0F; });
  CopyShared(field.Data(), box, whole.Data(), AllOf(size), sizeof(float));
  return whole.Share();
}

}

Measurer::Measurer()
  : engines_(MakeEngine)
{
}

Measurer::~Measurer() = default;

void Measurer::SetOptions(ExecutionOptions options)
{
  options.otherDevices.clear();
  engines_.SetOptions(options);
}

void Measurer::CheckThickness(const Specimen& specimen) const
{
  const Index3& size = specimen.Size();
  const std::size_t bytes =
    BytesForField(size, MetricOf(specimen.Confines().Input().geometry, size));
  const std::size_t limit = engines_.Options().memoryLimit;
  // The slabs and the table keep a third.
  if (limit != 0 && bytes + bytes / 2 > limit)
  {
    throw OverTheLimit("The thickness", bytes + bytes / 2, limit);
  }
  if (bytes > SpareMemoryBytes() / 8 * 7)
  {
    throw OutOfMemory(
      Message("The thickness needs ", Mebibytes(bytes), " MiB, which this machine does not have."),
      { { "choose a part with ", Setting::SpecimenBox } });
  }
}

Buffer<float> Measurer::Field(const Specimen& specimen, const Mask& phases, MeasuredPhase phase,
  bool thickness, Measurement& result, const Progress& progress)
{
  const Geometry& geometry = specimen.Confines().Input().geometry;
  const FieldJob job = { phases.data(), specimen.Size(), MetricOf(geometry, specimen.Size()),
    phase == MeasuredPhase::Solid ? Solid : Pore, thickness };
  const double work = static_cast<double>(phases.size()) * (thickness ? 6 : 1);
  Buffer<float> field;
  ExecutionReport report;
  engines_.Run(report, { 0, 20e-9 * work, 1e-3 + 0.3e-9 * work },
    [&](Engine& engine, StageClock& clock) { field = engine.Field(job, clock, progress); });
  result.execution.Include(report);
  specimen.Confines().ClearBeyond(field.Data());
  if (thickness)
  {
    AddThickness(phase, field.Data(), phases.size(), 2 * FinestStep(geometry), result);
  }
  return field;
}

Measurement Measurer::Measure(
  const MeasureInput& input, const MeasureRequest& request, const Progress& progress)
{
  CheckChoice("kind of objects", static_cast<int>(request.objects), 4);
  if (request.objects == ObjectKind::Labels && request.specimen.invert)
  {
    throw InvalidInput("A label map has no threshold to invert.", { { "", Setting::Invert } });
  }
  Specimen specimen(input, request.specimen, engines_.Options().memoryLimit);
  CheckSize(specimen.Size());
  Measurement result;
  bool thickness = request.thickness;
  try
  {
    thickness ? CheckThickness(specimen) : void();
  }
  catch (const Error& error)
  {
    thickness = false;
    result.warnings.push_back(error.Why().After("The thickness is left out."));
  }
  const Progress counting = progress.Part(0, thickness ? 0.15 : 1);
  StageClock clock(result.execution.stages);
  specimen.Find(request.objects == ObjectKind::Labels, clock, counting.Part(0, 0.35));
  Describe(specimen, result);
  result.objects = request.objects != ObjectKind::Automatic      ? request.objects
    : specimen.Findings().isLabelMap && !request.specimen.invert ? ObjectKind::Labels
                                                                 : ObjectKind::Pores;
  const Geometry& geometry = specimen.Confines().Input().geometry;
  Mask phases;
  {
    Census census(specimen, result.objects);
    const GreyHistogram& histogram = census.histogram.emplace(specimen);
    if (request.sections)
    {
      census.sections.emplace(specimen);
    }
    if (request.numbers)
    {
      census.numbering.emplace(input.samples->size, specimen.Confines().Box(), census.measured);
    }
    census.phases.resize(thickness ? VoxelCount(specimen.Size()) : 0);
    census.Take(engines_, result.execution, counting.Part(0.35, 0.95));
    if (std::isnan(PorosityOf(census.tally).total))
    {
      throw InvalidInput(Message("The specimen, which is ", result.specimenText, ", has no voxel."),
        { { "check the scan and ", Setting::Specimen } });
    }

    StageClock tabling(result.execution.stages);
    const std::vector<std::int64_t>& labels = census.coder.LabelValues();
    const std::vector<std::uint32_t> rows =
      ListObjects(census.tally, labels, request.minimumVoxels);
    result.table = TableOf(census.tally, rows, { geometry, census.crofton.unit, census.greyScale });
    if (result.objects == ObjectKind::Labels)
    {
      std::vector<double> values(rows.size());
      std::transform(rows.begin(), rows.end(), values.begin(),
        [&](std::uint32_t object) { return static_cast<double>(labels[object]); });
      // A label map has no greys of its own.
      std::vector<double>& greys = result.table[result.table.size() - 2].values;
      std::fill_n(greys.begin(), input.grey == nullptr ? greys.size() : 0, NAN);
      result.table.push_back({ "Label", "label", ReportColumn::Kind::Count, 1, std::move(values) });
    }
    AddPorosity(specimen, census.tally, result);
    AddSizes(result);
    AddStructure(census.tally, geometry, census.crofton.unit, result);
    histogram.AddCurves(result.curves);
    result.sections = census.sections ? census.sections->Finish(census.tally) : result.sections;
    result.numbered =
      census.numbering ? census.numbering->Finish(census.tally, rows) : labels::Runs();
    phases = std::move(census.phases);
    tabling.Lap("table");
  }
  if (thickness)
  {
    Field(specimen, phases, MeasuredPhase::Solid, true, result, progress.Part(0.15, 0.6));
    Field(specimen, phases, MeasuredPhase::Pores, true, result, progress.Part(0.6, 1));
  }
  return result;
}

ThicknessMaps Measurer::MapThickness(
  const MeasureInput& input, const ThicknessRequest& request, const Progress& progress)
{
  CheckChoice("phase", static_cast<int>(request.phase), 2);
  // The solid is the same whether or not the air around it counts as pore.
  SpecimenRequest asked = request.specimen;
  asked.kind = request.phase == MeasuredPhase::Solid && asked.kind == SpecimenKind::Automatic
    ? SpecimenKind::Whole
    : asked.kind;
  Specimen specimen(input, asked, engines_.Options().memoryLimit);
  const Index3& size = specimen.Size();
  CheckSize(size);
  CheckThickness(specimen);
  ThicknessMaps maps;
  Measurement& result = maps.measurement;
  StageClock clock(result.execution.stages);
  specimen.Find(false, clock, progress.Part(0, 0.05));
  Describe(specimen, result);
  Mask phases(VoxelCount(size));
  for (int first = 0; first < size[2]; first += specimen.Thickness())
  {
    specimen.CopyForThickness(
      specimen.Read(first, std::min(first + specimen.Thickness(), size[2]) - 1), phases);
  }
  clock.Lap("read");
  const auto map = [&](bool thickness, const Progress& part)
  {
    return OnWholeGrid(Field(specimen, phases, request.phase, thickness, result, part),
      specimen.Confines().Box(), input.samples->size);
  };
  maps.thickness = request.thickness ? map(true, progress.Part(0.05, 0.9)) : nullptr;
  maps.distance = request.distance ? map(false, progress.Part(0.9, 1)) : nullptr;
  return maps;
}

Porosity MeasurePorosity(Slices& samples, const Geometry& geometry, double threshold,
  ExecutionOptions options, const Progress& progress)
{
  // The host's passes take most of the time, and the GPU's memory is the mesh's.
  options.backend = Backend::Cpu;
  Engines<Engine> engines(MakeEngine);
  engines.SetOptions(options);
  SpecimenRequest request;
  request.threshold = threshold;
  Specimen specimen({ &samples, geometry }, request, options.memoryLimit);
  ExecutionReport report;
  StageClock clock(report.stages);
  specimen.Find(false, clock, progress.Part(0, 0.4));
  Census census(specimen, std::nullopt);
  census.Take(engines, report, progress.Part(0.4, 1));
  return PorosityOf(census.tally);
}

}
