#include "Denoise/Median.h"

#include "Denoise/Blanking.h"
#include "Denoise/Engine.h"

namespace voxelcut
{
namespace
{

std::unique_ptr<MedianEngine> MakeEngine(const ExecutionOptions& options)
{
#ifdef VOXELCUT_HAS_CUDA
  if (options.backend == Backend::Cuda)
  {
    return MakeCudaMedian(options);
  }
#endif
  return MakeCpuMedian(options);
}

}

void MedianRequest::Check() const
{
  if (size != 3 && size != 5 && size != 7)
  {
    throw InvalidInput(Message("The median's kernel size is ", size, ". Give 3, 5 or 7."));
  }
}

Forecast MedianRequest::ForecastFor(std::size_t samples, ScalarType type) const
{
  const auto bytes = static_cast<double>(samples * SizeOf(type));
  const double window = size * size * (perSlice ? 1 : size);
  return { 20e-6, bytes * window * (window > 27 ? 0.26e-9 : 0.12e-9),
    0.6e-3 + bytes * (0.08e-9 + 0.001e-9 * window) };
}

MedianFilter::MedianFilter()
  : engines_(MakeEngine)
{
}

MedianFilter::~MedianFilter() = default;

void MedianFilter::SetOptions(const ExecutionOptions& options)
{
  engines_.SetOptions(options);
}

void MedianFilter::Apply(const Volume& volume, const MedianRequest& request, void* output,
  int outputStride, const Progress& progress)
{
  report_ = {};
  request.Check();
  const Region region = request.region.value_or(AllOf(volume.size));
  if (volume.data == nullptr || IsEmpty(region) || !(Shared(region, AllOf(volume.size)) == region))
  {
    throw InvalidInput(Message("The volume (", SizeText(volume.size),
      ") does not have the samples to filter. Check its source."));
  }
  const MedianJob job = { volume, region, request.Reach(), output, outputStride,
    volume.blanks == nullptr ? request.ranges : nullptr };
  engines_.Run(report_, request.ForecastFor(VoxelCount(region.Size()), volume.type),
    [&](MedianEngine& engine, StageClock& clock)
    {
      engine.Apply(job, progress);
      if (volume.blanks != nullptr)
      {
        MendAroundBlanks(job, Threads(engines_.Options().threads));
      }
      clock.Lap("median");
    });
}

}
