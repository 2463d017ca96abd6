#include "Segmentation/Ground.h"

#include "Segmentation/Appearance.h"

#include <cmath>
#include <numeric>

namespace voxelcut
{
namespace
{

/// A value for each code, and how often each occurs.
class Spread
{
public:
  Spread(const std::vector<float>& values, const Histogram& counts)
  {
    for (std::size_t code = 0; code < values.size(); ++code)
    {
      if (counts[code] > 0)
      {
        sums_.emplace_back(values[code], counts[code]);
      }
    }
    std::sort(sums_.begin(), sums_.end());
    for (auto& [value, count] : sums_)
    {
      count = total_ += count;
    }
  }

  double CountAbove(float value) const
  {
    const auto above = std::upper_bound(sums_.begin(), sums_.end(), std::pair(value, HUGE_VAL));
    return total_ - (above == sums_.begin() ? 0 : above[-1].second);
  }

  double ShareAbove(float value) const { return total_ > 0 ? CountAbove(value) / total_ : 0; }

  /// Of the values above `least`, or the greatest value if there are none.
  float Quantile(double share, float least = -HUGE_VALF) const
  {
    const double rank = total_ - (1 - share) * CountAbove(least);
    const auto found = std::partition_point(
      sums_.begin(), sums_.end(), [=](const auto& sum) { return sum.second < rank; });
    return found == sums_.end() ? 0 : found->first;
  }

private:
  std::vector<std::pair<float, double>> sums_; // Each value, and the count up to it.
  double total_ = 0;
};

/// 0 at `none`, and 1 at `all`.
float Ramp(double value, double none, double all)
{
  return static_cast<float>(std::clamp((value - none) / (all - none), 0.0, 1.0));
}

/// Each round looks above half the last level, at a quantile of what it finds there.
float SettleLevel(const Spread& box, float level, std::initializer_list<double> shares)
{
  for (const double share : shares)
  {
    level = box.Quantile(share, level / 2);
  }
  return level;
}

/// What tells a plain ground. The material is all that stands out from the ground.
struct Signs
{
  double contrast;      ///< The material's level over the ground's noise.
  double innerContrast; ///< The same with the ground in the box, which has the cavities.
  double unevenness;    ///< Of the material, as a share of its level.
  double fill;          ///< The material's share of the box.
  double leak;          ///< Its share of the surroundings, over that of the box.
  double expected;      ///< The share of it that the prior expects.
  double overlap;       ///< Its Dice with what the prior expects.
  double preference;    ///< 1 if the prior expects only material, and 0 if it takes no heed of it.
  double beneath;       ///< The share of what the prior expects that is on the ground's other side.
  double bare;          ///< The share of it that is the ground itself.
  double vivid;         ///< The share of it that is far from the ground.
  int length;           ///< The box's greatest, in voxels.

  float IsAtOdds() const { return Ramp(overlap, 0.85, 0.75); }
  float IsLarge() const { return Ramp(length, 80, 160); }
  float IsSparse() const { return Ramp(fill, 0.33, 0.25); }
  float IsOnOneSide() const { return Ramp(beneath, 0.1, 0.05); }

  float Plainness() const
  {
    // Where there is much material, the object may well be a cavity in it, as a lung is.
    const float isNoCavity = std::max(Ramp(preference, 0.25, 0.45), IsSparse());
    // A lower contrast will do where the prior is at odds with it, or too coarse for the details.
    const float isNeeded = std::max(IsAtOdds(), IsLarge());
    const float standsAlone = Ramp(leak, 0.1, 0.05) *
      std::max(Ramp(innerContrast, 11, 15), isNeeded * isNoCavity * Ramp(innerContrast, 5.5, 7));
    // The box may cut through one material, but not lie in the midst of it.
    const float isOneMaterial = Ramp(contrast, 11, 15) * Ramp(unevenness, 0.3, 0.22) * isNoCavity *
      std::max(Ramp(expected, 0.7, 0.85), Ramp(leak, 0.7, 0.55));
    return IsOnOneSide() * std::max(standsAlone, isOneMaterial);
  }

