#include "Segmentation/Prior/Sampling.h"

#include <cmath>

namespace voxelcut::prior
{
namespace
{

constexpr int AcrossBox = Side - 2 * Margin;

}

Index3 ReachPast(const Index3& boxSize)
{
  const auto reach = [&](int axis) { return 1 + boxSize[axis] / (AcrossBox / Margin); };
  return { reach(0), reach(1), reach(2) };
}

Sampling::Sampling(const Index3& boxSize, const Region& context)
  : present_(InBox)
{
  for (int a = 0; a < 3; ++a)
  {
    Axis& axis = axes_[a];
    const double step = static_cast<double>(boxSize[a]) / AcrossBox;
    const double half = std::max(step, 1.0) / 2;
    const double start = context.first[a];
    const double end = context.last[a] + 1;
    for (int sample = 0; sample < Side; ++sample)
    {
      const double wanted = (sample - Margin + 0.5) * boxSize[a] / AcrossBox;
      // A single slice is taken to go on for ever.
      if ((wanted >= start && wanted <= end) || end == start + 1)
      {
        present_.first[a] = std::min(present_.first[a], sample);
        present_.last[a] = std::max(present_.last[a], sample);
      }
      const double centre = std::clamp(wanted, start + 0.5, end - 0.5);
      const double low = std::max(centre - half, start);
      const double high = std::min(centre + half, end);
      const auto first = static_cast<int>(std::floor(low));
      footprints_.push_back(
        { first, static_cast<int>(std::ceil(high)) - first, static_cast<int>(shares_.size()) });
      for (int voxel = first; voxel < high; ++voxel)
      {
        const double covered = std::min<double>(voxel + 1, high) - std::max<double>(voxel, low);
        shares_.push_back(static_cast<float>(covered / (high - low)));
      }
    }
    for (int voxel = 0; voxel < boxSize[a]; ++voxel)
    {
      // The network says nothing of what lies past the box.
      const auto placeOf = [&](double at)
      { return Margin + std::clamp(at * AcrossBox / boxSize[a] - 0.5, 0.0, AcrossBox - 1.0); };
      const double place = placeOf(voxel + 0.5);
      axis.below.push_back(static_cast<int>(place));
      axis.weights.push_back(static_cast<float>(place - axis.below.back()));
      const auto first = static_cast<int>(std::ceil(placeOf(voxel)));
      const auto last = static_cast<int>(placeOf(voxel + 1));
      const auto nearest = static_cast<int>(std::lround(place));
      axis.own.push_back({ std::min(first, nearest), std::max(last, nearest) });
    }
  }
  const std::vector<int>& below = axes_[0].below;
  for (int sample = 0; sample < Side; ++sample)
  {
    rowEnds_[sample] =
      static_cast<int>(std::upper_bound(below.begin(), below.end(), sample) - below.begin());
  }
  axes_[0].weights.resize(boxSize[0] + RowPadding);
}

Interpolation Sampling::Between() const
{
  const auto& [x, y, z] = axes_;
  return { { x.below.data(), y.below.data(), z.below.data() },
    { x.weights.data(), y.weights.data(), z.weights.data() }, rowEnds_.data() };
}

void Interpolation::Row(const float* field, int y, int z, float* __restrict row) const
{
  std::array<float, Side> points{};
  for (int sample = 0; sample < Side; ++sample)
  {
    points[sample] = Across(field, sample, y, z);
  }
  // In whole blocks, which vectorise. The next sample's voxels overwrite what is too much.
  const float* __restrict alongX = weights[0];
  for (int sample = Margin, x = 0; sample < Side - Margin; x = rowEnds[sample++])
  {
    for (; x < rowEnds[sample]; x += RowPadding)
    {
      for (int lane = 0; lane < RowPadding; ++lane)
      {
        row[x + lane] = Mix(points[sample], points[sample + 1], alongX[x + lane]);
      }
    }
  }
}

}
