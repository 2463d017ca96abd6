// Takes the parts that nobody asked for out of a full-size mask.
#pragma once

#include "Regions/Components.h"
#include "Segmentation/Guide.h"

namespace voxelcut
{

/// Keeps the parts that have an object hint. With a guide, also all others but specks and what
/// reaches in from outside the box. Returns all parts, with a size of 0 for those that have gone.
Components DropIslands(
  const CodedBox& box, const Mask& hints, const Guide* guide, const Threads& threads, Mask& mask);

std::size_t VoxelsOf(const Components& parts);

/// For a plain ground: a seed that corrects one of a mask's several parts means all of that part,
/// unless it has an object hint too. The seeds are counted from the box's first voxel.
void RuleOutSeededParts(
  const Index3& size, const Components& parts, const std::vector<PlacedSeed>& seeds, Mask& hints);

}
