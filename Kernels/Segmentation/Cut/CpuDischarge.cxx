#include "Segmentation/Cut/CpuTile.h"

namespace voxelcut
{

void DischargeTile(const FlowGraph& graph, int number, int step, std::int32_t ceiling)
{
  CpuTile tile(graph, number);
  // A bit for each voxel that may have excess to push.
  std::uint64_t waiting[TileSide] = {};
  const std::int32_t* stored = tile.StoredHeights(number);
  for (int row = 0; row < TileVoxels; row += TileSide)
  {
    std::uint8_t flags[TileSide];
    for (int x = 0; x < TileSide; ++x)
    {
      flags[x] =
        static_cast<int>(tile.excess[row + x] > 0) & static_cast<int>(stored[row + x] < Unreached);
    }
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, flags, sizeof(bytes));
    waiting[row / 64] |= (bytes * 0x0102040810204080U >> 56) << row % 64;
  }

  unsigned fed = 0;
  const auto visit = [&](int voxel)
  {
    std::int32_t* height = tile.heights + HaloPlace(voxel);
    const auto residual = [&](int direction) -> std::int32_t
    { return tile.residuals[direction][voxel]; };
    const auto send = [&](int direction, std::int32_t amount)
    {
      if (amount == 0)
      {
        return;
      }
      tile.residuals[direction][voxel] -= amount;
      const int target = NeighbourVoxel(voxel, direction);
      if (LeavesTile(voxel, direction))
      {
        const int other = tile.neighbours[direction];
        graph.Residual(other, direction ^ 1)[target] += amount;
        const bool overflows =
          AtomicAdd(graph.excess[FlowGraph::First(other) + target], amount) + amount > 0;
        fed |= FeedNews(direction, overflows);
        return;
      }
      tile.residuals[direction ^ 1][target] += amount;
      tile.excess[target] += amount;
      waiting[target / 64] |= static_cast<std::uint64_t>(tile.excess[target] > 0) << target % 64;
    };
    tile.excess[voxel] = DischargeVoxel(tile.excess[voxel], height, ceiling, residual, send);
    const bool more = tile.excess[voxel] > 0 && *height < Unreached;
    waiting[voxel / 64] |= static_cast<std::uint64_t>(more) << voxel % 64;
  };

  // Trapped excess would climb to the ceiling a step at a time, which a relabel does at once.
  constexpr int MaxPasses = 12;
  bool unfinished = true;
  for (int pass = 0; pass < MaxPasses && unfinished; ++pass)
  {
    unfinished = false;
    for (int z = 0; z < TileSide; ++z)
    {
      for (std::uint64_t left = waiting[z]; left != 0; left &= left - 1)
      {
        waiting[z] &= ~(left & (0 - left));
        visit(64 * z + LowestBit(left));
      }
    }
    for (const std::uint64_t layer : waiting)
    {
      unfinished = unfinished || layer != 0;
    }
  }

  tile.StoreHeights();
  for (int direction = 0; direction < Directions; ++direction)
  {
    graph.Notify(tile.neighbours[direction], direction, fed, step);
  }
  graph.EndDischarge(number, step, unfinished);
}

}
