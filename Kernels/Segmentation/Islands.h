// Takes the parts that nobody asked for out of a full-size mask.
#pragma once

#include "Segmentation/Guide.h"

namespace voxelcut
{

/// For a plain ground: a seed that corrects one of several parts of the mask means all of that
/// part, unless it has an object hint too. The seeds are counted from the box's first voxel.
void RuleOutSeededParts(const Index3& size, const Mask& mask, const std::vector<PlacedSeed>& seeds,
  const Threads& threads, Mask& hints);

/// Keeps the parts that have an object hint. With a guide, also all others but specks and what
/// reaches in from outside the box. Returns how many voxels are left.
std::size_t DropIslands(
  const CodedBox& box, const Mask& hints, const Guide* guide, const Threads& threads, Mask& mask);

}
