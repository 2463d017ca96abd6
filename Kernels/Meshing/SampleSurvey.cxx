#include "Meshing/SampleSurvey.h"

#include "Isosurface/Span.h"

#include <mutex>

namespace voxelcut
{

SampleSurvey::SampleSurvey(double isovalue, std::size_t sampleCount)
  : isovalue_(isovalue)
  , step_(sampleCount >> 20 | 1)
{
}

void SampleSurvey::Include(const Volume& volume, const Threads& threads)
{
  if (SawBothSides())
  {
    return;
  }
  Span span;
  bool hasNaN = false;
  std::mutex mutex;
  DispatchScalarType(volume.type,
    [&](auto zero)
    {
      using T = decltype(zero);
      using Limits = std::numeric_limits<T>;
      const T* samples = static_cast<const T*>(volume.data);
      threads.ForRanges(volume.SampleCount(), std::size_t{ 1 } << 17,
        [&](std::size_t begin, std::size_t end)
        {
          T low = Limits::has_infinity ? Limits::infinity() : Limits::max();
          T high = Limits::has_infinity ? -Limits::infinity() : Limits::lowest();
          bool nan = false;
          for (std::size_t i = begin; i < end; ++i)
          {
            low = samples[i] < low ? samples[i] : low;
            high = samples[i] > high ? samples[i] : high;
            nan |= Limits::has_quiet_NaN && std::isnan(static_cast<double>(samples[i]));
          }
          const std::lock_guard lock(mutex);
          span.Include({ RoundedDown(low), RoundedDown(high) });
          hasNaN = hasNaN || nan;
        });
      for (std::size_t i = 0; i < volume.SampleCount(); i += step_)
      {
        samples_.push_back(RoundedDown(samples[i]));
      }
    });
  inside_ = inside_ || span.high >= isovalue_;
  outside_ = outside_ || hasNaN || span.low < isovalue_;
  if (span.low <= span.high)
  {
    samples_.insert(samples_.end(), { span.low, span.high });
  }
  samples_.insert(samples_.end(), hasNaN ? 1 : 0, std::nan(""));
}

}
