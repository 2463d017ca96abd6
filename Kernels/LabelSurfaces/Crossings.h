// Finds the walls that touch, and marks their cells to retreat.
#pragma once

#include "LabelSurfaces/Walls.h"
#include "Mesh/ThickTriangle.h"

namespace voxelcut::labels
{
inline namespace VOXELCUT_PER_COMPILER
{

struct Crossings : Walls
{
  std::uint32_t* anyRetreats;
  float leastRatio; ///< A triangle with a lower radii ratio is treated as if it touched another.
  bool improves;    ///< Otherwise that is only to rule out flat ones, which no plain wall has.

  /// The triangles of a wall, or of a core, that reach into the cell under test.
  struct Patch
  {
    std::uint32_t owner;
    std::uint32_t first;
    std::uint8_t count;
    std::uint8_t wall; ///< CellWalls for a core.
    std::uint8_t faces;
    bool isPlain;
  };

  VOXELCUT_HD ThickTriangle Thick(const Triangle& triangle, const Spot& origin) const
  {
    const auto& [a, b, c] = triangle.points;
    ThickTriangle thick = { { a, b, c }, { From(origin, a), From(origin, b), From(origin, c) },
      {} };
    thick.normal =
      Unit(Cross(thick.corners[1] - thick.corners[0], thick.corners[2] - thick.corners[0]));
    return thick;
  }

  VOXELCUT_COLD bool TouchClosely(const Triangle& a, const Triangle& b) const
  {
    return Touch(Thick(a, spots[a.points[0]]), Thick(b, spots[a.points[0]]));
  }

  /// A quick proof that two triangles do not touch, which fails for few that do not.
  VOXELCUT_HD bool AreClearlyApart(const Triangle& a, const Triangle& b) const
  {
    unsigned ofA = 0;
    unsigned ofB = 0;
    VOXELCUT_UNROLL
    for (int i = 0; i < 3; ++i)
    {
      VOXELCUT_UNROLL
      for (int j = 0; j < 3; ++j)
      {
        const unsigned same = a.points[i] == b.points[j] ? 1 : 0;
        ofA |= same << i;
        ofB |= same << j;
      }
    }
    // The corner that is alone in being shared, or in not being shared, comes first.
    const auto load =
      [&](const Triangle& triangle, unsigned shared, const Spot& origin, Lanes* corners)
    {
      const unsigned alone = (shared & (shared - 1)) != 0 ? shared ^ 7U : shared;
      const unsigned first = alone / 2;
      corners[0] = Between(origin, spots[triangle.points[first]]);
      corners[1] = Between(origin, spots[triangle.points[first == 1 ? 0 : 1]]);
      corners[2] = Between(origin, spots[triangle.points[first == 2 ? 0 : 2]]);
    };
    const Spot origin = spots[a.points[LowestBit(ofA | 4U)]];
    Lanes p[3];
    Lanes q[3];
    load(a, ofA, origin, p);
    load(b, ofB, origin, q);
    if ((ofA & (ofA - 1)) != 0)
    {
      // They share a side, and must not be folded onto each other.
      const Lanes side = p[1] + p[2];
      const float square = Dot3(side, side);
      const Lanes u = p[0] - side * (Dot3(p[0], side) / square);
      const Lanes v = q[0] - side * (Dot3(q[0], side) / square);
      const float along = Dot3(u, v);
      return along * ::fabsf(along) < 0.8F * Dot3(u, u) * Dot3(v, v);
    }
    // They must lie apart along the line between their centres.
    const Lanes across = p[0] + p[1] + p[2] - (q[0] + q[1] + q[2]);
    const float low = Least(Dot3(p[1], across), Dot3(p[2], across));
    const float high = Greatest(Dot3(q[1], across), Dot3(q[2], across));
    const float gap = ofA != 0
      ? Least(low, -high)
      : Least(low, Dot3(p[0], across)) - Greatest(high, Dot3(q[0], across));
    constexpr float Margin = 4 * Clearance * Fine;
    return gap * ::fabsf(gap) > Margin * Margin * Dot3(across, across);
  }

  VOXELCUT_HD bool AreApart(const Patch& a, const Patch& b) const
  {
    for (std::uint32_t i = a.first; i < a.first + a.count; ++i)
    {
      for (std::uint32_t j = a.first == b.first ? i + 1 : b.first; j < b.first + b.count; ++j)
      {
        if (!AreClearlyApart(triangles[i], triangles[j]) &&
          TouchClosely(triangles[i], triangles[j]))
        {
          return false;
        }
      }
    }
    return true;
  }

  /// Whether two plain walls use the same point in each cell that they share.
  VOXELCUT_HD bool Agree(std::uint32_t cell, const Patch& a, const Patch& b) const
  {
    const CellCase& which = net.CaseOf(cell);
    if (which.pointAt[a.wall][0] != which.pointAt[b.wall][0])
    {
      return false;
    }
    if ((a.faces & b.faces) == 0)
    {
      return true;
    }
    const int face = LowestBit(a.faces & b.faces);
    const auto beyond = [&](int wall)
    {
      return net.CaseOf(net.cells[cell].neighbours[face])
        .pointAt[WallBeyond(wall, FaceOfEnd(wall, 1) == face ? 1 : 0)][0];
    };
    return beyond(a.wall) == beyond(b.wall);
  }

  VOXELCUT_COLD void SendBack(std::uint32_t owner, int axis) const
  {
    for (int i = 0; i < (axis < 3 ? 4 : 1); ++i)
    {
      const std::uint32_t cell = i == 0 ? owner : net.AroundWall(owner, axis).cells[i];
      if (marks[cell].retreats < MostRetreats)
      {
        Mark(marks[cell].mustRetreat);
        AtomicOr(*anyRetreats, 1);
      }
    }
  }

  VOXELCUT_COLD void TestShapes(std::uint32_t cell) const
  {
    ForOwnWalls(cell,
      [&](std::uint32_t first, int count, std::uint32_t, std::uint32_t, int axis)
      {
        for (std::uint32_t i = first; i < first + count; ++i)
        {
          if (RatioOf(i) < leastRatio)
          {
            SendBack(cell, axis);
          }
        }
      });
  }

  VOXELCUT_HD unsigned OwnWalls(std::uint32_t cell) const
  {
    const std::uint8_t* sides = net.shapes[cell].sides;
    return (sides[0] != 0 ? 1U : 0) | (sides[1] != 0 ? 2U : 0) | (sides[2] != 0 ? 4U : 0);
  }

  /// Two walls can touch only within a cell that they share. Some workers share out its pairs.
  VOXELCUT_HD void TestPairs(std::uint32_t cell, int worker, int workers) const
  {
    Patch patches[CellWalls + 1];
    int count = 0;
    VOXELCUT_UNROLL
    for (int wall = 0; wall < CellWalls; ++wall)
    {
      if (net.cells[cell].HasWall(wall))
      {
        const std::uint32_t owner = OwnerOf(cell, wall);
        patches[count++] = { owner, FirstTriangle(owner, wall / 4),
          static_cast<std::uint8_t>(TrianglesOfWall(net.shapes[owner].sides[wall / 4])),
          static_cast<std::uint8_t>(wall),
          static_cast<std::uint8_t>(1 << FaceOfEnd(wall, 0) | 1 << FaceOfEnd(wall, 1)),
          (marks[owner].plainWalls >> wall / 4 & 1U) != 0 };
      }
    }
    if (const std::uint8_t core = net.CaseOf(cell).coreTriangles; core > 0)
    {
      patches[count++] = { cell, net.firsts[cell + 1].triangles - core, core, CellWalls, 0, false };
    }
    constexpr unsigned LowerFaces = 0b010101;
    for (int i = 0, j = worker;; j += workers)
    {
      // On to the row of the triangle of pairs that this one is in.
      while (j >= count && i < count)
      {
        ++i;
        j += i - count;
      }
      if (i == count)
      {
        return;
      }
      // Walls that share a lower face too are tested in the cell behind it.
      const Patch &a = patches[i], &b = patches[j];
      if ((a.faces & b.faces & LowerFaces) == 0 && !(a.isPlain && b.isPlain && Agree(cell, a, b)) &&
        !AreApart(a, b))
      {
        SendBack(a.owner, a.wall / 4);
        SendBack(b.owner, b.wall / 4);
      }
    }
  }

  /// Returns whether its pairs are still to be tested.
  VOXELCUT_HD bool Test(std::uint32_t cell, bool allShapes) const
  {
    if (allShapes ||
      (marks[cell].mustTest != 0 && (improves || marks[cell].plainWalls != OwnWalls(cell))))
    {
      TestShapes(cell);
    }
    const bool mustTest = marks[cell].mustTest != 0;
    marks[cell].mustTest = 0;
    return mustTest;
  }
};

}
}
