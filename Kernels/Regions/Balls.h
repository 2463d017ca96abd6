// Finds the largest ball that holds a voxel, among those that the voxels of a phase are centres of.
//
// The definition is that of T. Hildebrand and P. Rüegsegger, "A new method for the
// model-independent assessment of thickness in three-dimensional images", 1997. Painting every ball
// would cost its volume, so each voxel searches an octree of the centres instead.
#pragma once

#include "Regions/Distance.h"

#include <cmath>

namespace voxelcut::regions
{

/// A cube of centres. The squared radius at `u` from its first voxel is at most
/// lift + slopes . u + weights . u^2. That is tight, because a squared distance bends no more than
/// the last term does.
template <class T>
struct BallGroup
{
  T largest; ///< The greatest squared radius, or 0 without a centre.
  T lift;
  T slopes[3];
};

/// Level l has cubes of 2^l voxels a side. Level 0 is the voxels themselves.
template <class T>
struct BallTree
{
  static constexpr int MostLevels = 22;

  const std::uint8_t* voxels;
  std::uint8_t phase;
  const T* squares;
  std::size_t rowPitch, slicePitch; ///< Of the squares.
  int size[3];
  T weights[3];
  BallGroup<T>* groups;
  std::size_t levelStarts[MostLevels + 1];
  int top;

  VOXELCUT_HD int Cubes(int level, int axis) const { return ((size[axis] - 1) >> level) + 1; }

  VOXELCUT_HD std::size_t CubeCount(int level) const
  {
    return static_cast<std::size_t>(Cubes(level, 0)) * Cubes(level, 1) * Cubes(level, 2);
  }

  VOXELCUT_HD std::size_t NumberOf(int level, const int* cube) const
  {
    return (static_cast<std::size_t>(cube[2]) * Cubes(level, 1) + cube[1]) * Cubes(level, 0) +
      cube[0];
  }

  VOXELCUT_HD void PlaceOf(int level, std::size_t number, int* cube) const
  {
    cube[0] = static_cast<int>(number % Cubes(level, 0));
    cube[1] = static_cast<int>(number / Cubes(level, 0) % Cubes(level, 1));
    cube[2] = static_cast<int>(number / Cubes(level, 0) / Cubes(level, 1));
  }

  VOXELCUT_HD T SquareAt(const int* voxel) const
  {
    return squares[voxel[2] * slicePitch + voxel[1] * rowPitch + voxel[0]];
  }

  /// 0 for a voxel of another phase.
  VOXELCUT_HD T RadiusSquared(const int* voxel) const
  {
    return IsOfPhase(voxels[NumberOf(0, voxel)], phase) ? SquareAt(voxel) : 0;
  }

  VOXELCUT_HD BallGroup<T>& Group(int level, const int* cube) const
  {
    return groups[levelStarts[level] + NumberOf(level, cube)];
  }

  /// Calls visit(cube) from `first` to `last`, as far as the level goes.
  template <class Visit>
  VOXELCUT_HD void ForCubes(int level, const int* first, const int* last, const Visit& visit) const
  {
    int end[3];
    for (int axis = 0; axis < 3; ++axis)
    {
      end[axis] = last[axis] < Cubes(level, axis) ? last[axis] + 1 : Cubes(level, axis);
    }
    for (int z = first[2]; z < end[2]; ++z)
    {
      for (int y = first[1]; y < end[1]; ++y)
      {
        for (int x = first[0]; x < end[0]; ++x)
        {
          const int cube[3] = { x, y, z };
          visit(cube);
        }
      }
    }
  }

  /// The level below must be complete.
  VOXELCUT_HD void Build(int level, std::size_t number) const
  {
    int cube[3];
    PlaceOf(level, number, cube);
    BallGroup<T> group = { 0, std::numeric_limits<T>::lowest(), {} };
    FindSlopes(level, cube, group.slopes);
    const T half = T{ 1 } << (level - 1);
    const int first[3] = { 2 * cube[0], 2 * cube[1], 2 * cube[2] };
    const int last[3] = { first[0] + 1, first[1] + 1, first[2] + 1 };
    ForCubes(level - 1, first, last,
      [&](const int* child)
      {
        const T own = level == 1 ? RadiusSquared(child) : 0;
        const BallGroup<T> part =
          level == 1 ? BallGroup<T>{ own, own, {} } : Group(level - 1, child);
        if (part.largest == 0)
        {
          return;
        }
        T lift = part.lift;
        for (int axis = 0; axis < 3; ++axis)
        {
          const T shift = (child[axis] & 1) * half;
          const T steeper = part.slopes[axis] - group.slopes[axis] - 2 * weights[axis] * shift;
          lift += (steeper > 0 ? steeper * (half - 1) : 0) -
            (weights[axis] * shift + group.slopes[axis]) * shift;
        }
        group.largest = part.largest > group.largest ? part.largest : group.largest;
        group.lift = lift > group.lift ? lift : group.lift;
      });
    groups[levelStarts[level] + number] = group;
  }

