// The 6-connected parts of a mask, as runs of voxels along x.
#pragma once

#include "Core/Grid.h"

#include <optional>

namespace voxelcut
{

struct Components
{
  struct Run
  {
    int begin, end;
    std::uint32_t part; ///< Parts are numbered in the order of their first voxels.
  };

  /// Of the voxels that are 1.
  static Components Of(const Mask& mask, const Index3& size, int threads = 0);

  /// Calls visit(run) for those of a row. A row outside the mask has none.
  template <class Visit>
  void ForRuns(int y, int z, const Visit& visit) const
  {
    if (HasRow(AllOf(size), y, z))
    {
      const std::size_t* starts = &rowStarts[OffsetIn({ 1, size[1], 0 }, 0, y, z)];
      std::for_each(runs.data() + starts[0], runs.data() + starts[1], visit);
    }
  }

  std::optional<std::uint32_t> PartAt(const Index3& voxel) const;
  std::size_t Voxels() const;

  /// The parts that `keep` has a zero for lose their runs, and keep their numbers.
  void KeepOnly(const std::vector<std::uint8_t>& keep);

  /// Writes 0 or 1 for all of a region around the mask, which is counted from its first voxel.
  void Paint(const Region& around, std::uint8_t* target, const Threads& threads) const;
  Mask Painted() const;

  Index3 size{};
  PooledVector<Run> runs;
  PooledVector<std::size_t> rowStarts; ///< The first run of each row, and then the end.
  std::vector<std::uint64_t> sizes;    ///< In voxels, per part.
};

}
