#include "Denoise/Median.h"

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
  const MedianJob job = { volume, region, request.Reach(), output, outputStride };
  engines_.Run(report_,
    [&](MedianEngine& engine, StageClock& clock)
    {
      engine.Apply(job, progress);
      clock.Lap("median");
    });
}

}
