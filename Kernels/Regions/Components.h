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

  Components(const Mask& mask, const Index3& size, const Threads& threads);

  /// Clears the parts that `keep` has a zero for.
  void ClearOthers(const std::vector<std::uint8_t>& keep, Mask& mask) const;

  std::vector<Run, PooledAllocator<Run>> runs;
  std::vector<std::size_t> rowStarts; ///< The first run of each row, and then the end.
  std::vector<std::size_t> sizes;     ///< In voxels, per part.

private:
  void FindRuns(const Mask& mask, std::size_t row);
  void Join(std::size_t row, std::size_t rowsBack);

  std::size_t width_;
  std::vector<std::size_t, PooledAllocator<std::size_t>> parents_; // Of the runs.
};

}
