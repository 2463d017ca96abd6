#include "Core/CpuExecutor.h"
#include "Isosurface/Triangles.h"

// Compiled per instruction set for the sake of the bit-counting instructions.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Isosurface/CpuTriangles.cxx"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace voxelcut::HWY_NAMESPACE
{

/// Enters those owners of layer `z` that `cells` touch.
HWY_INLINE void FillLayer(PointNumbering& numbering, const BrickGrid& grid,
  const ActiveBricks& active, std::uint64_t firstPoint, const Int3& brick, int z,
  std::uint64_t cells)
{
  constexpr std::uint64_t Column = 0x80 * EveryRow;
  constexpr std::uint64_t Row = std::uint64_t{ 0xff } << 56;
  constexpr std::uint64_t Touching[] = { ~std::uint64_t{}, Column, Row, Column & Row };
  for (int owner = 0; owner < PointNumbering::Owners; ++owner)
  {
    if ((cells & Touching[owner]) != 0)
    {
      numbering.Fill(grid, active, firstPoint, brick, owner, z);
    }
  }
}

template <class Id>
void EmitTypedSlots(
  const TriangleWriter<Id> writer, const ActiveBricks active, std::size_t begin, std::size_t end)
{
  PointNumbering numbering{};
  for (std::size_t slot = begin; slot < end; ++slot)
  {
    const Int3 brick = writer.grid.Brick(active.list[slot]);
    const BrickMask mask(writer.grid, brick);
    LayerCorners corners[BrickSamples];
    std::uint64_t cells[BrickSamples] = {};
    corners[0] = active.bits[slot].layers[0].Corners();
    for (int z = 0; z < BrickSamples; ++z)
    {
      if (z < BrickCells)
      {
        corners[z + 1] = active.bits[slot].layers[z + 1].Corners();
        cells[z] = mask.CrossedCells(corners[z], corners[z + 1], z);
      }
      FillLayer(numbering, writer.grid, active, writer.target.first.points, brick, z,
        cells[z] | (z > 0 ? cells[z - 1] : 0));
    }

    std::uint64_t triangle = writer.target.first.triangles + active.counts[slot].triangles;
    for (int z = 0; z < BrickCells; ++z)
    {
      for (std::uint64_t left = cells[z]; left != 0; left &= left - 1)
      {
        const int bit = LowestBit(left);
        const unsigned cellCase = CellCase(corners[z], corners[z + 1], bit);
        if (!writer.Write(triangle, numbering, brick, z, bit, cellCase))
        {
          throw InvalidInput("The samples changed after they were indexed. After writing to them, "
                             "call Modified() on their array or image.");
        }
        triangle += writer.table->counts[cellCase];
      }
    }
  }
}

void EmitSlots(const BrickGrid& grid, const ActiveBricks& active, const CaseTable* table,
  const MeshTarget& target, std::size_t begin, std::size_t end)
{
  if (target.wideIds)
  {
    EmitTypedSlots<std::int64_t>({ grid, table, target }, active, begin, end);
  }
  else
  {
    EmitTypedSlots<std::int32_t>({ grid, table, target }, active, begin, end);
  }
}

}
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxelcut
{

HWY_EXPORT(EmitSlots);

void EmitTriangles(CpuExecutor& executor, const BrickGrid& grid, const ActiveBricks& active,
  const CaseTable* table, const MeshTarget& target, const Progress& progress)
{
  executor.HostThreads().ForRanges(
    active.count, BricksPerTask,
    [&](std::size_t begin, std::size_t end) {
      HWY_DYNAMIC_DISPATCH(EmitSlots)(grid, active, table, target, begin, end);
    },
    progress);
}

}
#endif
