#include "Core/CudaExecutor.cuh"
#include "Core/Warp.cuh"
#include "Isosurface/Passes.h"

namespace voxelcut
{
namespace
{

/// Each lane reads three samples of a layer: one in each half of the core, and one on the rim.
template <class T>
__device__ void ReadBrick(const T* __restrict__ samples, const BrickGrid& grid, const Int3& brick,
  const Threshold<T>& threshold, BrickBits& bits)
{
  const int lane = Lane();
  const Int3 start = grid.Start(brick);
  const int xs[3] = { lane & 7, lane & 7, lane < 8 ? 8 : lane - 8 };
  const int ys[3] = { lane >> 3, 4 + (lane >> 3), lane < 8 ? lane : 8 };
  bool inside[3][BrickSamples];
#pragma unroll
  for (int part = 0; part < 3; ++part)
  {
    const Int3 first = { start.x + xs[part], start.y + ys[part], start.z };
    const bool stored =
      xs[part] < BrickSamples && grid.x.InVolume(first.x) && grid.y.InVolume(first.y);
    const std::int64_t offset = grid.Offset(first);
#pragma unroll
    for (int z = 0; z < BrickSamples; ++z)
    {
      const bool exists = stored && grid.z.InVolume(start.z + z);
      const T sample = samples[exists ? offset + z * grid.SliceStep() : 0];
      inside[part][z] = exists && threshold.IsInside(sample);
    }
  }
#pragma unroll
  for (int z = 0; z < BrickSamples; ++z)
  {
    const std::uint64_t nearHalf = __ballot_sync(AllLanes, inside[0][z]);
    const std::uint64_t farHalf = __ballot_sync(AllLanes, inside[1][z]);
    const std::uint32_t rim = __ballot_sync(AllLanes, inside[2][z]);
    if (lane == 0)
    {
      bits.layers[z] = { nearHalf | farHalf << 32, rim, 0 };
    }
  }
  __syncwarp();
}

template <class T>
__global__ void __launch_bounds__(BricksPerBlock* WarpSize) ClassifyKernel(const T* samples,
  BrickGrid grid, Threshold<T> threshold, ActiveBricks active, const CaseTable* __restrict__ table)
{
  __shared__ BrickBits blockBits[BricksPerBlock];
  const std::size_t slot = WarpInGrid();
  if (slot >= active.count)
  {
    return;
  }
  BrickBits& bits = blockBits[WarpInBlock()];
  const Int3 brick = grid.Brick(active.list[slot]);
  ReadBrick(samples, grid, brick, threshold, bits);

  const int z = Lane();
  int points = 0;
  std::uint64_t cells = 0;
  if (z < BrickCells)
  {
    const BrickMask mask(grid, brick);
    points = mask.CrossedEdges(bits, z).Count();
    cells = mask.CrossedCells(bits.layers[z].Corners(), bits.layers[z + 1].Corners(), z);
  }
  int triangles = 0;
  ForEachSetBit(cells,
    [&](const SetBit& cell)
    {
      if (cell.exists)
      {
        const LayerBits* layer = bits.layers + cell.lane;
        triangles += table->counts[CellCase(layer[0].Corners(), layer[1].Corners(), cell.position)];
      }
    });

  const WarpSum pointSum = SumOverWarp(points);
  const WarpSum triangleSum = SumOverWarp(triangles);
  if (z < BrickSamples)
  {
    LayerBits layer = bits.layers[z];
    layer.pointsBefore = pointSum.before;
    active.bits[slot].layers[z] = layer;
  }
  if (z == 0)
  {
    active.counts[slot] = { static_cast<std::uint64_t>(pointSum.total),
      static_cast<std::uint64_t>(triangleSum.total) };
  }
}

}

void Classify(CudaExecutor& executor, const BrickedVolume& volume, const ActiveBricks& active,
  const CaseTable* table, const Progress& progress)
{
  DispatchScalarType(volume.type,
    [&](auto zero)
    {
      using T = decltype(zero);
      executor.Launch(ClassifyKernel<T>, active.count, BricksPerBlock, BricksPerBlock * WarpSize,
        static_cast<const T*>(volume.samples), volume.grid, MakeThreshold<T>(active.isovalue),
        active, table);
    });
  progress.Report();
}

}
