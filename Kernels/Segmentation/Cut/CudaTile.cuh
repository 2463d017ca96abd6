// One tile of a FlowGraph while a block works on it.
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
  int neighbours[Directions];
  std::uint32_t news; ///< Bits that the threads gather.
};

/// What a thread keeps of a voxel in its registers.
struct HeldVoxel
{
  int number;
  int place; ///< In the arrays with a halo.
  std::int32_t excess;
  std::int32_t residuals[Directions];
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

/// Each of the first six warps also looks after one face.
__device__ inline int FaceOfWarp()
{
  return WarpInBlock();
}

/// Calls visit(voxel, turn) for the thread's two voxels of its warp's face, if it has one.
template <class Visit>
__device__ void ForFaceVoxels(const Visit& visit)
{
  if (FaceOfWarp() < Directions)
  {
    visit(FaceVoxel(FaceOfWarp(), Lane()), 0);
    visit(FaceVoxel(FaceOfWarp(), WarpSize + Lane()), 1);
  }
}

/// Fills `held` by colour.
__device__ inline void LoadTile(
  const FlowGraph& graph, int tile, SharedTile& shared, HeldVoxel (&held)[2])
{
  const int voxel = FirstVoxel();
  const std::size_t first = FlowGraph::First(tile) + voxel;
  const int2 heights = *reinterpret_cast<const int2*>(graph.height + first);
  const int2 excess = *reinterpret_cast<const int2*>(graph.excess + first);
  std::uint32_t residuals[Directions];
#pragma unroll
  for (int direction = 0; direction < Directions; ++direction)
  {
    residuals[direction] =
      *reinterpret_cast<const std::uint32_t*>(graph.Residual(tile, direction) + voxel);
  }
  const int face = FaceOfWarp();
  const int other = face < Directions ? graph.NeighbourTile(tile, face) : -1;
  std::int32_t halo[2] = {};
  ForFaceVoxels(
    [&](int faceVoxel, int turn)
    {
      halo[turn] = other < 0
        ? Unreached
        : graph.height[FlowGraph::First(other) + NeighbourVoxel(faceVoxel, face)];
    });

  __syncthreads(); // The last tile is done with.
  ForFaceVoxels([&](int faceVoxel, int turn)
    { shared.heights[HaloPlace(faceVoxel) + HaloStep(face)] = halo[turn]; });
  if (face < Directions && Lane() == 0)
  {
    shared.neighbours[face] = other;
  }
#pragma unroll
  for (int colour = 0; colour < 2; ++colour)
  {
    const int side = SideOfColour(colour);
    held[colour] = { voxel + side, HaloPlace(voxel) + side, side == 0 ? excess.x : excess.y, {} };
    shared.heights[held[colour].place] = side == 0 ? heights.x : heights.y;
#pragma unroll
    for (int direction = 0; direction < Directions; ++direction)
    {
      held[colour].residuals[direction] =
        static_cast<std::int32_t>(residuals[direction] >> 16 * side & 0xffffU);
    }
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

}
