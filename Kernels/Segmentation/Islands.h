// Takes the parts that nobody asked for out of a full-size mask.
#pragma once

#include "Segmentation/CodedImage.h"

namespace voxelcut
{

/// Keeps the parts that have an object hint. With `keepLarge`, also all others but specks and what
/// reaches in from outside the box. Returns how many voxels are left.
std::size_t DropIslands(
  const CodedBox& box, const Mask& hints, bool keepLarge, const Threads& threads, Mask& mask);

}
