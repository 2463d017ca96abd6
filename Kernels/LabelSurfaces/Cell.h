// A cell is the cube between the centres of eight voxels, and the surface has its points there.
//
// Its voxels are numbered by their bits: 1 for x, 2 for y and 4 for z. Its face 2 * axis + side
// leads to a neighbour. A wall parts the two voxels at the ends of a cell's edge, and runs through
// the four cells around that edge.
#pragma once

#include "Core/Float3.h"

namespace voxelcut::labels
{

constexpr int CellWalls = 12;

/// Wall 4 * axis + sides lies across that axis. Its end 0 is at a face of the next axis, and its
/// end 1 at a face of the one after. The two bits of `sides` say at which.
VOXELCUT_HD int AxisOfEnd(int wall, int end)
{
  const int axis = wall / 4 + 1 + end;
  return axis >= 3 ? axis - 3 : axis;
}

VOXELCUT_HD int FaceOfEnd(int wall, int end)
{
  return 2 * AxisOfEnd(wall, end) + (wall >> end & 1);
}

/// The same wall, as the neighbour at that end numbers it.
VOXELCUT_HD int WallBeyond(int wall, int end)
{
  return wall ^ 1 << end;
}

/// Side 0 is the lower one.
VOXELCUT_HD int VoxelOfWall(int wall, int side)
{
  return side << wall / 4 | (wall & 1) << AxisOfEnd(wall, 0) |
    (wall >> 1 & 1) << AxisOfEnd(wall, 1);
}

/// The end at which a walk around the wall comes in, anticlockwise as seen from its upper voxel.
VOXELCUT_HD int EntryOfWall(int wall)
{
  return (wall ^ wall >> 1 ^ 1) & 1;
}

/// Corners 0 and 3 lie on one diagonal, and 1 and 2 on the other.
VOXELCUT_HD int VoxelOfFace(int face, int corner)
{
  return VoxelOfWall(face / 2 * 4 + corner, face & 1);
}

VOXELCUT_HD Float3 StepThrough(int face)
{
  return OnAxis(face / 2, (face & 1) != 0 ? 1 : -1);
}

/// How the walls of one cell hang together, so that each label's surface is manifold.
struct CellCase
{
  /// A link leads to the neighbour at end `code % 2` of wall `code / 2`, or to one of these points.
  static constexpr int FirstInnerLink = 2 * CellWalls;
  /// Added to a link along which three labels or more meet.
  static constexpr int Curve = 64;
  static constexpr float StartUnit = 1.0F / 512;
  static constexpr int CoreTriangleBytes = 5;

  /// The point at each end of each wall. Where the two differ, the wall has a side more.
  std::uint8_t pointAt[CellWalls][2];
  std::uint8_t points;
  /// These lie within the cell. Only cells that cannot be solved otherwise have any.
  std::uint8_t coreTriangles;
  /// A bit for each face on whose diagonals two labels cross. Each doubles the pattern's cases.
  std::uint16_t crossedFaces;
  /// Where its bytes start. Each point has three for its start, counted from the cell's centre.
  /// Each core triangle then has its points, the voxel behind it and the one in front. Then each
  /// point has its number of rings, and each ring a voxel of its label, its length and its links.
  std::uint32_t details;
};

/// Made when VoxelCut is built, by Cases/Main.cxx.
struct CaseTable
{
  static constexpr int Patterns = 40320;

  const std::uint16_t* firstCases; ///< For each pattern.
  const CellCase* cases;
  const std::uint8_t* details;

  /// Says for each voxel which is the first with its label.
  static VOXELCUT_HD int PatternOf(const std::uint32_t* labels)
  {
    int pattern = 0;
    VOXELCUT_UNROLL
    for (int voxel = 7; voxel > 0; --voxel)
    {
      int first = voxel;
      VOXELCUT_UNROLL
      for (int other = voxel - 1; other >= 0; --other)
      {
        first = labels[other] == labels[voxel] ? other : first;
      }
      pattern = pattern * (voxel + 1) + first;
    }
    return pattern;
  }

  /// Of two labels that cross, the higher one is joined. Both cells at that face see it so.
  VOXELCUT_HD int CaseOf(const std::uint32_t* labels) const
  {
    int number = firstCases[PatternOf(labels)];
    int weight = 1;
    for (unsigned faces = cases[number].crossedFaces; faces != 0; faces &= faces - 1, weight *= 2)
    {
      const int face = LowestBit(faces);
      number += labels[VoxelOfFace(face, 1)] > labels[VoxelOfFace(face, 0)] ? weight : 0;
    }
    return number;
  }

  VOXELCUT_HD Float3 Start(const CellCase& which, int point) const
  {
    const auto* at = reinterpret_cast<const std::int8_t*>(details + which.details) + 3 * point;
    return Float3{ static_cast<float>(at[0]), static_cast<float>(at[1]),
      static_cast<float>(at[2]) } *
      CellCase::StartUnit;
  }

  VOXELCUT_HD const std::uint8_t* CoreTriangle(const CellCase& which, int number) const
  {
    return details + which.details + 3 * which.points + CellCase::CoreTriangleBytes * number;
  }

  VOXELCUT_HD const std::uint8_t* Rings(const CellCase& which) const
  {
    return CoreTriangle(which, which.coreTriangles);
  }
};

/// The three arrays of a CaseTable, end to end.
struct CaseBytes
{
  const void* data;
  std::size_t size;
  std::size_t caseCount;

  /// For a copy of the bytes, in main memory or on a GPU.
  CaseTable At(const void* copy) const
  {
    const auto* firsts = static_cast<const std::uint16_t*>(copy);
    const auto* cases = reinterpret_cast<const CellCase*>(firsts + CaseTable::Patterns);
    return { firsts, cases, reinterpret_cast<const std::uint8_t*>(cases + caseCount) };
  }
};

extern const CaseBytes AllCases;

}
