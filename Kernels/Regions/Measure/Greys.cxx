#include "Regions/Measure/Greys.h"

#include <map>
#include <numeric>
#include <set>

namespace voxelcut::regions
{
namespace
{

/// One more than an isovalue has, because rounding to that would show in the porosity.
constexpr int Digits = 2;

/// A stretch of sorted values.
struct Kind
{
  Values::const_iterator first, end;

  double Count() const { return static_cast<double>(end - first); }
  double Mean() const { return static_cast<double>(std::accumulate(first, end, 0.0L) / Count()); }
  double Quantile(double share) const { return first[std::lround(share * (Count() - 1))]; }
  /// As a deviation, but blind to voxels that are only partly of this kind.
  double Spread() const { return (Quantile(0.75) - Quantile(0.25)) / 1.35; }
  Kind Below(double value) const { return { first, std::lower_bound(first, end, value) }; }
  Kind From(double value) const { return { std::lower_bound(first, end, value), end }; }
};

Kind Whole(const Values& sorted)
{
  return { sorted.begin(), sorted.end() };
}

/// Otsu's method overlooks pores that are few, and parts the materials or the noise instead. Then
/// the pores lie far below its lower class.
std::optional<double> AboveRarePores(const Kind& all, double threshold)
{
  const Kind lower = all.Below(threshold);
  if (lower.Count() == 0 || lower.end == all.end)
  {
    return {};
  }
  const double median = lower.Quantile(0.5);
  const double gap = all.From(threshold).Mean() - median;
  const Kind pores = lower.Below(median - std::max(6 * lower.Spread(), 0.75 * gap));
  // A quartile passes over the voxels that are only partly pore.
  if (pores.Count() < 8 || median - pores.Quantile(0.25) < gap)
  {
    return {};
  }
  return OtsuThreshold({ pores.Quantile(0.25), Kind{ pores.end, all.end }.Mean() }, Digits);
}

/// Such as air and a plastic, below a threshold that takes only a metal.
std::optional<double> BetweenDistinctKinds(const Kind& all, double below)
{
  const Kind both = all.Below(below);
  const std::optional<double> threshold = OtsuThreshold({ both.first, both.end }, Digits);
  const Kind lower = both.Below(threshold.value_or(-HUGE_VAL));
  const Kind upper = { lower.end, both.end };
  if (20 * std::min(lower.Count(), upper.Count()) <= all.Count())
  {
    return {};
  }
  // Noise that takes only two stored values has no spread, and is still one kind.
  const double step = *upper.first - lower.end[-1];
  const double gap = upper.Quantile(0.5) - lower.Quantile(0.5);
  return gap > std::max({ 5 * lower.Spread(), 5 * upper.Spread(), step }) ? threshold
                                                                          : std::nullopt;
}

bool HasTwoKinds(const Kind& all, double threshold)
{
  if (all.Below(threshold).Count() == 0 || all.From(threshold).Count() == 0)
  {
    return true;
  }
  const double low = all.Below(threshold).Mean();
  const double high = all.From(threshold).Mean();
  const double squares = std::accumulate(all.first, all.end, 0.0,
    [=](double sum, double value)
    { return sum + std::pow((value - (value < threshold ? low : high)) / (high - low), 2); });
  const double deviationsApart = std::sqrt(all.Count() / squares);
  const auto near = [&](double value)
  { return all.From(value - (high - low) / 4).Below(value + (high - low) / 4).Count(); };
  // The halves of plain noise are 2.65 of their own deviations apart. Those of a shading, as from
  // beam hardening, are 3.46 apart, and it is level between them.
  const double between = near(threshold);
  const bool isLevel = between > 0.8 * std::max(near(low), near(high));
  return deviationsApart > (isLevel ? 4 : 3);
}

/// From the middle of its slice, where the inscribed ellipse is at 0.5.
double OffCentre(const Index3& voxel, const Index3& size)
{
  return std::hypot((voxel[0] + 0.5) / size[0] - 0.5, (voxel[1] + 0.5) / size[1] - 0.5);
}

/// The commonest value in the outer runs, unless it is common within them too, as clipped air is.
std::optional<double> OuterValue(const std::vector<Sample>& all)
{
  std::map<double, std::ptrdiff_t> counts;
  for (const Sample& sample : all)
  {
    sample.isOuter ? void(++counts[sample.value]) : void();
  }
  const auto commonest = std::max_element(
    counts.begin(), counts.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
  if (commonest == counts.end() || 1000 * commonest->second < all.end() - all.begin())
  {
    return {};
  }
  const std::ptrdiff_t within = std::count_if(all.begin(), all.end(),
    [&](const Sample& sample) { return !sample.isOuter && sample.value == commonest->first; });
  return 20 * within < commonest->second ? std::optional(commonest->first) : std::nullopt;
}

/// What is left of the samples without the filler, if one is given.
struct Field
{
  Field(const Samples& samples, const Slices& source, std::optional<double> filler)
    : rim(MeasuredSamples(samples.rim, source.padding))
  {
    std::map<int, double> perSlice;
    std::set<int> shown;
    for (const Sample& sample : samples.all)
    {
      ++perSlice[sample.voxel[2]];
      if (!sample.isOuter || sample.value != filler)
      {
        shown.insert(sample.voxel[2]);
        sorted.push_back(sample.value);
        OffCentre(sample.voxel, source.size) < 0.45 ? middle.push_back(sample.smooth) : void();
      }
    }
    share = static_cast<double>(sorted.size()) /
      std::accumulate(
        shown.begin(), shown.end(), 0.0, [&](double sum, int z) { return sum + perSlice[z]; });
    sorted = MeasuredSamples(std::move(sorted), source.padding);
    middle = MeasuredSamples(std::move(middle), source.padding);
  }

  /// Whether what lies below the threshold surrounds the rest, as air does.
  bool IsSurrounded(double threshold) const
  {
    const auto above = [=](const Kind& all) { return all.From(threshold).Count() / all.Count(); };
    return !rim.empty() && 8 * above(Whole(rim)) < above(Whole(sorted));
  }

  Greys Judge() const
  {
    Greys greys;
    greys.threshold = OtsuThreshold(sorted, Digits).value_or(sorted.back());
    greys.lower = AboveRarePores(Whole(middle), greys.threshold);
    // What is darker than the air around a specimen is a streak.
    if (greys.lower && !IsSurrounded(greys.threshold))
    {
      greys.threshold = *greys.lower;
      greys.lower.reset();
    }
    else if (!greys.lower)
    {
      greys.lower = BetweenDistinctKinds(Whole(sorted), greys.threshold);
    }
    greys.hasTwoKinds = HasTwoKinds(Whole(sorted), greys.threshold);
    return greys;
  }

  Values sorted;
  Values middle; ///< Where no filler is blended in.
  Values rim;
  double share; ///< Of the slices that are not blank.
};

}

Greys JudgeGreys(const Samples& samples, const Values& sorted, const Slices& source)
{
  if (sorted.empty() || sorted.front() == sorted.back())
  {
    // As a mask: 0 is pore.
    return { sorted.empty() || sorted.front() <= 0 ? 0.5 : sorted.front() / 2, true, {}, {} };
  }
  if (const std::optional<double> filler = OuterValue(samples.all))
  {
    // A little less than a circle that touches the slice's sides.
    constexpr double LeastShare = 0.68;
    const Field field(samples, source, filler);
    const bool isNoisy = std::set(field.rim.begin(), field.rim.end()).size() > 4;
    if (Greys greys = isNoisy && !field.sorted.empty() ? field.Judge() : Greys{ 0, false, {}, {} };
        greys.hasTwoKinds && (field.share > LeastShare || field.IsSurrounded(greys.threshold)))
    {
      greys.filler = filler;
      return greys;
    }
  }
  // A specimen without pores has only the filler to be told from.
  return Field(samples, source, {}).Judge();
}

}
