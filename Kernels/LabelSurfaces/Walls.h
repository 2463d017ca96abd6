// Makes the walls into triangles.
//
// The four tetrahedra between a wall's sides and its two voxels' centres are that wall's alone, as
// long as each cell has one point: Ju and Udeshi, "Intersection-free contouring on an octree grid",
// 2006. A plain wall is two triangles within them. Only the others are marked for Crossings to
// test.
#pragma once

#include "LabelSurfaces/Smoothing.h"

namespace voxelcut::labels
{
inline namespace VOXELCUT_PER_COMPILER
{

struct Triangle
{
  std::uint32_t points[3];
};

/// Bytes, so that cells can mark their neighbours at the same time.
struct CellMarks
{
  std::uint8_t retreats; ///< How often it has moved back.
  std::uint8_t mustRetreat;
  std::uint8_t mustJoin;
  std::uint8_t mustTest;
  std::uint8_t plainWalls; ///< A bit for each of its own.
};

struct Walls
{
  static constexpr int MostRetreats = 3;

  Net net;
  const Spot* smoothed;
  Float3 metric[3];    ///< Maps a step in voxels to the world, up to scale.
  Spot* spots;         ///< For each point.
  Triangle* triangles; ///< They face from the lower voxel to the upper.
  CellMarks* marks;

  static VOXELCUT_HD void Mark(std::uint8_t& mark)
  {
#ifdef __CUDA_ARCH__
    mark = 1;
#else
    __atomic_store_n(&mark, 1, __ATOMIC_RELAXED);
#endif
  }

  VOXELCUT_HD Float3 From(const Spot& origin, std::uint32_t point) const
  {
    return VectorOf(Between(origin, spots[point]) * (1.0F / Fine));
  }

  VOXELCUT_HD float SquaredLength(const Float3& v) const
  {
    const Float3 world = { Dot(metric[0], v), Dot(metric[1], v), Dot(metric[2], v) };
    return Dot(world, world);
  }

  VOXELCUT_HD float RatioOf(std::uint32_t triangle) const
  {
    const std::uint32_t* points = triangles[triangle].points;
    const auto side = [&](int from, int to)
    { return ::sqrtf(SquaredLength(From(spots[points[from]], points[to]))); };
    return RadiiRatio(side(0, 1), side(1, 2), side(2, 0));
  }

  VOXELCUT_HD std::uint32_t OwnerOf(std::uint32_t cell, int wall) const
  {
    VOXELCUT_UNROLL
    for (int end = 0; end < 2; ++end)
    {
      cell = (wall >> end & 1) != 0 ? cell : net.cells[cell].neighbours[FaceOfEnd(wall, end)];
    }
    return cell;
  }

  VOXELCUT_HD void Place(std::uint32_t cell) const
  {
    marks[cell] = {};
    const std::uint32_t first = net.firsts[cell].points;
    for (std::uint32_t point = first; point < first + net.CaseOf(cell).points; ++point)
    {
      spots[point] = smoothed[point];
    }
  }

  /// Moves a cell's points back towards their starts, where nothing touches.
  VOXELCUT_HD void Retreat(std::uint32_t cell) const
  {
    marks[cell].mustRetreat = 0;
    const int retreats = ++marks[cell].retreats;
    const float share = static_cast<float>(retreats) / MostRetreats;
    const CellCase& which = net.CaseOf(cell);
    for (int i = 0; i < which.points; ++i)
    {
      const std::uint32_t point = net.firsts[cell].points + i;
      const Spot& target = smoothed[point];
      const Spot start = StartOf(net, which, i, Spot::AtCell(net.IndexOf(cell)));
      spots[point] = Moved(target, Between(target, start) * share);
    }
    for (int wall = 0; wall < CellWalls; ++wall)
    {
      if (net.cells[cell].HasWall(wall))
      {
        Mark(marks[OwnerOf(cell, wall)].mustJoin);
      }
    }
  }

  /// Writes two triangles, and returns whether they are plain. Positions count from `centre`, the
  /// middle of the wall's voxel face.
  VOXELCUT_HD bool JoinQuad(
    const std::uint32_t* points, const Spot& centre, int axis, Triangle* target) const
  {
    const Float3 at[4] = { From(centre, points[0]), From(centre, points[1]),
      From(centre, points[2]), From(centre, points[3]) };
    const Float3 half = OnAxis(axis, 0.5F);
    // 2 if the diagonal from a to c is plain, and 0 if it folds.
    const auto merit = [&](const Float3& a, const Float3& b, const Float3& c, const Float3& d)
    {
      const Float3 first = Cross(b - a, c - a);
      const Float3 second = Cross(c - a, d - a);
      const float room = Least(
        Dot(first, half) - ::fabsf(Dot(first, a)), Dot(second, half) - ::fabsf(Dot(second, a)));
      return room > 0.005F ? 2 : Dot(first, second) > 0 ? 1 : 0;
    };
    const float even = SquaredLength(at[2] - at[0]);
    const float odd = SquaredLength(at[3] - at[1]);
    bool isOdd = odd < even;
    const auto meritOf = [&](bool which)
    {
      return merit(
        which ? at[1] : at[0], which ? at[2] : at[1], which ? at[3] : at[2], which ? at[0] : at[3]);
    };
    int best = meritOf(isOdd);
    if (best == 0 || (best == 1 && Greatest(even, odd) < 1.3F * Least(even, odd)))
    {
      const int rival = meritOf(!isOdd);
      isOdd = isOdd != (rival > best);
      best = rival > best ? rival : best;
    }
    target[0] = { { points[0], points[1], isOdd ? points[3] : points[2] } };
    target[1] = { { isOdd ? points[1] : points[0], points[2], points[3] } };
    return best == 2;
  }

  VOXELCUT_COLD void JoinFan(const Net::Around& around, std::uint32_t hub, Triangle* target) const
  {
    std::uint32_t points[9];
    int count = 0;
    const Spot origin = spots[net.firsts[around.cells[0]].points];
    Lanes sum = {};
    for (int i = 0; i < 4; ++i)
    {
      const std::uint8_t* ends = net.CaseOf(around.cells[i]).pointAt[around.walls[i]];
      const std::uint32_t in = net.firsts[around.cells[i]].points + ends[1 - i % 2];
      const std::uint32_t out = net.firsts[around.cells[i]].points + ends[i % 2];
      points[count] = in;
      count += in != out ? 1 : 0;
      points[count++] = out;
      sum = sum + Between(origin, spots[in]) + Between(origin, spots[out]);
    }
    spots[hub] = Moved(origin, sum * 0.125F);
    points[count] = points[0];
    for (int i = 0; i < count; ++i)
    {
      target[i] = { { points[i], points[i + 1], hub } };
    }
  }

  /// Writes the triangles that a cell owns. Its core comes last.
  VOXELCUT_HD void Join(std::uint32_t cell, bool isFirstTime) const
  {
    marks[cell].mustJoin = 0;
    const CellCase& which = net.CaseOf(cell);
    Triangle* target = triangles + net.firsts[cell].triangles;
    std::uint32_t hub = net.firsts[cell].points + which.points;
    unsigned plainWalls = 0;
    VOXELCUT_UNROLL
    for (int axis = 0; axis < 3; ++axis)
    {
      const int sides = net.shapes[cell].sides[axis];
      if (sides == 0)
      {
        continue;
      }
      const Net::Around around = net.AroundWall(cell, axis);
      std::uint32_t points[4];
      unsigned mostPoints = 0;
      VOXELCUT_UNROLL
      for (int i = 0; i < 4; ++i)
      {
        const CellCase& corner = net.CaseOf(around.cells[i]);
        points[i] = net.firsts[around.cells[i]].points + corner.pointAt[around.walls[i]][0];
        mostPoints |= corner.points;
      }
      const Lanes toCentre = LanesOf((Float3{ 1, 1, 1 } - OnAxis(axis, 1)) * (Fine / 2.0F));
      const Spot centre = Moved(spots[points[0]], toCentre - OffsetInCell(spots[points[0]]));
      const bool isPlain = sides == 4 && JoinQuad(points, centre, axis, target);
      if (sides > 4)
      {
        JoinFan(around, hub++, target);
      }
      plainWalls |= isPlain ? 1U << axis : 0;
      for (int i = 0; (!isPlain || mostPoints > 1 || !isFirstTime) && i < 4; ++i)
      {
        Mark(marks[around.cells[i]].mustTest);
      }
      target += TrianglesOfWall(sides);
    }
    marks[cell].plainWalls = static_cast<std::uint8_t>(plainWalls);
    for (int i = 0; i < which.coreTriangles; ++i)
    {
      const std::uint8_t* core = net.table.CoreTriangle(which, i);
      const std::uint32_t first = net.firsts[cell].points;
      target[i] = { { first + core[0], first + core[1], first + core[2] } };
    }
  }

  /// The first triangle of one of a cell's own walls.
  VOXELCUT_HD std::uint32_t FirstTriangle(std::uint32_t cell, int axis) const
  {
    std::uint32_t first = net.firsts[cell].triangles;
    for (int before = 0; before < axis; ++before)
    {
      first += TrianglesOfWall(net.shapes[cell].sides[before]);
    }
    return first;
  }

  /// Calls visit(first, count, the label behind, the label in front, axis) for a cell's own walls,
  /// and with axis 3 for each triangle of its core.
  template <class Visit>
  VOXELCUT_HD void ForOwnWalls(std::uint32_t cell, const Visit& visit) const
  {
    const std::uint32_t* labels = net.cells[cell].labels;
    std::uint32_t first = net.firsts[cell].triangles;
    for (int axis = 0; axis < 3; ++axis)
    {
      if (const int count = TrianglesOfWall(net.shapes[cell].sides[axis]); count > 0)
      {
        visit(first, count, labels[7 - (1 << axis)], labels[7], axis);
        first += count;
      }
    }
    for (int i = 0; first + i < net.firsts[cell + 1].triangles; ++i)
    {
      const std::uint8_t* core = net.table.CoreTriangle(net.CaseOf(cell), i);
      visit(first + i, 1, labels[core[3]], labels[core[4]], 3);
    }
  }
};

}
}
