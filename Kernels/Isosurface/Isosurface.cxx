#include "Isosurface/Isosurface.h"

#include "Core/Grid.h"
#include "Isosurface/SlabbedEngine.h"

namespace voxelcut
{
namespace
{

IsosurfaceJob MakeJob(const Volume& volume, const IsosurfaceRequest& request)
{
  if (volume.data == nullptr || IsEmpty(AllOf(volume.size)) || volume.stride < 1)
  {
    throw InvalidInput(
      Message("The volume (", SizeText(volume.size), ") has no samples. Check its source."));
  }
  const Region region = CheckedRegion(volume.size, request);
  const WorldMap map = CheckedMap(request, region);
  const bool doublePoints = request.precision == Precision::Double ||
    (request.precision == Precision::Automatic &&
      !SinglePrecisionSuffices(request.geometry, region));
  // The flat list is the quickest to build, and its scan is lost in the rest of an update.
  const Structure structure =
    request.structure == Structure::Automatic ? Structure::BrickList : request.structure;
  return { volume, request, region, map, structure, doublePoints, volume.type };
}

double SamplesToContour(const IsosurfaceJob& job)
{
  return static_cast<double>(
    job.volume.SampleCount() * std::max<std::size_t>(job.request.isovalues.size(), 1));
}

std::unique_ptr<IsosurfaceEngine> MakeWorker(const ExecutionOptions& options)
{
#ifdef VOXELCUT_HAS_CUDA
  if (options.backend == Backend::Cuda)
  {
    return MakeCudaEngine(options);
  }
#endif
  return MakeCpuEngine(options);
}

}

IsosurfaceExtractor::IsosurfaceExtractor()
  : engines_([](const ExecutionOptions& options) { return MakeSlabbedEngine(options, MakeWorker); })
{
}

IsosurfaceExtractor::~IsosurfaceExtractor() = default;

Forecast ForecastSurface(const IsosurfaceRequest& request, std::size_t newBytes, double triangles)
{
  const auto bytes = static_cast<double>(newBytes);
  Forecast forecast = { 0, 0.2e-9 * bytes + 45e-9 * triangles,
    80e-6 * static_cast<double>(request.isovalues.size()) + 0.6e-9 * triangles };
  forecast.gpu += bytes > 0 ? 80e-6 + 0.03e-9 * bytes : 0;
  return request.improve ? forecast + Forecast{ 0, 1500e-9 * triangles, 3e-3 } : forecast;
}

void IsosurfaceExtractor::SetOptions(const ExecutionOptions& options)
{
  options_ = options;
}

Forecast IsosurfaceExtractor::ForecastOf(const IsosurfaceJob& job) const
{
  // A volume that comes twice is likely to come again, so its upload does not count.
  const bool isNew = !(job.volume == last_);
  Forecast forecast = ForecastSurface(
    job.request, isNew ? job.volume.PackedBytes() : 0, trianglesPerSample_ * SamplesToContour(job));
  // Nor does the allocation of device memory, once there has been a call before.
  forecast.gpu += last_.data == nullptr ? FirstAllocationSeconds : 0;
  return forecast;
}

Mesh IsosurfaceExtractor::Extract(
  const Volume& volume, const IsosurfaceRequest& request, const Progress& progress)
{
  report_ = {};
  if (volume.blanks != nullptr)
  {
    return ExtractVisible(volume, request, progress);
  }
  visible_ = {};
  engines_.SetOptions(options_);
  return Run(MakeJob(volume, request), progress);
}

Mesh IsosurfaceExtractor::ExtractVisible(
  const Volume& volume, IsosurfaceRequest request, const Progress& progress)
{
  const Threads threads(options_.threads);
  if (!(visible_.source == volume))
  {
    visible_ = {};
    visible_ = CopyVisible(volume, options_.memoryLimit, threads);
  }
  ExecutionOptions beside = options_;
  beside.memoryLimit -= beside.memoryLimit != 0 ? visible_.volume.PackedBytes() : 0;
  engines_.SetOptions(beside);
  request.attributes.Set(
    Attribute::Cells, request.attributes.Has(Attribute::Cells) || !request.capBlanks);
  IsosurfaceJob job = MakeJob(visible_.volume, request);
  job.scalarType = volume.type;
  Mesh mesh = Run(job, progress);
  if (request.capBlanks)
  {
    DropBlankedSources(mesh, volume, threads);
  }
  else
  {
    DropBlankedCubes(mesh, volume);
  }
  return mesh;
}

Mesh IsosurfaceExtractor::Run(const IsosurfaceJob& job, const Progress& progress)
{
  Mesh mesh;
  engines_.Run(report_, ForecastOf(job),
    [&](IsosurfaceEngine& engine, StageClock& clock)
    { mesh = engine.Extract(job, clock, progress); });
  last_ = job.volume;
  trianglesPerSample_ = static_cast<double>(mesh.counts.triangles) / SamplesToContour(job);
  return mesh;
}

std::vector<std::vector<std::uint32_t>> IsosurfaceExtractor::FindBricks(
  const Volume& volume, const IsosurfaceRequest& request)
{
  report_ = {};
  const IsosurfaceJob job = MakeJob(volume, request);
  std::vector<std::vector<std::uint32_t>> bricks;
  engines_.SetOptions(options_);
  engines_.Run(report_, ForecastOf(job),
    [&](IsosurfaceEngine& engine, StageClock& clock) { bricks = engine.FindBricks(job, clock); });
  return bricks;
}

}
