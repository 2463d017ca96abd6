#include "Segmentation/Lattice.h"

#include <gtest/gtest.h>

namespace voxelcut
{
namespace
{

TEST(Lattice, InterpolatesALinearFieldAndHoldsItPastTheLastPoints)
{
  const auto linear = [](const Index3& at)
  { return static_cast<float>(at[0] + 3 * at[1] - 7 * at[2]); };
  for (const int width : { 1, 2, 5, 6, 7, 13, 47, 48, 49, 155 })
  {
    const Index3 size = { width, 9, 14 };
    const std::vector<Code> codes(VoxelCount(size));
    const std::array<bool, 2> open = { true, true };
    const Lattice lattice(
      { codes.data(), size, { 1, width, width * size[1] }, { open, open, open }, { 1, 1, 1 } }, 6);
    const Region points = AllOf(lattice.Box().size);
    Field field;
    ForVoxels(points, [&](const Index3& point) { field.push_back(linear(lattice.Voxel(point))); });
    ForVoxels(AllOf(size),
      [&](Index3 voxel)
      {
        std::vector<float> row(width + Lattice::RowPadding);
        lattice.InterpolateRow(field, voxel[1], voxel[2], row.data());
        const float found = row[voxel[0]];
        for (int axis = 0; axis < 3; ++axis)
        {
          voxel[axis] = std::clamp(
            voxel[axis], lattice.Voxel(points.first)[axis], lattice.Voxel(points.last)[axis]);
        }
        ASSERT_NEAR(found, linear(voxel), 1e-3) << "width " << width;
      });
  }
}

}
}