  /// Offers `seeker` every ball that it may want, of those that reach its box and are not over
  /// `ceiling`. Only those over its `least` are of use to it.
  template <class Seeker>
  VOXELCUT_HD void Search(T ceiling, Seeker& seeker) const
  {
    struct Entry
    {
      T largest;
      int level;
      int cube[3];
    };
    Entry stack[7 * MostLevels + 8];
    int count = 0;
    int first[3];
    int last[3];
    for (int level = Surround(seeker.low, seeker.high, ceiling, first, last);;)
    {
      const int siblings = count;
      ForCubes(level, first, last,
        [&](const int* cube)
        {
          if (level == 0)
          {
            if (const T square = SquareAt(cube); square > seeker.least &&
                Reaches(square, cube, seeker.low, seeker.high) && RadiusSquared(cube) != 0)
            {
              seeker.Take(square, cube);
            }
          }
          else if (const BallGroup<T>& group = Group(level, cube); group.largest > seeker.least &&
                   MayReach(group, level, cube, seeker.low, seeker.high))
          {
            // The group with the largest ball comes first, and often rules out the others.
            int at = count++;
            for (; at > siblings && stack[at - 1].largest > group.largest; --at)
            {
              stack[at] = stack[at - 1];
            }
            stack[at] = { group.largest, level, { cube[0], cube[1], cube[2] } };
          }
        });
      while (count > 0 &&
        (stack[count - 1].largest <= seeker.least ||
          !seeker.Wants(Group(stack[count - 1].level, stack[count - 1].cube),
            stack[count - 1].level, stack[count - 1].cube)))
      {
        --count;
      }
      if (count == 0 || seeker.least >= ceiling)
      {
        return;
      }
      level = stack[--count].level - 1;
      for (int axis = 0; axis < 3; ++axis)
      {
        first[axis] = 2 * stack[count].cube[axis];
        last[axis] = first[axis] + 1;
      }
    }
  }

  /// One axis's part in how far a group's balls can reach past the voxels from `low` to `high`.
  VOXELCUT_HD T Surplus(
    const BallGroup<T>& group, int level, const int* cube, int axis, int low, int high) const
  {
    const T end = (T{ 1 } << level) - 1;
    const T from = low - (cube[axis] << level);
    const T to = high - (cube[axis] << level);
    // The radius squared less the distance squared is linear in the centre, so an end bounds it.
    const T nearFirst = Clamped<T>(0, from, to);
    const T nearLast = Clamped(end, from, to);
    const T atFirst = -weights[axis] * nearFirst * nearFirst;
    const T atLast = group.slopes[axis] * end + weights[axis] * nearLast * (2 * end - nearLast);
    return atFirst > atLast ? atFirst : atLast;
  }

private:
  template <class Number>
  VOXELCUT_HD static Number Clamped(Number value, Number low, Number high)
  {
    return value < low ? low : value > high ? high : value;
  }

  /// Across the cube, through its middle. Any slopes are safe, and these are tight.
  VOXELCUT_HD void FindSlopes(int level, const int* cube, T* slopes) const
  {
    int middle[3];
    int length[3];
    for (int axis = 0; axis < 3; ++axis)
    {
      length[axis] = Clamped(size[axis] - 1 - (cube[axis] << level), 0, (1 << level) - 1);
      middle[axis] = (cube[axis] << level) + length[axis] / 2;
    }
    for (int axis = 0; axis < 3; ++axis)
    {
      int end[3] = { middle[0], middle[1], middle[2] };
      end[axis] = cube[axis] << level;
      const T start = SquareAt(end);
      end[axis] += length[axis];
      slopes[axis] = length[axis] == 0
        ? 0
        : (SquareAt(end) - start) / length[axis] - weights[axis] * length[axis];
    }
  }

  /// The lowest level at which two cubes a side hold every centre that could reach the box.
  VOXELCUT_HD int Surround(const int* low, const int* high, T ceiling, int* first, int* last) const
  {
    for (int axis = 0; axis < 3; ++axis)
    {
      const auto reach = static_cast<std::int64_t>(
        std::sqrt(static_cast<double>(ceiling) / static_cast<double>(weights[axis])));
      const std::int64_t end = size[axis] - 1;
      first[axis] = static_cast<int>(Clamped<std::int64_t>(low[axis] - reach, 0, end));
      last[axis] = static_cast<int>(Clamped<std::int64_t>(high[axis] + reach, 0, end));
    }
    int level = 0;
    for (; last[0] - first[0] > 1 || last[1] - first[1] > 1 || last[2] - first[2] > 1; ++level)
    {
      for (int axis = 0; axis < 3; ++axis)
      {
        first[axis] /= 2;
        last[axis] /= 2;
      }
    }
    return level;
  }

  /// Whether a ball holds a voxel of the box from `low` to `high`.
  VOXELCUT_HD bool Reaches(T square, const int* centre, const int* low, const int* high) const
  {
    T distance = 0;
    for (int axis = 0; axis < 3; ++axis)
    {
      const T gap = centre[axis] - Clamped(centre[axis], low[axis], high[axis]);
      distance += weights[axis] * gap * gap;
    }
    return distance < square;
  }

  VOXELCUT_HD bool MayReach(
    const BallGroup<T>& group, int level, const int* cube, const int* low, const int* high) const
  {
    T distance = 0;
    T surplus = group.lift;
    for (int axis = 0; axis < 3; ++axis)
    {
      const T before = low[axis] - (((cube[axis] + 1) << level) - 1);
      const T after = (cube[axis] << level) - high[axis];
      const T gap = before > 0 ? before : after > 0 ? after : 0;
      distance += weights[axis] * gap * gap;
      surplus += Surplus(group, level, cube, axis, low[axis], high[axis]);
    }
    return distance < group.largest && surplus > 0;
  }
};

}
