// The thickness in a tile of voxels. They share one search, since most balls that matter to one of
// them matter to its neighbours too.
#pragma once

#include "Regions/Balls.h"

namespace voxelcut::regions
{

constexpr int TileLevel = 2;

template <class T>
VOXELCUT_HD float LengthOf(T square, double unit)
{
  return square == Unreached<T> ? HUGE_VALF
                                : static_cast<float>(unit * std::sqrt(static_cast<double>(square)));
}

/// Seeks the largest ball that reaches a box.
template <class T>
struct BoxSeeker
{
  int low[3], high[3];
  T least;
  int centre[3];

  VOXELCUT_HD bool Wants(const BallGroup<T>& /*group*/, int /*level*/, const int* /*cube*/) const
  {
    return true;
  }

  VOXELCUT_HD void Take(T square, const int* at)
  {
    least = square;
    for (int axis = 0; axis < 3; ++axis)
    {
      centre[axis] = at[axis];
    }
  }
};

/// Seeks the largest ball for each voxel of a tile. Its loops are written to be vectorised.
template <class T>
struct TileSeeker
{
  static constexpr int Side = 1 << TileLevel;

  const BallTree<T>& tree;
  int first[3];
  int low[3], high[3]; ///< Around the voxels of the phase.
  T least;
  T best[Side * Side][Side]; ///< Unreached for a voxel of another phase.

  VOXELCUT_HD bool Wants(const BallGroup<T>& group, int level, const int* cube) const
  {
    T surplus[3][Side];
    for (int axis = 0; axis < 3; ++axis)
    {
      for (int i = 0; i < Side; ++i)
      {
        surplus[axis][i] = tree.Surplus(group, level, cube, axis, first[axis] + i, first[axis] + i);
      }
    }
    // Each of the two differences is negative where it allows a gain.
    T gains[Side] = {};
    for (int row = 0; row < Side * Side; ++row)
    {
      const T lacks = -group.lift - surplus[1][row % Side] - surplus[2][row / Side];
      VOXELCUT_VECTORISE
      for (int x = 0; x < Side; ++x)
      {
        gains[x] |= (lacks - surplus[0][x]) & (best[row][x] - group.largest);
      }
    }
    return (gains[0] | gains[1] | gains[2] | gains[3]) < 0;
  }

  VOXELCUT_HD void Take(T square, const int* centre)
  {
    T distances[3][Side];
    for (int axis = 0; axis < 3; ++axis)
    {
      for (int i = 0; i < Side; ++i)
      {
        const T gap = first[axis] + i - centre[axis];
        distances[axis][i] = tree.weights[axis] * gap * gap;
      }
    }
    T lowest[Side] = { Unreached<T>, Unreached<T>, Unreached<T>, Unreached<T> };
    for (int row = 0; row < Side * Side; ++row)
    {
      const T left = square - distances[1][row % Side] - distances[2][row / Side];
      VOXELCUT_VECTORISE
      for (int x = 0; x < Side; ++x)
      {
        const T offered = distances[0][x] < left ? square : 0;
        const T now = best[row][x] > offered ? best[row][x] : offered;
        best[row][x] = now;
        lowest[x] = now < lowest[x] ? now : lowest[x];
      }
    }
    least = Unreached<T>;
    for (const T each : lowest)
    {
      least = each < least ? each : least;
    }
  }

  VOXELCUT_HD T& BestOf(const int* voxel)
  {
    return best[voxel[2] % Side * Side + voxel[1] % Side][voxel[0] % Side];
  }
};

template <class T>
VOXELCUT_HD void ThicknessInTile(
  const BallTree<T>& tree, std::size_t number, double unit, float* thickness)
{
  TileSeeker<T> tile = { tree, {}, {}, {}, 0, {} };
  int last[3];
  tree.PlaceOf(TileLevel, number, tile.first);
  for (int axis = 0; axis < 3; ++axis)
  {
    tile.high[axis] = tile.first[axis] <<= TileLevel;
    tile.low[axis] = last[axis] = tile.first[axis] + tile.Side - 1;
  }
  for (auto& row : tile.best)
  {
    for (T& each : row)
    {
      each = Unreached<T>;
    }
  }
  BoxSeeker<T> box = {};
  tree.ForCubes(0, tile.first, last,
    [&](const int* voxel)
    {
      thickness[tree.NumberOf(0, voxel)] = 0;
      const T own = tree.RadiusSquared(voxel);
      own > box.least ? box.Take(own, voxel) : void();
      for (int axis = 0; axis < 3 && own != 0; ++axis)
      {
        tile.BestOf(voxel) = own;
        box.low[axis] = tile.low[axis] =
          voxel[axis] < tile.low[axis] ? voxel[axis] : tile.low[axis];
        box.high[axis] = tile.high[axis] =
          voxel[axis] > tile.high[axis] ? voxel[axis] : tile.high[axis];
      }
    });
  if (box.least == 0)
  {
    return;
  }
  // The largest ball of all often holds the whole tile, and says how far away the others can be.
  tree.Search(tree.groups[tree.levelStarts[tree.top]].largest, box);
  tile.Take(box.least, box.centre);
  if (tile.least < box.least)
  {
    tree.Search(box.least, tile);
  }
  tree.ForCubes(0, tile.low, tile.high,
    [&](const int* voxel)
    {
      if (const T square = tile.BestOf(voxel); square != Unreached<T>)
      {
        thickness[tree.NumberOf(0, voxel)] = LengthOf(square, 2 * unit);
      }
    });
}

}
