// Spreads a mask over its volume.
#pragma once

#include "Core/Grid.h"
#include "Segmentation/GrabCut.h"

namespace voxelcut
{

/// Writes the mask of a region of the volume, which holds the segmentation's.
void PasteMask(const Segmentation& segmentation, const Region& region, std::uint8_t* target,
  const Threads& threads);

}
