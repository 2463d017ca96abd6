// Squared distances on a grid as whole numbers, so that equal ones compare equal on any back end.
#pragma once

#include "Core/Geometry.h"
#include "Core/Grid.h"

namespace voxelcut::regions
{

/// A step of (i, j, k) has the length unit * sqrt(weights . (i^2, j^2, k^2)).
struct Metric
{
  std::array<std::int64_t, 3> weights;
  double unit;
  bool fitsIn32Bits;
};

bool IsSheared(const Geometry& geometry);

/// Throws InvalidInput for a sheared grid.
Metric MetricOf(const Geometry& geometry, const Index3& size);

}
