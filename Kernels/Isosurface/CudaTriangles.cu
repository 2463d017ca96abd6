#include "Core/CudaExecutor.cuh"
#include "Core/Warp.cuh"
#include "Isosurface/Triangles.h"

namespace voxelcut
{
namespace
{

template <class Id>
__global__ void __launch_bounds__(BricksPerBlock* WarpSize)
  TrianglesKernel(TriangleWriter<Id> writer, ActiveBricks active)
{
  __shared__ PointNumbering blockNumbering[BricksPerBlock];
  __shared__ LayerCorners blockCorners[BricksPerBlock][BrickSamples];
  const std::size_t slot = WarpInGrid();
  if (slot >= active.count)
  {
    return;
  }
  PointNumbering& numbering = blockNumbering[WarpInBlock()];
  LayerCorners* corners = blockCorners[WarpInBlock()];
  const Int3 brick = writer.grid.Brick(active.list[slot]);
  const int lane = Lane();
  if (lane < BrickSamples)
  {
    corners[lane] = active.bits[slot].layers[lane].Corners();
  }
  for (int entry = lane; entry < PointNumbering::Owners * BrickSamples; entry += WarpSize)
  {
    numbering.Fill(writer.grid, active, writer.target.first.points, brick,
      entry % PointNumbering::Owners, entry / PointNumbering::Owners);
  }
  __syncwarp();

  const std::uint64_t cells = lane < BrickCells
    ? BrickMask(writer.grid, brick).CrossedCells(corners[lane], corners[lane + 1], lane)
    : 0;
  std::uint64_t first = writer.target.first.triangles + active.counts[slot].triangles;
  ForEachSetBit(cells,
    [&](const SetBit& cell)
    {
      // Case 0 has no triangles.
      const unsigned cellCase =
        cell.exists ? CellCase(corners[cell.lane], corners[cell.lane + 1], cell.position) : 0;
      const WarpSum triangles = SumOverWarp(writer.table->counts[cellCase]);
      writer.Write(first + triangles.before, numbering, brick, cell.lane, cell.position, cellCase);
      first += triangles.total;
    });
}

template <class Id>
void Launch(CudaExecutor& executor, const TriangleWriter<Id>& writer, const ActiveBricks& active)
{
  executor.Launch(
    TrianglesKernel<Id>, active.count, BricksPerBlock, BricksPerBlock * WarpSize, writer, active);
}

}

void EmitTriangles(CudaExecutor& executor, const BrickGrid& grid, const ActiveBricks& active,
  const CaseTable* table, const MeshTarget& target, const Progress& progress)
{
  if (target.wideIds)
  {
    Launch<std::int64_t>(executor, { grid, table, target }, active);
  }
  else
  {
    Launch<std::int32_t>(executor, { grid, table, target }, active);
  }
  progress.Report();
}

}
