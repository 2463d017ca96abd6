// Areas from how often lines of voxels cross a surface, in 13 directions, by Crofton's formula.
// Counting the voxels' faces instead would make a ball half as large again.
#pragma once

#include "Core/Geometry.h"

#include <cstdint>

namespace voxelcut::regions
{

/// Corner c of a cell between eight voxels is at (c & 1, c >> 1 & 1, c >> 2).
struct Crofton
{
  /// The area that one crossing stands for, by z + 1, y + 1 and x + 1 of its step.
  std::int32_t crossings[3][3][3];
  /// By the cell's solid corners: four times its area, and eight times its Euler characteristic.
  std::int32_t cellAreas[256];
  std::int8_t cellEulers[256];
  double unit; ///< Of the areas, which are whole numbers so that any order gives the same sum.
};

Crofton CroftonOf(const Geometry& geometry);

}
