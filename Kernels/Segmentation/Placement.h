// Places on a volume's grid what is given in the world: a box, and a trimap.
#pragma once

#include "Core/Geometry.h"
#include "Core/Grid.h"

namespace voxelcut
{

/// As ParaView's box widget has it: turned about its corner by y, then x, then z.
struct WorldBox
{
  std::array<double, 3> position{};
  std::array<double, 3> length{}; ///< All zero for no box.
  std::array<double, 3> degrees{};
};

/// The smallest region that holds the box. Throws InvalidInput.
Region RegionAround(const WorldBox& box, const Geometry& geometry);

/// For inclusive indices that count as geometry.firstIndex does.
Region RegionOfExtent(const std::array<int, 6>& extent, const Geometry& geometry);

/// Throws InvalidInput unless the trimap's samples lie on the volume's.
void CheckTrimapGrid(const Index3& size, const Geometry& geometry, const Index3& trimapSize,
  const Geometry& trimapGeometry);

}
