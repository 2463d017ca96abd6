// Some samples from all over a scan, with their places in it.
#pragma once

#include "Regions/Measure/Shape.h"

namespace voxelcut::regions
{

using Values = std::vector<double>;

struct Sample
{
  Index3 voxel;
  bool isOuter; ///< In a run of equal values that reaches an end of its row.
  double value;
  double smooth; ///< The median with its two neighbours in the row, which no dead voxel moves.
};

struct Samples
{
  /// Takes about `count` from slice `z` of `depth`, where its phases are not Cut.
  void Include(const Volume& slice, const Mask& phases, int z, int depth, std::size_t count);

  std::vector<Sample> all;
  std::array<Values, 6> onFaces;
  Values rim; ///< From just within the ends of the rows, and within any outer runs.
};

}
