// A block's share of a discharge: one tile.
//
// The threads share only heights and flows. A voxel's excess and residuals follow from the flows on
// its six edges, so a push is one plain store.
#pragma once

#include "Segmentation/Cut/CudaTile.cuh"

namespace voxelcut
{

/// What has gone from each voxel to the next along each axis, since the tile was loaded.
struct SharedFlows
{
  alignas(int4) std::int32_t along[3][HaloVoxels];

  __device__ void Clear()
  {
    for (unsigned i = threadIdx.x; i < sizeof(along) / sizeof(int4); i += TileThreads)
    {
      reinterpret_cast<int4*>(along)[i] = {};
    }
  }

  __device__ std::int32_t Out(int place, int direction) const
  {
    return direction % 2 == 0 ? along[direction / 2][place]
                              : -along[direction / 2][place + HaloStep(direction)];
  }

  __device__ void SetOut(int place, int direction, std::int32_t flow)
  {
    const bool forward = direction % 2 == 0;
    along[direction / 2][forward ? place : place + HaloStep(direction)] = forward ? flow : -flow;
  }

  /// Fills `out` by direction, and returns the excess that those flows leave.
  __device__ std::int32_t Balance(const HeldVoxel& voxel, std::int32_t (&out)[Directions]) const
  {
    std::int32_t excess = voxel.excess;
#pragma unroll
    for (int direction = 0; direction < Directions; ++direction)
    {
      out[direction] = Out(voxel.place, direction);
      excess -= out[direction];
    }
    return excess;
  }
};

/// Returns whether the voxel had anything to push.
__device__ inline bool Push(
  const HeldVoxel& voxel, std::int32_t ceiling, SharedTile& shared, SharedFlows& flows)
{
  std::int32_t* height = shared.heights + voxel.place;
  std::int32_t out[Directions];
  const std::int32_t excess = flows.Balance(voxel, out);
  if (excess <= 0 || *height >= Unreached)
  {
    return false;
  }
  DischargeVoxel(
    excess, height, ceiling,
    [&](int direction) { return voxel.residuals[direction] - out[direction]; },
    [&](int direction, std::int32_t amount) { out[direction] += amount; });
#pragma unroll
  for (int direction = 0; direction < Directions; ++direction)
  {
    flows.SetOut(voxel.place, direction, out[direction]);
  }
  return true;
}

/// Writes the thread's voxels back. Returns whether one still has anything to push.
__device__ inline bool StoreVoxels(const FlowGraph& graph, int tile, const SharedTile& shared,
  const SharedFlows& flows, const HeldVoxel (&held)[2])
{
  std::int32_t out[2][Directions];
  const std::int32_t excess[2] = { flows.Balance(held[0], out[0]), flows.Balance(held[1], out[1]) };
  const int side = SideOfColour(0);
  StoreHeights(graph, tile, shared);
  *reinterpret_cast<int2*>(graph.excess + FlowGraph::First(tile) + FirstVoxel()) =
    side == 0 ? int2{ excess[0], excess[1] } : int2{ excess[1], excess[0] };
#pragma unroll
  for (int direction = 0; direction < Directions; ++direction)
  {
    const auto residual = [&](int colour)
    {
      return static_cast<std::uint32_t>(held[colour].residuals[direction] - out[colour][direction])
        << 16 * (side ^ colour);
    };
    if ((out[0][direction] | out[1][direction]) != 0)
    {
      *reinterpret_cast<std::uint32_t*>(graph.Residual(tile, direction) + FirstVoxel()) =
        residual(0) | residual(1);
    }
  }
  const auto isActive = [&](int colour)
  { return excess[colour] > 0 && shared.heights[held[colour].place] < Unreached; };
  return isActive(0) || isActive(1);
}

/// Books what has crossed the faces, and returns this thread's FeedNews.
__device__ inline std::uint32_t FeedNeighbours(
  const FlowGraph& graph, const SharedTile& shared, const SharedFlows& flows)
{
  std::uint32_t fed = 0;
  ForFaceVoxels(
    [&](int faceVoxel, int /*turn*/)
    {
      const int direction = FaceOfWarp();
      const int place = HaloPlace(faceVoxel);
      const std::int32_t amount = flows.Out(place, direction);
      if (amount <= 0)
      {
        return;
      }
      // Nothing waits for these sums, unless the target may still have a deficit.
      const int other = shared.neighbours[direction];
      const int target = NeighbourVoxel(faceVoxel, direction);
      atomicAdd(reinterpret_cast<std::uint32_t*>(graph.Residual(other, direction ^ 1)) + target / 2,
        static_cast<std::uint32_t>(amount) << 16 * (target % 2));
      std::int32_t* excess = graph.excess + FlowGraph::First(other) + target;
      if (shared.heights[place + HaloStep(direction)] > 0)
      {
        atomicAdd(excess, amount);
        fed |= FeedNews(direction, true);
      }
      else
      {
        fed |= FeedNews(direction, atomicAdd(excess, amount) + amount > 0);
      }
    });
  return fed;
}

/// Pushes the tile's excess on, and queues the tiles that then have some to push.
__device__ inline void DischargeTile(const FlowGraph& graph, int tile, int step,
  std::int32_t ceiling, SharedTile& shared, SharedFlows& flows)
{
  flows.Clear();
  HeldVoxel held[2];
  LoadTile(graph, tile, shared, held);
  // More passes would mostly lift trapped excess, which a relabel does at once.
  constexpr int MaxPasses = 8;
  for (int pass = 0; pass < MaxPasses; ++pass)
  {
    const bool worked = Push(held[0], ceiling, shared, flows);
    __syncthreads();
    if (__syncthreads_or(Push(held[1], ceiling, shared, flows) || worked) == 0)
    {
      break;
    }
  }

  constexpr std::uint32_t Unfinished = 1U << 2 * Directions;
  std::uint32_t news = StoreVoxels(graph, tile, shared, flows, held) ? Unfinished : 0;
  news = Gather(shared, news | FeedNeighbours(graph, shared, flows));
  if (threadIdx.x < Directions)
  {
    graph.Notify(shared.neighbours[threadIdx.x], static_cast<int>(threadIdx.x), news, step);
  }
  if (threadIdx.x == WarpSize)
  {
    graph.EndDischarge(tile, step, (news & Unfinished) != 0);
  }
}

}
