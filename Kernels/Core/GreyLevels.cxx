#include "Core/GreyLevels.h"

#include "Core/LabelJudge.h"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>

namespace voxelcut
{
namespace
{

/// To a tenth of the leading digit of `scale`.
double Shortened(double value, double scale)
{
  const int digits = 1 - static_cast<int>(std::floor(std::log10(scale)));
  const double power = std::pow(10.0, std::abs(digits));
  const double shortened =
    digits > 0 ? std::round(value * power) / power : std::round(value / power) * power;
  return std::isfinite(shortened) ? shortened : value;
}

}

std::vector<std::size_t> SamplePositions(std::size_t total, std::size_t count, std::uint64_t seed)
{
  const std::size_t step = std::max<std::size_t>(1, total / count);
  // At an even step, the samples could fall in line with the rows.
  std::mt19937_64 jitter(seed);
  std::vector<std::size_t> positions;
  for (std::size_t first = 0; first + step <= total; first += step)
  {
    positions.push_back(first + jitter() % step);
  }
  return positions;
}

std::optional<double> SuggestIsovalue(const Volume& volume)
{
  LabelJudge judge(volume.SampleCount());
  judge.Include(volume);
  if (judge.HasSeveralLabels())
  {
    return IsovalueOfLabels;
  }
  std::vector<double> samples = { HUGE_VAL, -HUGE_VAL };
  DispatchScalarType(volume.type,
    [&](auto zero)
    {
      const auto at = [&](std::size_t i)
      {
        const auto* values = static_cast<const decltype(zero)*>(volume.data);
        return volume.IsBlanked(i) ? std::nan("") : static_cast<double>(values[i * volume.stride]);
      };
      std::mutex mutex;
      Threads().ForRanges(volume.SampleCount(), 65536,
        [&](std::size_t begin, std::size_t end)
        {
          double low = HUGE_VAL;
          double high = -HUGE_VAL;
          for (std::size_t i = begin; i < end; ++i)
          {
            low = std::isfinite(at(i)) ? std::min(low, at(i)) : low;
            high = std::isfinite(at(i)) ? std::max(high, at(i)) : high;
          }
          const std::lock_guard lock(mutex);
          samples = { std::min(low, samples[0]), std::max(high, samples[1]) };
        });
      for (const std::size_t i : SamplePositions(volume.SampleCount(), SamplesForAHistogram))
      {
        samples.push_back(at(i));
      }
    });
  return SuggestIsovalue(std::move(samples));
}

std::vector<double> FiniteAndSorted(std::vector<double> values, const Threads& threads)
{
  values.erase(
    std::remove_if(values.begin(), values.end(), [](double v) { return !std::isfinite(v); }),
    values.end());
  threads.Run([&] { tbb::parallel_sort(values); });
  return values;
}

void DropFillerBelowAir(std::vector<double>& sorted)
{
  constexpr double BelowAir = -1100;
  if (sorted.empty() || sorted.front() >= BelowAir)
  {
    return;
  }
  const auto filler = std::upper_bound(sorted.begin(), sorted.end(), sorted.front());
  const auto rest = std::lower_bound(sorted.begin(), sorted.end(), BelowAir);
  // Resampling leaves a rim of values between the two.
  if (rest != sorted.end() && *rest < sorted.back() &&
    2 * (rest - filler) < filler - sorted.begin())
  {
    sorted.erase(sorted.begin(), rest);
  }
}

std::vector<double> MeasuredSamples(std::vector<double> samples, const Padding& padding)
{
  samples = FiniteAndSorted(std::move(samples), Threads());
  if (padding)
  {
    samples.erase(std::lower_bound(samples.begin(), samples.end(), padding->front()),
      std::upper_bound(samples.begin(), samples.end(), padding->back()));
  }
  DropFillerBelowAir(samples);
  return samples;
}

std::optional<double> SuggestIsovalue(std::vector<double> samples, const Padding& padding)
{
  return OtsuThreshold(MeasuredSamples(std::move(samples), padding), 1);
}

std::optional<double> OtsuThreshold(const std::vector<double>& samples, int digits)
{
  const auto count = static_cast<long double>(samples.size());
  const long double total = std::accumulate(samples.begin(), samples.end(), 0.0L);
  long double sum = 0;
  long double bestScore = 0;
  std::optional<double> best;
  double gap = 0;
  for (std::size_t i = 1; i < samples.size(); ++i)
  {
    sum += samples[i - 1];
    const long double low = sum / i;
    const long double high = (total - sum) / (count - i);
    const long double score = i * (count - i) * (high - low) * (high - low);
    if (samples[i - 1] < samples[i] && score > bestScore)
    {
      bestScore = score;
      best = static_cast<double>((low + high) / 2);
      gap = static_cast<double>(high - low);
    }
  }
  return best && gap > 0 && std::isfinite(gap) ? Shortened(*best, gap / std::pow(10, digits - 1))
                                               : best;
}

std::array<double, 2> FirstWindow(const std::vector<double>& sorted, bool isPatient)
{
  if (sorted.empty() || sorted.front() == sorted.back())
  {
    const double only = sorted.empty() ? 0 : sorted.front();
    return { only - std::max(1.0, std::abs(only)), only + std::max(1.0, std::abs(only)) };
  }
  const auto share = [&](double from, double to)
  {
    return static_cast<double>(std::lower_bound(sorted.begin(), sorted.end(), to) -
             std::lower_bound(sorted.begin(), sorted.end(), from)) /
      static_cast<double>(sorted.size());
  };
  // In Hounsfield units there is tissue around 0, fat or air below it, and little below air.
  if (isPatient && share(-150, 150) > 0.03 && share(-1100, -60) > 0.01 &&
    share(-HUGE_VAL, -1300) < 0.01)
  {
    return { -160, 240 };
  }
  const std::size_t rare = sorted.size() / 200;
  const std::array window = { sorted[rare], sorted[sorted.size() - 1 - rare] };
  return window[0] < window[1] ? window : std::array{ sorted.front(), sorted.back() };
}

}
