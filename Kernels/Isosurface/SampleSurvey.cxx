#include "Isosurface/SampleSurvey.h"

#include "Isosurface/Span.h"

#include <charconv>
#include <mutex>

namespace voxelcut
{
namespace
{

constexpr std::size_t SamplesToKeep = 100000;

std::string Shortest(double number)
{
  char text[32];
  return { text, std::to_chars(text, std::end(text), number, std::chars_format::general, 15).ptr };
}

/// Of the visible samples in a range, and whether one is NaN.
template <class T>
std::pair<Span, bool> SpanOf(const Volume& volume, std::size_t begin, std::size_t end)
{
  using Limits = std::numeric_limits<T>;
  const T* samples = static_cast<const T*>(volume.data);
  T low = Limits::has_infinity ? Limits::infinity() : Limits::max();
  T high = Limits::has_infinity ? -Limits::infinity() : Limits::lowest();
  bool nan = false;
  const auto include = [&](T sample)
  {
    low = sample < low ? sample : low;
    high = sample > high ? sample : high;
    nan |= Limits::has_quiet_NaN && std::isnan(static_cast<double>(sample));
  };
  if (volume.stride == 1 && volume.blanks == nullptr)
  {
    std::for_each(samples + begin, samples + end, include);
  }
  else
  {
    for (std::size_t i = begin; i < end; ++i)
    {
      if (!volume.IsBlanked(i))
      {
        include(samples[i * volume.stride]);
      }
    }
  }
  return { low <= high ? Span{ RoundedDown(low), RoundedDown(high) } : Span(), nan };
}

}

SampleSurvey::SampleSurvey(double isovalue, std::size_t sampleCount)
  : isovalue_(isovalue)
  , sampleCount_(std::max<std::size_t>(sampleCount, 1))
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
      const T* samples = static_cast<const T*>(volume.data);
      const auto stride = static_cast<std::size_t>(volume.stride);
      threads.ForRanges(volume.SampleCount(), std::size_t{ 1 } << 17,
        [&](std::size_t begin, std::size_t end)
        {
          const auto [part, nan] = SpanOf<T>(volume, begin, end);
          const std::lock_guard lock(mutex);
          span.Include(part);
          hasNaN = hasNaN || nan;
        });
      const std::size_t share = 1 + volume.SampleCount() / (1 + sampleCount_ / SamplesToKeep);
      for (const std::size_t i : SamplePositions(volume.SampleCount(), share))
      {
        samples_.insert(
          samples_.end(), volume.IsBlanked(i) ? 0 : 1, RoundedDown(samples[i * stride]));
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

Note SampleSurvey::Verdict(const Padding& padding) const
{
  if (SawBothSides())
  {
    return {};
  }
  double low = std::nan("");
  double high = low;
  for (const double sample : samples_)
  {
    low = std::fmin(low, sample);
    high = std::fmax(high, sample);
  }
  if (std::isnan(low))
  {
    return Note(Message("No sample is inside, because all of them are ",
      samples_.empty() ? "blanked" : "NaN", ". Check the scan."));
  }
  const std::string cause = Message(inside_ ? "Every" : "No", " sample is inside at isovalue ",
    Shortest(isovalue_), " (inside means at least the isovalue). The data ranges from ",
    Shortest(low), " to ", Shortest(high), ".");
  if (const std::optional<double> better = SuggestIsovalue(samples_, padding))
  {
    return Note(cause, { { "try ", Setting::Isosurfaces, " " + Shortest(*better) } });
  }
  return Note(cause + (low == high ? " No isovalue divides it." : " Try a value between those."));
}

std::uint64_t TrianglesOfWholeBox(const std::array<int, 3>& size)
{
  const std::uint64_t points = 2 *
    (VoxelCount({ size[0], size[1], 1 }) + VoxelCount({ size[1], size[2], 1 }) +
      VoxelCount({ size[2], size[0], 1 }));
  return 2 * points - 4;
}

}
