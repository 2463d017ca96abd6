// The work of one block on one tile of a FlowGraph.
#pragma once

#include "Core/Warp.cuh"
#include "Segmentation/Cut/FlowGraph.h"

namespace voxelcut
{

/// A thread looks after two voxels that lie side by side, one of each colour.
constexpr int TileThreads = TileVoxels / 2;

struct SharedTile
{
  std::int32_t heights[HaloVoxels];
  alignas(8) std::int32_t excess[TileVoxels];
  alignas(4) std::uint16_t residuals[Directions][TileVoxels];
  int neighbours[Directions];
  std::uint32_t news; ///< Bits that the threads gather.
};

__device__ inline int FirstVoxel()
{
  return 2 * static_cast<int>(threadIdx.x);
}

/// Which of the thread's voxels has the colour.
__device__ inline int SideOfColour(int colour)
{
  return (colour + (FirstVoxel() >> 3) + (FirstVoxel() >> 6)) & 1;
}

/// Visits the 384 voxels of the faces as visit(direction, voxel, turn), two turns to a thread.
template <class Visit>
__device__ void ForFaceVoxels(const Visit& visit)
{
#pragma unroll
  for (int turn = 0; turn < 2; ++turn)
  {
    const int i = turn * TileThreads + static_cast<int>(threadIdx.x);
    if (i < Directions * 64)
    {
      visit(i / 64, FaceVoxel(i / 64, i % 64), turn);
    }
  }
}

__device__ inline void LoadTile(const FlowGraph& graph, int tile, SharedTile& shared)
{
  const int voxel = FirstVoxel();
  const std::size_t first = FlowGraph::First(tile) + voxel;
  const int2 heights = *reinterpret_cast<const int2*>(graph.height + first);
  const int2 excess = *reinterpret_cast<const int2*>(graph.excess + first);
  ushort2 residuals[Directions];
#pragma unroll
  for (int direction = 0; direction < Directions; ++direction)
  {
    residuals[direction] =
      *reinterpret_cast<const ushort2*>(graph.Residual(tile, direction) + voxel);
  }
  std::int32_t halo[2] = {};
  int others[2] = {};
  ForFaceVoxels(
    [&](int direction, int faceVoxel, int turn)
    {
      others[turn] = graph.NeighbourTile(tile, direction);
      halo[turn] = others[turn] < 0
        ? Unreached
        : graph.height[FlowGraph::First(others[turn]) + NeighbourVoxel(faceVoxel, direction)];
    });

  __syncthreads(); // The last tile is done with.
  ForFaceVoxels(
    [&](int direction, int faceVoxel, int turn)
    {
      shared.heights[HaloPlace(faceVoxel) + HaloStep(direction)] = halo[turn];
      if (threadIdx.x % 64 == 0)
      {
        shared.neighbours[direction] = others[turn];
      }
    });
  shared.heights[HaloPlace(voxel)] = heights.x;
  shared.heights[HaloPlace(voxel) + 1] = heights.y;
  *reinterpret_cast<int2*>(shared.excess + voxel) = excess;
#pragma unroll
  for (int direction = 0; direction < Directions; ++direction)
  {
    *reinterpret_cast<ushort2*>(shared.residuals[direction] + voxel) = residuals[direction];
  }
  if (threadIdx.x == 0)
  {
    shared.news = 0;
  }
  __syncthreads();
}

__device__ inline void StoreHeights(const FlowGraph& graph, int tile, const SharedTile& shared)
{
  const std::int32_t* heights = shared.heights + HaloPlace(FirstVoxel());
  *reinterpret_cast<int2*>(
    graph.height + FlowGraph::First(tile) + FirstVoxel()) = { heights[0], heights[1] };
}

/// The bits of all threads together.
__device__ inline std::uint32_t Gather(SharedTile& shared, std::uint32_t bits)
{
  for (int step = WarpSize / 2; step > 0; step /= 2)
  {
    bits |= __shfl_xor_sync(AllLanes, bits, step);
  }
  if (Lane() == 0 && bits != 0)
  {
    atomicOr(&shared.news, bits);
  }
  __syncthreads();
  return shared.news;
}

/// A bit for each direction in which the search may come to the voxel.
template <Search Kind>
__device__ unsigned PassableDirections(const FlowGraph& graph, const SharedTile& shared, int voxel)
{
  unsigned bits = 0;
#pragma unroll
  for (int direction = 0; direction < Directions; ++direction)
  {
    int residual = shared.residuals[direction][voxel];
    if (Kind == Search::FromExcess)
    {
      const int other = shared.neighbours[direction];
      const int from = NeighbourVoxel(voxel, direction);
      residual = !LeavesTile(voxel, direction) ? shared.residuals[direction ^ 1][from]
        : other < 0                            ? 0
                                               : graph.Residual(other, direction ^ 1)[from];
    }
    bits |= (residual > 0 ? 1U : 0U) << direction;
  }
  return bits;
}

/// Lowers the tile's heights as far as its halo allows, and queues the neighbours that this helps.
template <Search Kind>
__device__ void SearchTile(
  const FlowGraph& graph, int tile, int step, std::int32_t ceiling, SharedTile& shared)
{
  constexpr std::int32_t Rise = Kind == Search::ToDeficits ? 1 : 0;
  LoadTile(graph, tile, shared);
  int voxels[2];
  unsigned passable[2];
  bool lowered[2] = {};
#pragma unroll
  for (int colour = 0; colour < 2; ++colour)
  {
    voxels[colour] = FirstVoxel() + SideOfColour(colour);
    const bool settled = shared.heights[HaloPlace(voxels[colour])] <= Rise;
    passable[colour] = settled ? 0 : PassableDirections<Kind>(graph, shared, voxels[colour]);
  }
  const auto relax = [&](int colour)
  {
    std::int32_t* height = shared.heights + HaloPlace(voxels[colour]);
    std::int32_t lowest = Unreached;
#pragma unroll
    for (int direction = 0; direction < Directions; ++direction)
    {
      if ((passable[colour] >> direction & 1U) != 0)
      {
        lowest = min(lowest, height[HaloStep(direction)]);
      }
    }
    if (lowest + Rise >= min(*height, ceiling))
    {
      return false;
    }
    *height = lowest + Rise;
    lowered[colour] = true;
    return true;
  };
  // Once a half-step other than the first changes nothing, the next has nothing new to see.
  relax(0);
  __syncthreads();
  while (__syncthreads_or(relax(1)) != 0 && __syncthreads_or(relax(0)) != 0)
  {
  }

  constexpr int FlagShift = 8;
  std::uint32_t news = 0;
#pragma unroll
  for (int colour = 0; colour < 2; ++colour)
  {
    const std::int32_t* height = shared.heights + HaloPlace(voxels[colour]);
    const bool active = *height < Unreached && shared.excess[voxels[colour]] > 0;
    news |= ((lowered[colour] ? Stale : 0U) | (active ? Active : 0U) |
              (*height == ceiling - 1 ? AtCeiling : 0U))
      << FlagShift;
#pragma unroll
    for (int direction = 0; direction < Directions; ++direction)
    {
      const bool helps = lowered[colour] && LeavesTile(voxels[colour], direction) &&
        *height + Rise < min(height[HaloStep(direction)], ceiling);
      news |= (helps ? 1U : 0U) << direction;
    }
  }
  if (lowered[0] || lowered[1])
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

/// Pushes the tile's excess on, and queues the tiles that then have some to push.
__device__ inline void DischargeTile(
  const FlowGraph& graph, int tile, int step, std::int32_t ceiling, SharedTile& shared)
{
  LoadTile(graph, tile, shared);
  // What crosses a face is booked once, at the end, from the fall in its residual.
  int before[2] = {};
  ForFaceVoxels(
    [&](int direction, int voxel, int turn) { before[turn] = shared.residuals[direction][voxel]; });
  __syncthreads();

  const auto visit = [&](int colour)
  {
    const int voxel = FirstVoxel() + SideOfColour(colour);
    std::int32_t* height = shared.heights + HaloPlace(voxel);
    const std::int32_t excess = shared.excess[voxel];
    if (excess <= 0 || *height >= Unreached)
    {
      return false;
    }
    const auto residual = [&](int direction) -> std::uint16_t&
    { return shared.residuals[direction][voxel]; };
    const auto send = [&](int direction, std::int32_t amount)
    {
      if (!LeavesTile(voxel, direction))
      {
        const int target = NeighbourVoxel(voxel, direction);
        shared.residuals[direction ^ 1][target] += amount;
        atomicAdd(shared.excess + target, amount);
      }
    };
    shared.excess[voxel] = DischargeVoxel(excess, height, ceiling, residual, send);
    return true;
  };
  bool unfinished = true;
  for (int pass = 0; pass < MaxPassesPerVisit && unfinished; ++pass)
  {
    const bool worked = visit(0);
    __syncthreads();
    unfinished = __syncthreads_or(visit(1) || worked) != 0;
  }

  const int voxel = FirstVoxel();
  StoreHeights(graph, tile, shared);
  *reinterpret_cast<int2*>(graph.excess + FlowGraph::First(tile) + voxel) =
    *reinterpret_cast<const int2*>(shared.excess + voxel);
#pragma unroll
  for (int direction = 0; direction < Directions; ++direction)
  {
    *reinterpret_cast<ushort2*>(graph.Residual(tile, direction) + voxel) =
      *reinterpret_cast<const ushort2*>(shared.residuals[direction] + voxel);
  }
  std::uint32_t fed = 0;
  ForFaceVoxels(
    [&](int direction, int faceVoxel, int turn)
    {
      const int amount = before[turn] - shared.residuals[direction][faceVoxel];
      if (amount > 0)
      {
        const int other = shared.neighbours[direction];
        const int target = NeighbourVoxel(faceVoxel, direction);
        graph.Residual(other, direction ^ 1)[target] += amount;
        const bool overflows =
          atomicAdd(graph.excess + FlowGraph::First(other) + target, amount) + amount > 0;
        fed |= FeedNews(direction, overflows);
      }
    });
  fed = Gather(shared, fed);
  if (threadIdx.x < Directions)
  {
    graph.Notify(shared.neighbours[threadIdx.x], static_cast<int>(threadIdx.x), fed, step);
  }
  if (threadIdx.x == WarpSize)
  {
    graph.EndDischarge(tile, step, unfinished);
  }
}

}
