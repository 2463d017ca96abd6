#include "Core/CpuExecutor.h"
#include "Isosurface/Passes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Isosurface/CpuTriangles.cxx"
#include <hwy/foreach_target.h>

#include "Isosurface/CpuBits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace voxelcut::HWY_NAMESPACE
{

/// Each edge that a brick's cells touch has a place in a table: by axis, z, y and x.
constexpr int PlacesPerAxis = BrickSamples * BrickSamples * BrickSamples;

constexpr int Place(int axis, int x, int y, int z)
{
  return PlacesPerAxis * axis + (z * BrickSamples + y) * BrickSamples + x;
}

/// Of an entry of ListEdges or of a CellList.
constexpr int PlaceOf(unsigned entry)
{
  return Place(static_cast<int>(entry / CellsInBrick), static_cast<int>(entry % BrickCells),
    static_cast<int>(entry / BrickCells % BrickCells),
    static_cast<int>(entry / LayerCells % BrickCells));
}

/// For each case, the places of its triangles' corners, counted from the cell's.
struct CornerTable
{
  static constexpr int Width = 16;
  static_assert(Width >= 3 * CaseTable::MaxTriangles);

  CornerTable(const CaseTable& table, bool mirrored)
  {
    for (int cellCase = 0; cellCase < 256; ++cellCase)
    {
      for (int i = 0; i < 3 * table.counts[cellCase]; ++i)
      {
        const int corner = mirrored ? (3 - i % 3) % 3 : i % 3;
        const int edge = table.triangles[cellCase][i / 3] >> corner * CaseTable::EdgeBits;
        places[cellCase][i] =
          static_cast<std::uint16_t>(Place(edge >> 3 & 3, edge & 1, edge >> 1 & 1, edge >> 2 & 1));
      }
    }
  }

  alignas(32) std::uint16_t places[256][Width] = {};
};

/// Enters the points that a neighbour owns on the faces of a brick. `step` leads to it.
template <class Id>
HWY_INLINE void EnterNeighbour(const BrickGrid& grid, const ActiveBricks& active,
  std::uint64_t firstPoint, const Int3& brick, const Int3& step, const CellList& cells, Id* ids)
{
  const std::uint64_t near = (step.x == 0 ? ~std::uint64_t{} : EveryRow) &
    (step.y == 0 ? ~std::uint64_t{} : std::uint64_t{ 0xff });
  const std::uint64_t touching = near << (7 * step.x + 56 * step.y);
  unsigned layers = 0;
  for (int z = 0; z < BrickCells; ++z)
  {
    // Two statements, because GCC 12's sanitizer miscompiles this index and shift in one.
    const unsigned bothSides = (cells.layers[z] & touching) != 0 ? 3U : 0U;
    layers |= bothSides << z;
  }
  layers = step.z == 0 ? layers & 0xffU : layers >> BrickCells;
  const Int3 other = { brick.x + step.x, brick.y + step.y, brick.z + step.z };
  const bool exists = other.x < grid.x.bricks && other.y < grid.y.bricks && other.z < grid.z.bricks;
  const std::uint32_t slot =
    exists && layers != 0 ? active.SlotOf(grid.Number(other)) : ActiveBricks::Absent;
  if (slot == ActiveBricks::Absent)
  {
    return;
  }
  const BrickMask mask(grid, other);
  const BrickBits& bits = active.bits[slot];
  const int steps[3] = { step.x, step.y, step.z };
  for (; layers != 0; layers &= layers - 1)
  {
    const int z = LowestBit(layers);
    const LayerEdges edges = mask.CrossedEdges(bits, z);
    std::uint64_t first = firstPoint + active.counts[slot].points + bits.layers[z].pointsBefore;
    for (int axis = 0; axis < 3; ++axis)
    {
      const std::uint64_t all = edges.Along(axis);
      Id* layer =
        ids + Place(axis, BrickCells * step.x, BrickCells * step.y, BrickCells * step.z + z);
      for (std::uint64_t left = steps[axis] == 0 ? all & near : 0; left != 0; left &= left - 1)
      {
        const int bit = LowestBit(left);
        layer[bit + bit / BrickCells] = static_cast<Id>(first + PopCount(all & BitsBelow(bit)));
      }
      first += PopCount(all);
    }
  }
}

/// Fills the table of places with point ids, and with -1 where there is no point.
template <class Id>
HWY_INLINE void NumberEdges(const BrickGrid& grid, const ActiveBricks& active,
  std::uint64_t firstPoint, std::size_t slot, const Int3& brick, const CellList& cells, Id* ids)
{
  std::fill_n(ids, 3 * PlacesPerAxis, -1);
  std::uint16_t edges[3 * CellsInBrick + ListOverrun];
  const auto count =
    static_cast<int>(ListEdges(BrickMask(grid, brick), active.bits[slot], edges) - edges);
  for (int i = 0; i < count; ++i)
  {
    edges[i] = static_cast<std::uint16_t>(PlaceOf(edges[i]));
  }
  const std::uint64_t first = firstPoint + active.counts[slot].points;
  for (int i = 0; i < count; ++i)
  {
    ids[edges[i]] = static_cast<Id>(first + i);
  }
#pragma GCC unroll 6
  for (int step = 1; step < 7; ++step)
  {
    EnterNeighbour(
      grid, active, firstPoint, brick, { step & 1, step >> 1 & 1, step >> 2 }, cells, ids);
  }
}

/// Lists the places of the corners of all triangles, and returns their number.
HWY_INLINE int ListCorners(
  const CaseTable& table, const CornerTable& corners, const CellList& cells, std::uint16_t* places)
{
  const hn::CappedTag<std::uint16_t, CornerTable::Width> tag;
  int count = 0;
  for (int i = 0; i < cells.count; ++i)
  {
    const unsigned cellCase = cells.Case(cells.crossed[i]);
    const auto first = hn::Set(tag, static_cast<std::uint16_t>(PlaceOf(cells.crossed[i])));
    for (std::size_t k = 0; k < CornerTable::Width; k += hn::Lanes(tag))
    {
      hn::StoreU(
        hn::Add(first, hn::LoadU(tag, corners.places[cellCase] + k)), tag, places + count + k);
    }
    count += 3 * table.counts[cellCase];
  }
  return count;
}

void WriteCellNumbers(const BrickGrid& grid, const Int3& start, const CaseTable& table,
  const CellList& cells, std::int64_t* numbers)
{
  for (int i = 0; i < cells.count; ++i)
  {
    const int cell = cells.crossed[i];
    numbers = std::fill_n(numbers, table.counts[cells.Case(cell)],
      grid.CellNumber(SampleAt(start, cell / LayerCells, cell % LayerCells)));
  }
}

/// The table of places is quicker with narrow ids, also where the mesh is to have wide ones.
template <class Id, class MeshId>
void EmitTypedSlots(const BrickGrid grid, const ActiveBricks active, const CaseTable& table,
  const MeshTarget& target, std::size_t begin, std::size_t end)
{
  static const CornerTable cornerTables[] = { { table, false }, { table, true } };
  CellList cells;
  alignas(64) Id ids[3 * PlacesPerAxis];
  std::uint16_t places[CellsInBrick * CornerTable::Width];
  for (std::size_t slot = begin; slot < end; ++slot)
  {
    const Int3 brick = grid.Brick(active.list[slot]);
    cells.Fill(BrickMask(grid, brick), active.bits[slot]);
    NumberEdges(grid, active, target.first.points, slot, brick, cells, ids);
    const int count = ListCorners(table, cornerTables[target.map.mirrored ? 1 : 0], cells, places);

    const std::uint64_t first = target.first.triangles + active.counts[slot].triangles;
    MeshId* __restrict corners = static_cast<MeshId*>(target.triangles) + 3 * first;
    Id allBits = 0;
    for (int i = 0; i < count; ++i)
    {
      allBits |= ids[places[i]];
      corners[i] = ids[places[i]];
    }
    if (allBits < 0)
    {
      throw InvalidInput("The samples changed after they were indexed. After writing to them, "
                         "call Modified() on their array or image.");
    }
    if (target.triangleCells != nullptr)
    {
      WriteCellNumbers(grid, grid.Start(brick), table, cells, target.triangleCells + first);
    }
  }
}

void EmitSlots(const BrickGrid& grid, const ActiveBricks& active, const CaseTable& table,
  const MeshTarget& target, std::size_t begin, std::size_t end)
{
  using Narrow = std::int32_t;
  using Wide = std::int64_t;
  const bool fitNarrow = target.first.points + active.counts[active.count].points <= INT32_MAX;
  const auto emit = !target.wideIds ? EmitTypedSlots<Narrow, Narrow>
    : fitNarrow                     ? EmitTypedSlots<Narrow, Wide>
                                    : EmitTypedSlots<Wide, Wide>;
  emit(grid, active, table, target, begin, end);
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
    active.count, BricksPerTask(active),
    [&](std::size_t begin, std::size_t end) {
      HWY_DYNAMIC_DISPATCH(EmitSlots)(grid, active, *table, target, begin, end);
    },
    progress);
}

}
#endif
