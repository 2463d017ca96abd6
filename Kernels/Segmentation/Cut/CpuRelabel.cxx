#include "Segmentation/Cut/CpuTile.h"
#include "Segmentation/Cut/Edges.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Segmentation/Cut/CpuRelabel.cxx"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace voxelcut::HWY_NAMESPACE
{
namespace hn = hwy::HWY_NAMESPACE;

using Passable = const std::uint16_t* [Directions];

/// Relaxes one row of a tile from its six neighbours, and says whether it changed.
HWY_INLINE bool RelaxRow(
  std::int32_t* heights, const Passable& passable, int row, std::int32_t rise, std::int32_t ceiling)
{
  const hn::CappedTag<std::int32_t, TileSide> tag;
  const hn::Rebind<std::uint16_t, decltype(tag)> narrowTag;
  const auto unreached = hn::Set(tag, Unreached);
  bool changed = false;
  for (std::size_t x = 0; x < TileSide; x += hn::Lanes(tag))
  {
    auto lowest = unreached;
    for (int direction = 0; direction < Directions; ++direction)
    {
      const auto open = hn::PromoteTo(tag, hn::LoadU(narrowTag, passable[direction] + row + x));
      const auto across = hn::LoadU(tag, heights + x + HaloStep(direction));
      lowest = hn::Min(lowest, hn::IfThenElse(hn::Eq(open, hn::Zero(tag)), unreached, across));
    }
    const auto offered = hn::Add(lowest, hn::Set(tag, rise));
    const auto current = hn::LoadU(tag, heights + x);
    const auto better = hn::Lt(offered, hn::Min(current, hn::Set(tag, ceiling)));
    if (!hn::AllFalse(tag, better))
    {
      hn::StoreU(hn::IfThenElse(better, offered, current), tag, heights + x);
      changed = true;
    }
  }
  return changed;
}

/// Works through the rows next to a change until there is none. Returns the rows that changed.
HWY_INLINE std::uint64_t Relax(
  CpuTile& tile, const Passable& passable, std::int32_t rise, std::int32_t ceiling)
{
  std::uint64_t changed = 0;
  for (std::uint64_t pending = ~std::uint64_t{}; pending != 0;)
  {
    std::uint64_t lowered = 0;
    for (; pending != 0; pending &= pending - 1)
    {
      const int row = TileSide * LowestBit(pending);
      if (RelaxRow(tile.heights + HaloPlace(row), passable, row, rise, ceiling))
      {
        lowered |= pending & (0 - pending);
      }
    }
    changed |= lowered;
    pending = lowered | lowered << 1 | lowered >> 1 | lowered << TileSide | lowered >> TileSide;
  }
  return changed;
}

void RelabelTile(const FlowGraph& graph, int number, int step, Search search, std::int32_t ceiling)
{
  CpuTile tile(graph, number);
  Passable passable;
  std::copy_n(tile.residuals, Directions, passable);
  std::uint16_t inward[Directions][TileVoxels];
  VOXELCUT_UNROLL
  for (int direction = 0; direction < Directions; ++direction)
  {
    if (search == Search::FromExcess)
    {
      const BackResiduals residuals(graph, number, direction);
      for (int row = 0; row < TileVoxels; row += TileSide)
      {
        residuals.Read<TileSide>(row, inward[direction] + row);
      }
      passable[direction] = inward[direction];
    }
  }

  const std::int32_t rise = RiseOf(search);
  graph.flags[number] &= ~Queued;
  if (Relax(tile, passable, rise, ceiling) == 0)
  {
    return;
  }
  const std::int32_t* stored = tile.StoredHeights(number);
  VOXELCUT_UNROLL
  for (int direction = 0; direction < Directions; ++direction)
  {
    int helps = 0;
    for (int i = 0; i < TileSide * TileSide; ++i)
    {
      const int voxel = FaceVoxel(direction, i);
      const std::int32_t* height = tile.heights + HaloPlace(voxel);
      helps |= static_cast<int>(*height < stored[voxel]) &
        static_cast<int>(*height + rise < std::min(height[HaloStep(direction)], ceiling));
    }
    if (helps != 0 && tile.neighbours[direction] >= 0)
    {
      graph.Enqueue(tile.neighbours[direction], step + 1);
    }
  }
  tile.StoreHeights();

  int active = 0;
  int metCeiling = 0;
  for (int voxel = 0; voxel < TileVoxels; ++voxel)
  {
    active |=
      static_cast<int>(stored[voxel] < Unreached) & static_cast<int>(tile.excess[voxel] > 0);
    metCeiling |= static_cast<int>(stored[voxel] == ceiling - 1);
  }
  graph.flags[number] = Stale | (active != 0 ? Active : 0U) | (metCeiling != 0 ? AtCeiling : 0U);
}

}
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxelcut
{

HWY_EXPORT(RelabelTile);

void SearchTile(const FlowGraph& graph, int tile, int step, Search search, std::int32_t ceiling)
{
  HWY_DYNAMIC_DISPATCH(RelabelTile)(graph, tile, step, search, ceiling);
}

}
#endif
