#include "Regions/Components.h"

#include <gtest/gtest.h>

#include <random>

namespace voxelcut
{
namespace
{

/// Numbers the parts from 1 by flooding, in the order of their first voxels.
std::vector<std::size_t> Flood(const Mask& mask, const Index3& size)
{
  std::vector<std::size_t> labels(mask.size());
  std::size_t count = 0;
  ForVoxels(AllOf(size),
    [&](const Index3& first)
    {
      const auto isNew = [&](const Index3& voxel)
      {
        return Contains(AllOf(size), voxel) && mask[OffsetIn(size, voxel)] != 0 &&
          labels[OffsetIn(size, voxel)] == 0;
      };
      count += isNew(first) ? 1 : 0;
      for (std::vector<Index3> open = { first }; !open.empty();)
      {
        const auto [x, y, z] = open.back();
        open.pop_back();
        if (isNew({ x, y, z }))
        {
          labels[OffsetIn(size, x, y, z)] = count;
          open.insert(open.end(),
            { { x - 1, y, z }, { x + 1, y, z }, { x, y - 1, z }, { x, y + 1, z }, { x, y, z - 1 },
              { x, y, z + 1 } });
        }
      }
    });
  return labels;
}

TEST(Components, AreThoseOfAFloodFillOnAnyNumberOfThreads)
{
  std::mt19937 random(5);
  const auto draw = [&](int count) { return static_cast<int>(random() % count); };
  for (int round = 0; round < 200; ++round)
  {
    const Index3 size = { 1 + draw(24), 1 + draw(12), 1 + draw(24) };
    const int percent = draw(101);
    Mask mask(VoxelCount(size));
    std::generate(mask.begin(), mask.end(), [&] { return draw(100) < percent ? 1 : 0; });
    const Components parts(mask, size, Threads(round % 4));
    std::vector<std::size_t> labels(mask.size());
    for (const auto& [begin, end, part] : parts.runs)
    {
      std::fill_n(&labels[begin], end - begin, part + 1);
    }
    ASSERT_EQ(labels, Flood(mask, size)) << round;
  }
}

}
}
