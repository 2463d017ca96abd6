// A seed also favours its own label in the voxels around those that it covers.
#pragma once

#include "Segmentation/Lattice.h"

namespace voxelcut
{

struct Pull
{
  Index3 voxel; ///< Of the box.
  bool object;
  /// It corrects a guess rather than cutting a piece off, so the same mistake is likely elsewhere.
  bool reachesFar;
};

/// Tilts the prior towards each seed's side, by less with distance.
void AddSeedPull(
  const Lattice& lattice, const std::vector<Pull>& pulls, const Threads& threads, Field& prior);

}
