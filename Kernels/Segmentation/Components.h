// The 6-connected parts of a mask, as runs of voxels along x.
#pragma once

#include "Core/Grid.h"

namespace voxelcut
{

struct Components
{
  struct Run
  {
    std::size_t begin, end; ///< Offsets into the mask.
    std::size_t part;
  };

  /// Of the voxels that equal `value`.
  Components(const Mask& mask, const Index3& size, std::uint8_t value = 1);

  /// Flips the parts that `keep` has a zero for.
  void FlipOthers(const std::vector<std::uint8_t>& keep, Mask& mask) const;

  std::vector<Run> runs;
  std::vector<std::size_t> sizes; ///< In voxels, per part.
};

}
