// One isovalue's mesh while it is being improved, and how to find the triangles near a point.
#pragma once

#include "Isosurface/Passes.h"

namespace voxelcut
{

/// Points are numbered from 0 here, whatever came before them in the mesh.
struct Surface
{
  static constexpr int StartsPerLayer = BrickCells * BrickCells + 1;

  BrickedVolume volume;
  ActiveBricks active;
  Float3 metric[3]; ///< The rows of the map to the world, scaled to a longest axis of 1.
  float finestStep; ///< The shortest axis under that map.

  /// The low halves of 64-bit ids are enough to tell the points apart.
  const char* triangles;
  std::uint32_t idBytes;
  std::uint32_t firstPoint;

  Vertex* vertices;
  HomeEdge* edges;
  std::uint8_t* restless; ///< Per point: whether a move is worth trying.
  /// Per layer of each slot: its first triangle, and from there each cell's first and their end.
  std::uint32_t* layerStarts;
  std::uint16_t* cellStarts;

  VOXELCUT_HD Float3 ToWorld(const Float3& v) const
  {
    return { Dot(metric[0], v), Dot(metric[1], v), Dot(metric[2], v) };
  }

  VOXELCUT_HD std::uint32_t Corner(std::uint32_t triangle, int corner) const
  {
    using Id = std::uint32_t __attribute__((may_alias));
    return *reinterpret_cast<const Id*>(
             triangles + (std::size_t{ 3 } * triangle + corner) * idBytes) -
      firstPoint;
  }

  /// A far point may be read while it moves. Where it is then makes no difference.
  VOXELCUT_HD Vertex Load(std::uint32_t point) const
  {
#ifdef __CUDA_ARCH__
    return vertices[point];
#else
    Vertex vertex;
    __atomic_load(vertices + point, &vertex, __ATOMIC_RELAXED);
    return vertex;
#endif
  }

  VOXELCUT_HD void Store(std::uint32_t point, Vertex vertex) const
  {
#ifdef __CUDA_ARCH__
    vertices[point] = vertex;
#else
    __atomic_store(vertices + point, &vertex, __ATOMIC_RELAXED);
#endif
  }

  /// Calls visit(triangle) for those of the cells from `low` to `high`. The team shares out the
  /// rows of cells, of which there are about `Rows`.
  template <class Team, int Rows, class Visit>
  VOXELCUT_HD void ForTriangles(const Int3& low, const Int3& high, const Visit& visit) const
  {
    const auto within = [](const BrickAxis& axis, int first, int last) -> Interval
    {
      const int end = axis.bricks * BrickCells;
      return { first > axis.start ? first - axis.start : 0,
        last - axis.start < end ? last - axis.start : end - 1 };
    };
    const Interval xs = within(volume.grid.x, low.x, high.x);
    const Interval ys = within(volume.grid.y, low.y, high.y);
    const Interval zs = within(volume.grid.z, low.z, high.z);
    constexpr int PerRow = Team::Size > Rows ? Team::Size / Rows : 1;
    const int height = ys.last - ys.first + 1;
    const int inverseHeight = height > 0 ? 256 / height + 1 : 0;
    const int rows = height > 0 ? height * (zs.last - zs.first + 1) : 0;
    for (int row = Team::Rank() / PerRow; row < rows; row += Team::Size / PerRow)
    {
      // No more than six rows lie in a layer, so this divides exactly.
      const int layer = row * inverseHeight >> 8;
      const int y = row - layer * height;
      const int z = zs.first + layer;
      for (int x = xs.first; x <= xs.last; x = (x | 7) + 1)
      {
        const auto [first, end] =
          TrianglesOfRow({ x, ys.first + y, z }, xs.last < (x | 7) ? xs.last : x | 7);
        for (std::uint32_t triangle = first + Team::Rank() % PerRow; triangle < end;
             triangle += PerRow)
        {
          visit(triangle);
        }
      }
    }
  }

  struct Range
  {
    std::uint32_t first, end;
  };

  /// Of cells within one brick, counted from the first brick's first.
  VOXELCUT_HD Range TrianglesOfRow(const Int3& cell, int lastX) const
  {
    const std::uint32_t slot =
      active.SlotOf(volume.grid.Number({ cell.x >> 3, cell.y >> 3, cell.z >> 3 }));
    if (slot == ActiveBricks::Absent)
    {
      return {};
    }
    const std::size_t layer = std::size_t{ slot } * BrickCells + (cell.z & 7);
    const std::uint16_t* row = cellStarts + layer * StartsPerLayer + (cell.y & 7) * BrickCells;
    return { layerStarts[layer] + row[cell.x & 7], layerStarts[layer] + row[(lastX & 7) + 1] };
  }
};

}
