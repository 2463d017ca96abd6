#include "Regions/Measure/Painting.h"

#include <numeric>

namespace voxelcut
{
namespace
{

/// By an object's number. That of the background is 0.
template <class T>
struct Values
{
  const char* name;
  std::vector<T> ofNumbers;

  Painted On(const Buffer<T>& painted, std::size_t count, bool hasBackground) const
  {
    Ranges ranges(ScalarTypeOf<T>(), 1);
    const std::size_t first = hasBackground ? 0 : 1;
    ranges.Include(ofNumbers.data() + first, ofNumbers.size() - first);
    return { name, painted.Share(), count, ScalarTypeOf<T>(), ranges };
  }

  Painted OnVoxels(const labels::Runs& runs) const
  {
    const std::size_t count = VoxelCount(runs.size);
    const Buffer<T> voxels = PooledArray<T>(count);
    runs.Paint(ofNumbers.data(), 0, runs.size[2] - 1, voxels.Data());
    return On(voxels, count, std::accumulate(runs.voxels.begin(), runs.voxels.end(), 0UL) < count);
  }

  Painted OnTriangles(const Mesh& mesh) const
  {
    const Buffer<T> triangles = PooledArray<T>(mesh.counts.triangles);
    Threads().Generate(triangles.Data(), mesh.counts.triangles,
      [&](std::size_t i) { return ofNumbers[mesh.SidesOf(i)[0]]; });
    return { name, triangles.Share(), mesh.counts.triangles, ScalarTypeOf<T>(),
      FindRanges(triangles.Data(), mesh.counts.triangles, ScalarTypeOf<T>(), 1, Threads()) };
  }
};

Values<std::int32_t> NumbersOf(const Measurement& measurement)
{
  std::vector<std::int32_t> numbers(measurement.table.front().values.size() + 1);
  std::iota(numbers.begin(), numbers.end(), 0);
  return { "Number", std::move(numbers) };
}

Values<float> ColumnOf(const Measurement& measurement, int choice)
{
  constexpr std::array Names = { "EquivalentDiameter", "Voxels", "Volume", "Area", "Sphericity",
    "MajorLength", "MiddleLength", "MinorLength", "MeanGrey", "TouchesBorder" };
  CheckChoice("column", choice, Names.size());
  const auto column = std::find_if(measurement.table.begin(), measurement.table.end(),
    [&](const ReportColumn& each) { return std::string(each.name) == Names[choice]; });
  std::vector<float> values(column->values.size() + 1);
  std::transform(column->values.begin(), column->values.end(), values.begin() + 1,
    [](double value) { return static_cast<float>(value); });
  return { column->name, std::move(values) };
}

}

Painted PaintNumbers(const Measurement& measurement)
{
  return NumbersOf(measurement).OnVoxels(measurement.numbered);
}

Painted PaintColumn(const Measurement& measurement, int choice)
{
  return ColumnOf(measurement, choice).OnVoxels(measurement.numbered);
}

std::optional<ObjectSurface> MeshObjects(Measurement& measurement, const Geometry& geometry,
  LabelSettings form, int choice, const ExecutionOptions& options, const Progress& progress)
{
  if (measurement.numbered.changes.empty())
  {
    return std::nullopt;
  }
  form.attributes.Set(Attribute::Sides, true);
  LabelMesher mesher;
  mesher.SetOptions(options);
  try
  {
    const LabelSurfaces surfaces =
      mesher.Run(std::move(measurement.numbered), geometry, form, progress);
    Charge(measurement.execution.stages, "surface", surfaces.execution.Seconds());
    return { { surfaces.mesh, NumbersOf(measurement).OnTriangles(surfaces.mesh),
      ColumnOf(measurement, choice).OnTriangles(surfaces.mesh) } };
  }
  catch (const OutOfMemory& error)
  {
    measurement.warnings.push_back(
      error.Why().After("The surface is left out.").Or({ "raise ", Setting::MinimumVoxels }));
    return std::nullopt;
  }
}

}