  float Airiness() const
  {
    return IsLarge() * IsOnOneSide() * IsSparse() * Ramp(bare, 0.25, 0.4) * Ramp(vivid, 0.1, 0.15);
  }
};

/// How far each code's colour lies from the ground's, towards the box's mean.
std::vector<float> Heights(const Palette& palette, const Histogram& ground, const Histogram& box)
{
  std::vector<float> heights(palette.features.size());
  std::vector<float> values(heights.size());
  float length = 0;
  for (int i = 0; i < palette.dimensions; ++i)
  {
    // What is missing is as dark as air.
    std::transform(palette.features.begin(), palette.features.end(), values.begin(),
      [=](const Feature& feature) { return std::isnan(feature[i]) ? 0 : feature[i]; });
    const float median = Spread(values, ground).Quantile(0.5);
    const auto way = static_cast<float>(
      std::inner_product(values.begin(), values.end(), box.begin(), 0.0) / Total(box) - median);
    std::transform(values.begin(), values.end(), heights.begin(), heights.begin(),
      [=](float value, float height) { return height + way * (value - median); });
    length = std::hypot(length, way);
  }
  std::transform(heights.begin(), heights.end(), heights.begin(),
    [=](float height) { return length > 0 ? height / length : 0; });
  return heights;
}

}

float Ground::IsHull(const Histogram& around) const
{
  const double bare = std::inner_product(isBare.begin(), isBare.end(), around.begin(), 0.0);
  return airiness * Ramp(bare / std::max(Total(around), 1.0), 0.3, 0.4);
}

Ground FindGround(const CodedImage& image, const ClassHistograms& classes)
{
  // The prior may be wrong, so it counts for little unless nothing lies around the box.
  Histogram ground = image.Surroundings();
  Accumulate(ground, classes.background, 0.15);
  Histogram inBox = classes.background;
  Accumulate(inBox, classes.object);
  const std::vector<float> heights = Heights(image.Colours(), ground, inBox);
  const Spread box(heights, inBox);
  const Spread around(heights, ground);
  // The middle two fifths of a Gaussian are as wide as its deviation.
  const float noise =
    std::max(around.Quantile(0.7) - around.Quantile(0.3), image.Colours().step / 4);
  // High quantiles get past the ground's own artefacts.
  const float level = SettleLevel(box, 8 * noise, { 0.7, 0.7, 0.7, 0.7 });
  if (level <= 0)
  {
    return { 1, 0, 0, std::vector<float>(heights.size(), -1), {} };
  }
  // An object of several materials ends half way to the faintest.
  const float faintest = SettleLevel(box, level, { 0.5, 0.3 });

  const Spread expected(heights, classes.object);
  const double material = box.CountAbove(faintest / 2);
  const double shared = expected.CountAbove(faintest / 2);
  Signs signs{};
  signs.contrast = level / noise;
  signs.fill = box.ShareAbove(level / 2);
  const double rest = 1 - signs.fill;
  signs.innerContrast =
    level / std::max(noise, box.Quantile(0.7 * rest) - box.Quantile(0.3 * rest));
  signs.unevenness = (box.Quantile(0.9, level / 2) - box.Quantile(0.5, level / 2)) / level;
  signs.leak =
    Spread(heights, image.Surroundings()).ShareAbove(0.7F * level) / box.ShareAbove(0.7F * level);
  signs.expected = shared / material;
  signs.overlap = 2 * shared / (material + Total(classes.object));
  signs.preference = (expected.ShareAbove(level / 2) - signs.fill) / std::max(rest, 1e-3);
  signs.beneath = 1 - expected.ShareAbove(-faintest / 2);
  const auto highestBare = 3 * noise;
  signs.bare = 1 - expected.ShareAbove(highestBare);
  signs.vivid = expected.ShareAbove(30 * noise);
  signs.length = *std::max_element(image.Box().size.begin(), image.Box().size.end());

  Ground found = { signs.Plainness(), std::min(signs.IsAtOdds(), signs.IsLarge()), signs.Airiness(),
    heights, {} };
  for (float& side : found.sides)
  {
    found.isBare.push_back(side <= highestBare);
    side = 2 * Ramp(side / faintest, 0.3, 0.7) - 1;
  }
  return found;
}

}
