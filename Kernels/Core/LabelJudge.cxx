#include "Core/LabelJudge.h"

#include "Core/GreyLevels.h"

#include <algorithm>
#include <cmath>

namespace voxelcut
{
namespace
{

constexpr std::size_t Stretch = 128;
/// With no more values than this, there is no telling noise from labels.
constexpr std::size_t FewValues = 24;

}

LabelJudge::LabelJudge(std::size_t total, std::size_t most)
  : total_(total)
  , most_(most)
{
}

void LabelJudge::Include(const Volume& slices)
{
  const std::size_t count = slices.SampleCount();
  const std::size_t stretches = (count + Stretch - 1) / Stretch;
  const std::size_t steps[2] = { VoxelCount({ slices.size[0], 1, 1 }),
    VoxelCount({ slices.size[0], slices.size[1], 1 }) };
  DispatchScalarType(slices.type,
    [&](auto zero)
    {
      const auto* samples = static_cast<const decltype(zero)*>(slices.data);
      const auto at = [&](std::size_t i)
      {
        const auto value = static_cast<double>(samples[i * slices.stride]);
        return std::isnan(value) || slices.IsBlanked(i) ? 0 : value;
      };
      for (const std::size_t stretch :
        SamplePositions(stretches, 1 + stretches / (1 + total_ / most_)))
      {
        const std::size_t end = std::min(count, (stretch + 1) * Stretch);
        seen_ += end - stretch * Stretch;
        double before = 0;
        for (std::size_t i = stretch * Stretch; i < end; ++i)
        {
          const double value = at(i);
          if (value != before && value != 0)
          {
            runs_.emplace_back(before, value);
            singles_ += i + 1 == count || at(i + 1) != value ? 1 : 0;
            for (std::size_t axis = 0; axis < 2; ++axis)
            {
              const std::size_t next = i + steps[axis];
              walls_[axis] += next < count ? 1 : 0;
              lastingWalls_[axis] +=
                next < count && at(next) == value && at(next - 1) == before ? 1 : 0;
            }
            low_ = std::min(low_, value);
            hasFractions_ = hasFractions_ || value != std::floor(value);
            hasSeveral_ = hasSeveral_ || value != runs_.front().second;
          }
          before = value;
        }
      }
    });
}

std::vector<double> LabelJudge::SortedValues() const
{
  std::vector<double> values(runs_.size());
  std::transform(
    runs_.begin(), runs_.end(), values.begin(), [](const auto& run) { return run.second; });
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

double LabelJudge::ShareOfSteps(const std::vector<double>& sorted, std::size_t between) const
{
  double steps = 0;
  double small = 0;
  for (const auto& [before, value] : runs_)
  {
    const auto [low, high] = std::minmax(before, value);
    const std::size_t rank = std::lower_bound(sorted.begin(), sorted.end(), low) - sorted.begin();
    steps += before != 0 ? 1 : 0;
    small += before != 0 && sorted[std::min(rank + between + 1, sorted.size() - 1)] >= high ? 1 : 0;
  }
  return small / std::max(steps, 1.0);
}

double LabelJudge::ShareOfLastingWalls() const
{
  const auto share = [&](std::size_t axis)
  {
    return static_cast<double>(lastingWalls_[axis]) /
      static_cast<double>(std::max<std::size_t>(walls_[axis], 1));
  };
  return walls_[1] > 0 ? std::min(share(0), share(1)) : share(0);
}

bool LabelJudge::IsLabelMap() const
{
  const double lasting = ShareOfLastingWalls();
  const bool isThin = 2 * singles_ >= runs_.size();
  if (hasFractions_ || !hasSeveral_ || (isThin && lasting < 0.2))
  {
    return !hasFractions_ && !hasSeveral_;
  }
  // Walls also last in a smooth field, and less so between thick slices. The steps tell those
  // apart.
  const std::vector<double> values = SortedValues();
  return values.size() <= FewValues || lasting > 0.35 ||
    (lasting < 0.2 ? ShareOfSteps(values, values.size() / 8) < 0.45
                   : ShareOfSteps(values, 0) < 0.5);
}

bool LabelJudge::HasSeveralLabels() const
{
  return hasSeveral_ && low_ == 0 && IsLabelMap();
}

bool LabelJudge::IsSurelyGrey() const
{
  const std::vector<double> values = 2 * singles_ >= runs_.size() && ShareOfLastingWalls() < 0.2
    ? SortedValues()
    : std::vector<double>();
  if (values.size() <= FewValues)
  {
    return false;
  }
  const std::size_t allRuns = runs_.size() * (total_ / seen_);
  // A quarter of the steps between random labels are this small.
  return (allRuns > 2 * values.size() && ShareOfSteps(values, values.size() / 8) > 0.45) ||
    (allRuns > 1U << 21 && 4 * singles_ > 3 * runs_.size());
}

}
