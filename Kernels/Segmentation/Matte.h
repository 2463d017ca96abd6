// A soft border for a mask.
#pragma once

#include "Segmentation/GrabCut.h"

namespace voxelcut
{

/// Writes, for the whole volume, the share of each voxel that is object. Next to the border it is
/// where the sample lies between the object and the background nearby. Elsewhere, and where those
/// two look alike, it is the mask.
void ComputeAlpha(const GrabCutImage& image, const Segmentation& segmentation,
  const std::uint8_t* mask, float* alpha, const Threads& threads);

}
