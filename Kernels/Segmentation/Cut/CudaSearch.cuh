// A block's share of a breadth-first search: one tile.
#pragma once

#include "Segmentation/Cut/CudaTile.cuh"

namespace voxelcut
{

/// A bit for each direction in which the search may come to the voxel.
template <Search Kind>
__device__ unsigned PassableDirections(
  const FlowGraph& graph, int tile, const SharedTile& shared, const HeldVoxel& voxel)
{
  unsigned bits = 0;
#pragma unroll
  for (int direction = 0; direction < Directions; ++direction)
  {
    int residual = voxel.residuals[direction];
    if (Kind == Search::FromExcess)
    {
      const int owner = LeavesTile(voxel.number, direction) ? shared.neighbours[direction] : tile;
      residual = owner < 0
        ? 0
        : graph.Residual(owner, direction ^ 1)[NeighbourVoxel(voxel.number, direction)];
    }
    bits |= (residual > 0 ? 1U : 0U) << direction;
  }
  return bits;
}

/// Lowers the tile's heights as far as its halo allows. Returns a bit for each colour whose voxel
/// this thread lowered.
template <Search Kind>
__device__ unsigned LowerHeights(const FlowGraph& graph, int tile, std::int32_t ceiling,
  SharedTile& shared, const HeldVoxel (&held)[2])
{
  constexpr std::int32_t Rise = RiseOf(Kind);
  unsigned passable[2];
  std::int32_t bounds[2];
  unsigned lowered = 0;
#pragma unroll
  for (int colour = 0; colour < 2; ++colour)
  {
    bounds[colour] = min(shared.heights[held[colour].place], ceiling);
    passable[colour] =
      bounds[colour] <= Rise ? 0 : PassableDirections<Kind>(graph, tile, shared, held[colour]);
  }
  const auto relax = [&](int colour)
  {
    std::int32_t* height = shared.heights + held[colour].place;
    std::int32_t lowest = Unreached;
#pragma unroll
    for (int direction = 0; direction < Directions; ++direction)
    {
      if ((passable[colour] >> direction & 1U) != 0)
      {
        lowest = min(lowest, height[HaloStep(direction)]);
      }
    }
    if (lowest + Rise >= bounds[colour])
    {
      return false;
    }
    *height = bounds[colour] = lowest + Rise;
    lowered |= 1U << colour;
    return true;
  };
  // Once a half-step other than the first changes nothing, the next has nothing new to see.
  relax(0);
  __syncthreads();
  while (__syncthreads_or(relax(1)) != 0 && __syncthreads_or(relax(0)) != 0)
  {
  }
  return lowered;
}

/// Lowers the tile's heights, and queues the neighbours that this helps.
template <Search Kind>
__device__ void SearchTile(
  const FlowGraph& graph, int tile, int step, std::int32_t ceiling, SharedTile& shared)
{
  constexpr std::int32_t Rise = RiseOf(Kind);
  HeldVoxel held[2];
  LoadTile(graph, tile, shared, held);
  const unsigned lowered = LowerHeights<Kind>(graph, tile, ceiling, shared, held);

  constexpr int FlagShift = 8;
  std::uint32_t news = (lowered != 0 ? Stale : 0U) << FlagShift;
#pragma unroll
  for (int colour = 0; colour < 2; ++colour)
  {
    const std::int32_t* height = shared.heights + held[colour].place;
    const bool active = *height < Unreached && held[colour].excess > 0;
    news |= ((active ? Active : 0U) | (*height == ceiling - 1 ? AtCeiling : 0U)) << FlagShift;
#pragma unroll
    for (int direction = 0; direction < Directions; ++direction)
    {
      const bool helps = (lowered >> colour & 1U) != 0 &&
        LeavesTile(held[colour].number, direction) &&
        *height + Rise < min(height[HaloStep(direction)], ceiling);
      news |= (helps ? 1U : 0U) << direction;
    }
  }
  if (lowered != 0)
  {
    StoreHeights(graph, tile, shared);
  }
  news = Gather(shared, news);
  if (threadIdx.x < Directions && (news >> threadIdx.x & 1U) != 0 &&
    shared.neighbours[threadIdx.x] >= 0)
  {
    graph.Enqueue(shared.neighbours[threadIdx.x], step + 1);
  }
  if (threadIdx.x == WarpSize)
  {
    if ((news >> FlagShift & Stale) != 0)
    {
      graph.flags[tile] = news >> FlagShift;
    }
    else
    {
      atomicAnd(graph.flags + tile, ~Queued);
    }
  }
}

}
