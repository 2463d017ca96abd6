// Sums each label's volume over its triangles, in integers, so that the order does not matter.
#pragma once

#include "LabelSurfaces/Walls.h"

namespace voxelcut::labels
{
inline namespace VOXELCUT_PER_COMPILER
{

struct LabelSum
{
  std::uint64_t volume; ///< In voxels times Fine. It wraps around on the way.
  std::uint64_t triangles;
};

struct Volumes
{
  Walls walls;
  LabelSum* sums; ///< Several copies of one for each label, so that few threads wait for another.
  std::uint32_t labels;
  std::uint32_t copies;

  VOXELCUT_HD void Include(std::uint32_t cell) const
  {
    const Spot origin = Spot::AtCell(walls.net.IndexOf(cell));
    LabelSum* own = sums + std::size_t{ cell / 1024 % copies } * labels;
    walls.ForOwnWalls(cell,
      [&](std::uint32_t first, int count, std::uint32_t behind, std::uint32_t inFront, int)
      {
        double volume = 0;
        for (std::uint32_t i = first; i < first + count; ++i)
        {
          const auto& [a, b, c] = walls.triangles[i].points;
          const Lanes p = Between(origin, walls.spots[a]);
          const Lanes q = Between(origin, walls.spots[b]);
          const Lanes r = Between(origin, walls.spots[c]);
          const double areaAlongX =
            double{ q[1] - p[1] } * (r[2] - p[2]) - double{ q[2] - p[2] } * (r[1] - p[1]);
          volume += areaAlongX * (3.0 * Fine * walls.net.cells[cell].x + (p[0] + q[0] + r[0]));
        }
        const auto steps =
          static_cast<std::uint64_t>(static_cast<std::int64_t>(volume * (1.0 / 6 / Fine / Fine)));
        for (int side = 0; side < 2; ++side)
        {
          if (const std::uint32_t label = side == 0 ? behind : inFront; label != Background)
          {
            AtomicAdd(own[label].volume, side == 0 ? steps : 0 - steps);
            AtomicAdd(own[label].triangles, static_cast<std::uint64_t>(count));
          }
        }
      });
  }
};

/// For Smoother::Charge, by label. It is empty if every label has its voxels' volume to within that
/// share. A label of under 1000 voxels may be off by as much as one of 1000.
inline std::vector<float> ExcessPerLink(
  const std::vector<LabelSum>& sums, const std::vector<std::uint64_t>& voxels, double tolerance)
{
  std::vector<float> excess(voxels.size());
  bool isNear = true;
  for (std::size_t label = 1; label < voxels.size(); ++label)
  {
    std::uint64_t volume = 0;
    std::uint64_t triangles = 0;
    for (std::size_t i = label; i < sums.size(); i += voxels.size())
    {
      volume += sums[i].volume;
      triangles += sums[i].triangles;
    }
    const auto over = static_cast<double>(static_cast<std::int64_t>(volume - voxels[label] * Fine));
    isNear = isNear &&
      std::abs(over) <
        tolerance * Fine * static_cast<double>(std::max<std::uint64_t>(voxels[label], 1000));
    excess[label] = static_cast<float>(over / static_cast<double>(2 * triangles));
  }
  return isNear ? std::vector<float>() : excess;
}

}
}
