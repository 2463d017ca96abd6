// What is made from a mask: a field for its smooth surface, and a soft matte along its border.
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

/// Writes, for the whole volume, the share of each voxel that is object. Next to the border it is
/// where the sample lies between the object and the background nearby. Elsewhere, and where those
/// two look alike, it is the mask.
void ComputeAlpha(const GrabCutImage& image, const Segmentation& segmentation,
  const std::uint8_t* mask, float* alpha, const Threads& threads);

}
