// The cells that the surface passes through, their points, and the rings that link those.
#pragma once

#include "LabelSurfaces/Cell.h"
#include "LabelSurfaces/Runs.h"

namespace voxelcut::labels
{
inline namespace VOXELCUT_PER_COMPILER
{

struct Cell
{
  std::int32_t x;
  std::uint32_t row;
  std::uint32_t labels[8];
  std::uint32_t neighbours[6]; ///< Set only for the faces that a wall runs through.

  VOXELCUT_HD bool HasWall(int wall) const
  {
    return labels[VoxelOfWall(wall, 0)] != labels[VoxelOfWall(wall, 1)];
  }

  VOXELCUT_HD bool IsCrossedAt(int face) const
  {
    const std::uint32_t first = labels[VoxelOfFace(face, 0)];
    return ((first ^ labels[VoxelOfFace(face, 1)]) | (first ^ labels[VoxelOfFace(face, 2)]) |
             (first ^ labels[VoxelOfFace(face, 3)])) != 0;
  }
};

/// A cell owns the walls at which it is the lowest of the four.
VOXELCUT_HD int OwnWall(int axis)
{
  return 4 * axis + 3;
}

/// What a cell adds to the mesh, and after the scan what comes before it.
struct Tally
{
  std::uint64_t links; ///< No other count is larger, so they are right if this one is small.
  std::uint32_t points;
  std::uint32_t vertices;
  std::uint32_t triangles;

  VOXELCUT_HD Tally operator+(const Tally& other) const
  {
    return { links + other.links, points + other.points, vertices + other.vertices,
      triangles + other.triangles };
  }
};

/// A wall with four sides is two triangles. One with more is a fan around a point of its own.
VOXELCUT_HD int TrianglesOfWall(int sides)
{
  return sides == 4 ? 2 : sides;
}

struct CellShape
{
  std::uint16_t number;  ///< Of its case.
  std::uint8_t sides[3]; ///< Of its own walls, or 0.
};

/// From a vertex to the next of its ring.
struct Link
{
  std::uint32_t bits;

  VOXELCUT_HD std::uint32_t Vertex() const { return bits >> 2; }
  /// Along a curve where three labels meet, or along the rim of a cap.
  VOXELCUT_HD bool IsCurve() const { return (bits & 1U) != 0; }
  /// An earlier ring of the same point has it too.
  VOXELCUT_HD bool IsRepeated() const { return (bits & 2U) != 0; }
};

/// A point is a vertex of each label that meets there, but not of the background.
struct PointHead
{
  std::uint32_t bits;

  VOXELCUT_HD std::uint32_t FirstVertex() const { return bits >> 3; }
  /// A bit for each axis on which its cell is at the volume's border. It does not move along
  /// those, so that caps are flat.
  VOXELCUT_HD std::uint32_t Pins() const { return bits & 7U; }
};

struct Net
{
  RunView runs;
  CaseTable table;
  std::uint32_t* rowCells; ///< The first cell of each row of cells.
  Cell* cells;
  CellShape* shapes;
  Tally* firsts;
  PointHead* heads;
  std::uint32_t* vertexLabels;
  std::uint32_t* vertexPoints;
  std::uint32_t* firstLinks; ///< Of each vertex.
  Link* links;

  VOXELCUT_HD const CellCase& CaseOf(std::uint32_t cell) const
  {
    return table.cases[shapes[cell].number];
  }

  VOXELCUT_HD Int3 IndexOf(std::uint32_t cell) const
  {
    const std::uint32_t row = cells[cell].row;
    const std::uint32_t z = row / (runs.size.y + 1U);
    return { cells[cell].x, static_cast<int>(row - z * (runs.size.y + 1U)), static_cast<int>(z) };
  }

  /// The four cells of a wall, anticlockwise from its owner, and its number in each.
  struct Around
  {
    std::uint32_t cells[4];
    int walls[4];
  };

  VOXELCUT_HD Around AroundWall(std::uint32_t owner, int axis) const
  {
    const int wall = OwnWall(axis);
    const std::uint32_t second = cells[owner].neighbours[FaceOfEnd(wall, 0)];
    return { { owner, second, cells[second].neighbours[FaceOfEnd(wall, 1)],
               cells[owner].neighbours[FaceOfEnd(wall, 1)] },
      { wall, wall - 1, wall - 3, wall - 2 } };
  }

  VOXELCUT_HD std::uint32_t CellsIn(std::uint32_t row) const
  {
    std::uint32_t count = 0;
    runs.ForCells(row, [&](const CellRun& run) { count += run.count; });
    return count;
  }

  VOXELCUT_HD void ListCells(std::uint32_t row) const
  {
    Cell* cell = cells + rowCells[row];
    if (cell == cells + rowCells[row + 1])
    {
      return;
    }
    runs.ForCells(row,
      [&](const CellRun& run)
      {
        for (int x = run.x; x < run.x + run.count; ++x, ++cell)
        {
          cell->x = x;
          cell->row = row;
          VOXELCUT_UNROLL
          for (int voxel = 0; voxel < 8; ++voxel)
          {
            cell->labels[voxel] = run.labels[voxel];
          }
        }
      });
  }

  /// Finds its case and its neighbours.
  VOXELCUT_HD void Classify(std::uint32_t number) const
  {
    Cell& cell = cells[number];
    shapes[number].number = static_cast<std::uint16_t>(table.CaseOf(cell.labels));
    cell.neighbours[0] = number - 1;
    cell.neighbours[1] = number + 1;
    VOXELCUT_UNROLL
    for (int face = 3; face < 6; face += 2)
    {
      if (cell.IsCrossedAt(face))
      {
        const std::uint32_t row = cell.row + (face == 3 ? 1 : runs.size.y + 1);
        std::uint32_t found = rowCells[row];
        for (std::uint32_t left = rowCells[row + 1] - found; left > 1; left -= left / 2)
        {
          found += cells[found + left / 2].x <= cell.x ? left / 2 : 0;
        }
        cell.neighbours[face] = found;
        cells[found].neighbours[face - 1] = number;
      }
    }
  }

  /// Calls visit(point, label, codes, length) for each ring that is not the background's.
  template <class Visit>
  VOXELCUT_HD void ForRings(std::uint32_t number, const Visit& visit) const
  {
    const CellCase& which = CaseOf(number);
    const std::uint8_t* at = table.Rings(which);
    for (int point = 0; point < which.points; ++point)
    {
      for (int rings = *at++; rings > 0; --rings, at += 2 + at[1])
      {
        if (const std::uint32_t label = cells[number].labels[at[0]]; label != Background)
        {
          visit(point, label, at + 2, at[1]);
        }
      }
    }
  }

  VOXELCUT_HD void Count(std::uint32_t number) const
  {
    Tally tally = { 0, CaseOf(number).points, 0, CaseOf(number).coreTriangles };
    ForRings(number,
      [&](int, std::uint32_t, const std::uint8_t*, int length)
      {
        ++tally.vertices;
        tally.links += length;
      });
    VOXELCUT_UNROLL
    for (int axis = 0; axis < 3; ++axis)
    {
      int sides = 0;
      if (cells[number].HasWall(OwnWall(axis)))
      {
        const Around around = AroundWall(number, axis);
        VOXELCUT_UNROLL
        for (int i = 0; i < 4; ++i)
        {
          const std::uint8_t* ends = CaseOf(around.cells[i]).pointAt[around.walls[i]];
          sides += ends[0] == ends[1] ? 1 : 2;
        }
      }
      shapes[number].sides[axis] = static_cast<std::uint8_t>(sides);
      tally.points += sides > 4 ? 1 : 0;
      tally.triangles += TrianglesOfWall(sides);
    }
    firsts[number] = tally;
  }

  VOXELCUT_HD unsigned PinsOf(std::uint32_t number) const
  {
    const Int3 at = IndexOf(number);
    const auto pin = [](int index, int size) { return index == 0 || index == size ? 1U : 0; };
    return pin(at.x, runs.size.x) | pin(at.y, runs.size.y) << 1 | pin(at.z, runs.size.z) << 2;
  }

  /// Also writes the ends of both lists, for the last cell.
  VOXELCUT_HD void ListVertices(std::uint32_t number, bool isLast) const
  {
    Tally next = firsts[number];
    const std::uint32_t firstPoint = next.points;
    const unsigned pins = PinsOf(number);
    ForRings(number,
      [&](int point, std::uint32_t label, const std::uint8_t*, int length)
      {
        if (firstPoint + point == next.points)
        {
          heads[next.points++] = { next.vertices << 3 | pins };
        }
        vertexLabels[next.vertices] = label;
        vertexPoints[next.vertices] = firstPoint + point;
        firstLinks[next.vertices++] = static_cast<std::uint32_t>(next.links);
        next.links += length;
      });
    while (next.points < firsts[number + 1].points + (isLast ? 1 : 0))
    {
      heads[next.points++] = { next.vertices << 3 };
    }
    if (isLast)
    {
      firstLinks[next.vertices] = static_cast<std::uint32_t>(next.links);
    }
  }

  /// For a cell at the volume's border, the faces through which the rim of a cap leaves it.
  VOXELCUT_COLD unsigned RimFaces(std::uint32_t number, unsigned pins) const
  {
    unsigned faces = 0;
    for (int wall = 0; wall < CellWalls; ++wall)
    {
      for (int end = 0; end < 2; ++end)
      {
        const bool leavesCap = (pins >> AxisOfEnd(wall, end) & 1U) != 0;
        faces |= leavesCap && cells[number].HasWall(wall) ? 1U << FaceOfEnd(wall, 1 - end) : 0;
      }
    }
    return faces;
  }

  VOXELCUT_HD void ListLinks(std::uint32_t number) const
  {
    Link* link = links + firsts[number].links;
    const unsigned pins = heads[firsts[number].points].Pins();
    const unsigned rim = pins != 0 ? RimFaces(number, pins) : 0;
    std::uint64_t seen = 0;
    int seenBy = 0;
    ForRings(number,
      [&](int own, std::uint32_t label, const std::uint8_t* codes, int length)
      {
        seen = own == seenBy ? seen : 0;
        seenBy = own;
        for (int i = 0; i < length; ++i)
        {
          const int code = codes[i] % CellCase::Curve;
          std::uint32_t point = firsts[number].points + code - CellCase::FirstInnerLink;
          std::uint32_t face = 0;
          if (code < CellCase::FirstInnerLink)
          {
            face = FaceOfEnd(code / 2, code % 2);
            const std::uint32_t other = cells[number].neighbours[face];
            point = firsts[other].points +
              CaseOf(other).pointAt[WallBeyond(code / 2, code % 2)][code % 2];
          }
          std::uint32_t vertex = heads[point].FirstVertex();
          while (vertexLabels[vertex] != label)
          {
            ++vertex;
          }
          const bool isCurve =
            (code < CellCase::FirstInnerLink && (rim >> face & 1U) != 0) || codes[i] != code;
          *link++ = { vertex << 2 | static_cast<std::uint32_t>(seen >> code & 1U) << 1 |
            (isCurve ? 1U : 0) };
          seen |= std::uint64_t{ 1 } << code;
        }
      });
  }
};

}
}
