// Spreads a mask over its volume, and makes the field whose contour is its smooth surface.
#pragma once

#include "Core/Grid.h"
#include "Segmentation/GrabCut.h"

namespace voxelcut
{

/// Its contour at Isovalue separates exactly the mask's voxels from the rest, so it keeps the
/// thinnest feature and stays within half a voxel of the mask.
struct SurfaceField
{
  static constexpr double Isovalue = 127.5;

  Region region; ///< The segmentation's, with a margin.
  Mask values;
};

SurfaceField MakeSurfaceField(
  const Segmentation& segmentation, const Index3& volumeSize, const Threads& threads);

/// Writes the mask of the whole volume.
void PasteMask(const Segmentation& segmentation, const Index3& volumeSize, std::uint8_t* mask,
  const Threads& threads);

}
