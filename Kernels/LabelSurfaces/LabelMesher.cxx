#include "LabelSurfaces/LabelMesher.h"

#include "Core/Arrays.h"
#include "LabelSurfaces/Engine.h"
#include "LabelSurfaces/Specks.h"
#include "LabelSurfaces/Split.h"
#include "Mesh/Examination.h"
#include "Regions/Measure/Measurer.h"

namespace voxelcut
{
namespace
{

std::unique_ptr<labels::Engine> MakeEngine(const ExecutionOptions& options)
{
#ifdef VOXELCUT_HAS_CUDA
  if (options.backend == Backend::Cuda)
  {
    return labels::MakeCudaEngine(options);
  }
#endif
  return labels::MakeCpuEngine(options);
}

/// The narrowest that holds all labels.
ScalarType TypeOfLabels(const std::vector<std::int64_t>& values)
{
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  if (*low >= 0 && *high <= UINT16_MAX)
  {
    return *high <= UINT8_MAX ? ScalarType::UInt8 : ScalarType::UInt16;
  }
  return *low >= INT32_MIN && *high <= INT32_MAX ? ScalarType::Int32 : ScalarType::Int64;
}

Mesh ShapeOf(const labels::Runs& runs, const Geometry& geometry, const LabelSettings& settings)
{
  Mesh shape;
  shape.volumeSize = runs.size;
  const ScalarType ids = settings.wideIds ? ScalarType::Int64 : ScalarType::Int32;
  shape.Add(Attribute::Triangles, ids);
  shape[Attribute::Triangles].deviceType = ScalarType::Int32;
  shape.Add(Attribute::Points,
    settings.Check(runs.size, geometry) ? ScalarType::Float64 : ScalarType::Float32);
  const auto add = [&](Attribute attribute, ScalarType type, bool isNeeded = false)
  {
    if (isNeeded || settings.attributes.Has(attribute))
    {
      shape.Add(attribute, type);
    }
  };
  add(Attribute::Sides, TypeOfLabels(runs.values),
    settings.report || settings.split || settings.limits.Any());
  add(Attribute::Normals, ScalarType::Float32);
  add(Attribute::Colours, ScalarType::UInt8);
  add(Attribute::Offsets, ids);
  return shape;
}

Note JudgeChoice(const labels::Runs& runs, const labels::LabelChoice& choice)
{
  std::string missing;
  int count = 0;
  for (const std::int64_t value : choice.chosen)
  {
    if (!std::binary_search(runs.values.begin() + 1, runs.values.end(), value) && ++count <= 10)
    {
      missing += Message(count > 1 ? ", " : "", value);
    }
  }
  if (count > 0)
  {
    return Note(Message("No voxel has the label", count > 1 ? "s " : " ", missing,
                  count > 10 ? " and more." : "."),
      { { "check ", Setting::Labels,
        ": 0 is the background, and a merged label goes by the one that it joins" } });
  }
  return runs.changes.empty() ? Note("There is no label to mesh: every voxel is 0, the background.")
                              : Note();
}

}

Note LabelSettings::NameLabels(
  std::map<int, LabelTable> layers, int component, const std::string& file)
{
  table = file.empty() ? LabelTable() : ReadLabelTable(file);
  table.merge(layers[component]);
  layers.erase(component);
  if (layers.empty())
  {
    return {};
  }
  const auto& [layer, segments] = *layers.begin();
  return Note(Message("Segments that overlap lie in different layers, and only layer ", component,
                " is meshed. \"", segments.begin()->second.name, "\" is in layer ", layer, "."),
    { { "choose another with ", Setting::ArrayComponent } });
}

void LabelSettings::CheckNumbers() const
{
  if (!(smoothing >= 0 && smoothing <= 10))
  {
    throw InvalidInput(Message("The smoothing is ", smoothing, ". Give 0 to 10."));
  }
  SpeckFilter{ 0, speckVolume }.Check();
  limits.Check();
}

bool LabelSettings::Check(const Index3& size, const Geometry& geometry) const
{
  CheckNumbers();
  IsosurfaceRequest request;
  request.geometry = geometry;
  const Region region = WholeRegion(size, true);
  CheckedMap(request, region);
  return precision == Precision::Double ||
    (precision == Precision::Automatic && !SinglePrecisionSuffices(geometry, region));
}

LabelMesher::LabelMesher()
  : engines_(MakeEngine)
{
}

LabelMesher::~LabelMesher() = default;

void LabelMesher::SetOptions(ExecutionOptions options)
{
  options.otherDevices.clear();
  engines_.SetOptions(options);
}

LabelSurfaces LabelMesher::Run(const Volume& volume, const Geometry& geometry,
  const LabelSettings& settings, const Progress& progress)
{
  settings.Check(volume.size, geometry);
  std::vector<Stage> stages;
  StageClock clock(stages);
  const Block copy = volume.device == OnHost
    ? nullptr
    : Transferred(volume.data, volume.PackedBytes(), volume.device, OnHost);
  Volume onHost = volume;
  onHost.data = copy ? copy.get() : volume.data;
  const Threads threads(engines_.Options().threads);
  const auto encode = [&]
  {
    labels::Encoder encoder(volume.size, settings.choice, engines_.Options().memoryLimit);
    encoder.Append(onHost, threads, progress.Part(0, 0.1));
    return encoder.Finish(threads);
  };
  labels::Runs runs = encode();
  clock.Lap("runs");
  LabelSurfaces result = Run(std::move(runs), geometry, settings, progress.Part(0.1, 1));
  result.execution.stages.insert(result.execution.stages.begin(), stages.front());
  return result;
}

void LabelMesher::Simplify(
  LabelSurfaces& surfaces, const LabelSettings& settings, const Progress& progress)
{
  Simplifier simplifier;
  simplifier.SetOptions(engines_.Options());
  Simplified light = simplifier.Run(surfaces.mesh,
    { settings.limits, false, settings.attributes, settings.wideIds, Residence::Host,
      settings.ranges },
    progress);
  surfaces.mesh = std::move(light.mesh);
  surfaces.simplified = light.figures;
  Charge(surfaces.execution.stages, "simplify", light.execution.Seconds());
}

LabelSurfaces LabelMesher::Run(labels::Runs runs, const Geometry& geometry,
  const LabelSettings& settings, const Progress& progress, labels::Engine* engine)
{
  settings.Check(runs.size, geometry);
  const Threads threads(engines_.Options().threads);
  const double voxel = VoxelVolume(geometry);
  LabelSurfaces result;
  result.warning = JudgeChoice(runs, settings.choice);
  std::vector<Stage> before;
  std::optional<Porosity> porosity;
  if (StageClock clock(before); settings.porosity)
  {
    porosity = MeasurePorosity(*regions::SlicesOf(runs), geometry, 1, engines_.Options(), {});
    clock.Lap("porosity");
  }
  if (StageClock clock(before); settings.speckVolume > voxel && !runs.changes.empty())
  {
    labels::AbsorbSpecks(runs, settings.speckVolume / voxel * (1 - 1e-9), threads);
    clock.Lap("specks");
    result.warning = !runs.changes.empty()
      ? result.warning
      : Note(Message("No piece has a volume of ", settings.speckVolume, " or more."),
          { { "lower ", Setting::SpeckVolume } });
  }
  result.labels = DescribeLabels(runs, settings.table);
  const bool examines = settings.split || settings.report || settings.limits.Any();
  const double meshing = settings.limits.Any() ? 0.1 : examines ? 0.6 : 1;
  labels::Job job = { runs, MakeWorldMap(geometry), settings.smoothing, settings.improve, { 0 },
    ShapeOf(runs, geometry, settings),
    examines && settings.residence == Residence::Device ? Residence::Host : settings.residence,
    settings.ranges };
  for (const Label& label : result.labels)
  {
    job.colours.push_back(label.colour[0] | label.colour[1] << 8 | label.colour[2] << 16);
  }
  const auto changes = static_cast<double>(runs.changes.size());
  const auto mesh = [&](labels::Engine& chosen, StageClock& clock)
  { result.mesh = chosen.Run(job, clock, progress.Part(0, meshing)); };
  if (engine != nullptr)
  {
    StageClock clock(result.execution.stages);
    mesh(*engine, clock);
    result.execution.memory = engine->Peaks();
  }
  else
  {
    engines_.Run(result.execution, { 0.2e-3, 3e-6 * changes, 1.2e-3 + 0.03e-6 * changes }, mesh);
  }
  result.execution.stages.insert(result.execution.stages.begin(), before.begin(), before.end());
  if (settings.limits.Any())
  {
    Simplify(result, settings, progress.Part(meshing, 0.9));
  }
  if (!settings.split && !settings.report)
  {
    return result;
  }

  StageClock clock(result.execution.stages);
  result.parts.resize(settings.split ? result.labels.size() : 0);
  result.reports.resize(settings.report ? result.labels.size() : 0);
  SplitByLabel(result.mesh, result.labels, threads,
    [&](std::size_t number, Mesh part)
    {
      if (settings.report)
      {
        result.reports[number] = ReportOnLabel(part, threads);
        result.reports[number].voxelVolume =
          voxel * static_cast<double>(result.labels[number].voxels);
      }
      if (settings.split)
      {
        result.parts[number] = std::move(part);
      }
    });
  progress.Report(9, 10);
  result.whole =
    settings.report ? ReportOnWhole(result.mesh, result.reports, threads) : MeshReport();
  result.whole.porosity = porosity;
  if (settings.report && result.simplified)
  {
    result.whole.crossings = CountCrossings(result.mesh, threads);
  }
  clock.Lap(settings.report ? "survey" : "split");
  return result;
}

}
