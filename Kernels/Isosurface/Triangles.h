// The triangles of one cell, and the ids of their points, which neighbouring bricks may own.
#pragma once

#include "Isosurface/Passes.h"

namespace voxelcut
{

/// The point ids of all edges that one brick's cells touch.
class PointNumbering
{
public:
  /// The brick itself, and its neighbours in x, in y, and in both.
  static constexpr int Owners = 4;

  /// Enters layer `z`, from 0 to 8, of one owner.
  VOXELCUT_HD void Fill(const BrickGrid& grid, const ActiveBricks& active, std::uint64_t firstPoint,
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

  /// The point on an edge, coded as in CaseTable, of the cell at `bit` of layer `z`. Clears
  /// `found` if the edge's owner has no such point.
  VOXELCUT_HD std::uint64_t Id(int z, int bit, int edge, std::uint64_t& found) const
  {
    const int x = (bit & 7) + (edge & 1);
    const int y = (bit >> 3) + (edge >> 1 & 1);
    const Run& run = runs_[z + (edge >> 2 & 1)][(y >> 3) * 2 + (x >> 3)][edge >> 3 & 3];
    const int place = (y & 7) * 8 + (x & 7);
    found &= run.edges >> place;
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
  /// Returns false if a point is missing, which means that the index is older than the samples.
  VOXELCUT_HD bool Write(std::uint64_t first, const PointNumbering& numbering, const Int3& brick,
    int z, int bit, unsigned cellCase) const
  {
    const int count = table->counts[cellCase];
    std::uint64_t found = 1;
    const int second = target.map.mirrored ? 2 : 1;
    Id* ids = static_cast<Id*>(target.triangles) + 3 * first;
    for (int i = 0; i < count; ++i, ids += 3)
    {
      const int edges = table->triangles[cellCase][i];
      ids[0] = static_cast<Id>(numbering.Id(z, bit, edges, found));
      ids[second] = static_cast<Id>(numbering.Id(z, bit, edges >> CaseTable::EdgeBits, found));
      ids[3 - second] =
        static_cast<Id>(numbering.Id(z, bit, edges >> 2 * CaseTable::EdgeBits, found));
    }
    if (target.triangleCells != nullptr)
    {
      const std::int64_t cell = grid.CellNumber(SampleAt(grid.Start(brick), z, bit));
      for (int i = 0; i < count; ++i)
      {
        target.triangleCells[first + i] = cell;
      }
    }
    return found != 0;
  }
};

}
