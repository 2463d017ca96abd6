// What the runs of a slab learn from their neighbours: which are joined, where the specimen ends,
// and how much surface there is. Pores join across faces and edges, and the solid across faces.
#pragma once

#include "Core/UnionFind.h"
#include "LabelSurfaces/Runs.h"
#include "Regions/Crofton.h"
#include "Regions/Phases.h"

namespace voxelcut::regions
{

/// The bits of a run's exposure. Bit 2 * axis is set if the specimen ends before the run along that
/// axis, and the next one if it ends after it. A solid run ends only at a cut, and not in air.
constexpr std::uint32_t ExposedAtAnEdge = 64;

/// Of the solid, in a row of cells.
struct SurfaceSums
{
  std::int64_t area;  ///< In 32nds of Crofton's unit.
  std::int64_t euler; ///< In eighths.
};

/// A run is named by the change that starts it. Each row has changes at 0 and at its end, and their
/// labels are phases.
struct Contacts
{
  labels::RunView runs;
  const Crofton* crofton;
  bool startsScan, endsScan;
  std::uint8_t measured; ///< Pore or Solid for the runs that get an area, or Cut for none.
  std::uint32_t* parents;
  std::uint32_t* exposures;
  std::uint64_t* areas;

  /// Looks at the rows before this one. The parents must be the runs themselves at first, and the
  /// exposures 0.
  VOXELCUT_HD void JoinRow(std::uint32_t row) const
  {
    const int y = static_cast<int>(row % runs.size.y);
    const int z = static_cast<int>(row / runs.size.y);
    const std::uint32_t ofRow = (y == 0 ? 4U : 0U) | (y == runs.size.y - 1 ? 8U : 0U) |
      (z == 0 && startsScan ? 16U : 0U) | (z == runs.size.z - 1 && endsScan ? 32U : 0U);
    const std::uint32_t first = runs.rowStarts[row];
    for (std::uint32_t run = first; run + 1 < runs.rowStarts[row + 1]; ++run)
    {
      const std::uint32_t before = run == first ? Cut : Phase(run - 1);
      Expose(run, Cut, ofRow);
      Expose(run, before, 1);
      Expose(run, Phase(run + 1), 2);
      if (Phase(run) >= Solid && before >= Solid)
      {
        UnionFind(parents).Join(run, run - 1);
      }
      if (IsMeasured(run))
      {
        areas[run] = 2 * static_cast<std::uint64_t>(crofton->crossings[1][1][0]);
      }
    }
    Meet(row, -1, 0, y > 0);
    for (int dy = -1; dy <= 1; ++dy)
    {
      Meet(row, dy, -1, z > 0 && y + dy >= 0 && y + dy < runs.size.y);
    }
  }

  VOXELCUT_HD SurfaceSums SumCells(std::uint32_t cellRow) const
  {
    SurfaceSums sums = {};
    runs.ForCells(cellRow,
      [&](const labels::CellRun& cells)
      {
        unsigned solid = 0;
        unsigned known = 0;
        VOXELCUT_UNROLL
        for (int corner = 0; corner < 8; ++corner)
        {
          solid |= (cells.labels[corner] >= Solid ? 1U : 0U) << corner;
          known |= (cells.labels[corner] != Cut ? 1U : 0U) << corner;
        }
        const std::int64_t count = cells.count;
        if (known == 0xff)
        {
          sums.euler += count * crofton->cellEulers[solid];
          sums.area += 8 * count * crofton->cellAreas[solid];
        }
        else
        {
          sums.area += PopCount(known) * count * crofton->cellAreas[Continued(solid, known)];
        }
      });
    return sums;
  }

private:
  VOXELCUT_HD std::uint32_t Phase(std::uint32_t run) const { return runs.changes[run].label; }

  VOXELCUT_HD bool IsMeasured(std::uint32_t run) const
  {
    return measured == Solid ? Phase(run) >= Solid : measured == Pore && Phase(run) == Pore;
  }

  VOXELCUT_HD void Expose(std::uint32_t run, std::uint32_t neighbour, std::uint32_t bits) const
  {
    const bool ends = Phase(run) == Pore
      ? neighbour == Cut || neighbour == Air
      : Phase(run) >= Solid && neighbour == Cut && bits != ExposedAtAnEdge;
    if (ends && bits != 0)
    {
      AtomicOr(exposures[run], bits);
    }
  }

  /// Has the solid go straight on through a cut, so that a cut face has no area.
  VOXELCUT_HD static unsigned Continued(unsigned solid, unsigned known)
  {
    for (int axis = 0; axis < 3; ++axis)
    {
      const unsigned lower = 0x0f3355U >> 8 * axis & 0xffU;
      const auto across = [=](unsigned bits)
      { return (bits & lower) << (1 << axis) | (bits >> (1 << axis) & lower); };
      solid |= across(solid) & ~known;
      known |= across(known);
    }
    return solid;
  }

  VOXELCUT_HD static int Overlap(int from, int to, int otherFrom, int otherTo)
  {
    const int length = (to < otherTo ? to : otherTo) - (from > otherFrom ? from : otherFrom);
    return length > 0 ? length : 0;
  }

  VOXELCUT_HD void Meet(std::uint32_t row, int dy, int dz, bool exists) const
  {
    const std::uint32_t otherRow = exists ? row + dy + dz * runs.size.y : row;
    const std::uint32_t end = runs.rowStarts[otherRow + 1] - 1;
    const bool acrossFaces = dy == 0 || dz == 0;
    std::uint32_t near = exists ? runs.rowStarts[otherRow] : end;
    for (std::uint32_t run = runs.rowStarts[row]; run + 1 < runs.rowStarts[row + 1]; ++run)
    {
      const int from = runs.changes[run].x;
      const int to = runs.changes[run + 1].x;
      while (near < end && runs.changes[near + 1].x < from)
      {
        ++near;
      }
      // Along each of three steps, the voxels whose neighbour is not of their own kind.
      std::int64_t crossings[3] = { to - from, to - from, to - from };
      for (std::uint32_t other = near; other < end && runs.changes[other].x <= to; ++other)
      {
        const auto shared = [&](int dx)
        { return Overlap(from, to, runs.changes[other].x - dx, runs.changes[other + 1].x - dx); };
        if (shared(0) > 0 || acrossFaces)
        {
          Touch(run, other, shared(0) > 0 && acrossFaces ? (dz == 0 ? 4U : 16U) : ExposedAtAnEdge);
        }
        for (int dx = -1; dx <= 1 && Phase(run) == Phase(other) && IsMeasured(run); ++dx)
        {
          crossings[dx + 1] -= shared(dx);
        }
      }
      for (int dx = 0; dx < 3 && IsMeasured(run); ++dx)
      {
        // A line leaves an object as often as it enters.
        areas[run] += 2 * crossings[dx] * crofton->crossings[dz + 1][dy + 1][dx];
      }
    }
  }

  /// `side` is the later run's bit of exposure.
  VOXELCUT_HD void Touch(std::uint32_t later, std::uint32_t earlier, std::uint32_t side) const
  {
    const std::uint32_t a = Phase(later);
    const std::uint32_t b = Phase(earlier);
    if ((a == Pore && b == Pore) || (a >= Solid && b >= Solid && side != ExposedAtAnEdge))
    {
      UnionFind(parents).Join(later, earlier);
    }
    else if (a % 2 == 0 || b % 2 == 0) // Cut and Air are even.
    {
      Expose(later, b, side);
      Expose(earlier, a, side == ExposedAtAnEdge ? side : 2 * side);
    }
  }
};

}
