#include "Core/CudaExecutor.cuh"
#include "Core/Warp.cuh"
#include "Isosurface/Passes.h"

namespace voxelcut
{
namespace
{

/// The point ids of all edges that one brick's cells touch.
class PointNumbering
{
public:
  /// The brick itself, and its neighbours in x, in y, and in both.
  static constexpr int Owners = 4;

  /// Enters layer `z`, from 0 to 8, of one owner.
  __device__ void Fill(const BrickGrid& grid, const ActiveBricks& active, std::uint64_t firstPoint,
    const Int3& brick, int owner, int z)
  {
    const Int3 other = { brick.x + (owner & 1), brick.y + (owner >> 1), brick.z + z / BrickCells };
    const bool exists =
      other.x < grid.x.bricks && other.y < grid.y.bricks && other.z < grid.z.bricks;
    const std::uint32_t slot = exists ? active.SlotOf(grid.Number(other)) : ActiveBricks::Absent;
    Run* runs = runs_[z][owner];
    if (slot == ActiveBricks::Absent)
    {
      runs[0] = runs[1] = runs[2] = {};
      return;
    }
    const BrickBits& bits = active.bits[slot];
    const int layer = z % BrickCells;
    const LayerEdges edges = BrickMask(grid, other).CrossedEdges(bits, layer);
    const std::uint64_t first =
      firstPoint + active.counts[slot].points + bits.layers[layer].pointsBefore;
    runs[0] = { edges.x, first };
    runs[1] = { edges.y, first + PopCount(edges.x) };
    runs[2] = { edges.z, first + PopCount(edges.x) + PopCount(edges.y) };
  }

  /// The point on an edge, coded as in CaseTable, of the cell at `bit` of layer `z`.
  __device__ std::uint64_t Id(int z, int bit, int edge) const
  {
    const int x = (bit & 7) + (edge & 1);
    const int y = (bit >> 3) + (edge >> 1 & 1);
    const Run& run = runs_[z + (edge >> 2 & 1)][(y >> 3) * 2 + (x >> 3)][edge >> 3 & 3];
    const int place = (y & 7) * 8 + (x & 7);
    return run.firstId + PopCount(run.edges & BitsBelow(place));
  }

private:
  struct alignas(16) Run
  {
    std::uint64_t edges;
    std::uint64_t firstId;
  };

  Run runs_[BrickSamples][Owners][3];
};

template <class Id>
struct TriangleWriter
{
  BrickGrid grid;
  const CaseTable* table;
  MeshTarget target;

  /// Writes the triangles of the cell at `bit` of layer `z`, from triangle number `first` on.
  __device__ void Write(std::uint64_t first, const PointNumbering& numbering, const Int3& brick,
    int z, int bit, unsigned cellCase) const
  {
    const int count = table->counts[cellCase];
    const int second = target.map.mirrored ? 2 : 1;
    Id* ids = static_cast<Id*>(target.triangles) + 3 * first;
    for (int i = 0; i < count; ++i, ids += 3)
    {
      const int edges = table->triangles[cellCase][i];
      ids[0] = static_cast<Id>(numbering.Id(z, bit, edges));
      ids[second] = static_cast<Id>(numbering.Id(z, bit, edges >> CaseTable::EdgeBits));
      ids[3 - second] = static_cast<Id>(numbering.Id(z, bit, edges >> 2 * CaseTable::EdgeBits));
    }
    if (target.triangleCells != nullptr)
    {
      const std::int64_t cell = grid.CellNumber(SampleAt(grid.Start(brick), z, bit));
      for (int i = 0; i < count; ++i)
      {
        target.triangleCells[first + i] = cell;
      }
    }
  }
};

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
