#include "Core/CudaExecutor.cuh"
#include "Core/Warp.cuh"
#include "Isosurface/Point.h"

namespace voxelcut
{
namespace
{

template <class T>
__global__ void __launch_bounds__(BricksPerBlock* WarpSize)
  PointsKernel(PointWriter<T> writer, ActiveBricks active)
{
  const std::size_t slot = WarpInGrid();
  if (slot >= active.count)
  {
    return;
  }
  const Int3 brick = writer.grid.Brick(active.list[slot]);
  const Int3 start = writer.grid.Start(brick);
  const std::uint64_t firstId = writer.target.first.points + active.counts[slot].points;

  // Lane 3 * z + axis holds those edges, which puts the set bits in the order of the points.
  const int z = Lane() / 3;
  const std::uint64_t edges = z < BrickCells
    ? BrickMask(writer.grid, brick).CrossedEdges(active.bits[slot], z).Along(Lane() % 3)
    : 0;
  ForEachSetBit(edges,
    [&](const SetBit& edge)
    {
      if (edge.exists)
      {
        writer.Write(
          firstId + edge.rank, SampleAt(start, edge.lane / 3, edge.position), edge.lane % 3);
      }
    });
}

}

void EmitPoints(CudaExecutor& executor, const BrickedVolume& volume, const ActiveBricks& active,
  const MeshTarget& target, const Progress& progress)
{
  DispatchScalarType(volume.type,
    [&](auto zero)
    {
      using T = decltype(zero);
      executor.Launch(PointsKernel<T>, active.count, BricksPerBlock, BricksPerBlock * WarpSize,
        MakePointWriter<T>(volume, active, target), active);
    });
  progress.Report();
}

}
