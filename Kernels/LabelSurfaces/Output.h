// Writes the finished net into a mesh's arrays, in the world.
#pragma once

#include "Core/Geometry.h"
#include "LabelSurfaces/Walls.h"

namespace voxelcut::labels
{
inline namespace VOXELCUT_PER_COMPILER
{

struct Output
{
  Walls walls;
  const Lanes* areas;
  WorldMap map;
  Float3 normalMap[3]; ///< WorldMap::gradientToWorld, up to scale.
  const std::int64_t* values;
  const std::uint32_t* colours; ///< Of each label, red in the lowest byte.
  bool doublePoints;
  bool wideIds;
  int labelBytes;
  // All but the first two may be null.
  void* points;
  void* ids;
  float* normals;
  void* sides;
  std::uint8_t* triangleColours;

  /// Triangles face from the lower label to the higher, and from any to the background.
  static VOXELCUT_HD bool IsBehind(std::uint32_t label, std::uint32_t other)
  {
    return label - 1 < other - 1;
  }

  VOXELCUT_HD void WritePoint(std::uint32_t point, const Vector3& index, const Float3& area) const
  {
    const Vector3 position = map.Position(index);
    const auto put = [=](auto* array, const auto& v)
    {
      using Real = std::remove_pointer_t<decltype(array)>;
      array += std::size_t{ 3 } * point;
      array[0] = static_cast<Real>(v.x);
      array[1] = static_cast<Real>(v.y);
      array[2] = static_cast<Real>(v.z);
    };
    doublePoints ? put(static_cast<double*>(points), position)
                 : put(static_cast<float*>(points), position);
    if (normals != nullptr)
    {
      const Float3 normal = { Dot(normalMap[0], area), Dot(normalMap[1], area),
        Dot(normalMap[2], area) };
      put(normals, Dot(normal, normal) > 1e-20F ? Unit(normal) : Float3{ 0, 0, 1 });
    }
  }

  /// That of the outer surface where there is one, and otherwise that of the lowest label. It takes
  /// in the neighbours', which hides the dents that stray voxels leave.
  VOXELCUT_HD Float3 AreaAt(std::uint32_t point) const
  {
    const Net& net = walls.net;
    const std::uint32_t first = net.heads[point].FirstVertex();
    const std::uint32_t end = net.heads[point + 1].FirstVertex();
    const auto widened = [&](std::uint32_t vertex)
    {
      Lanes sum = areas[vertex] * 2.0F;
      for (std::uint32_t i = net.firstLinks[vertex]; i < net.firstLinks[vertex + 1]; ++i)
      {
        sum = sum + areas[net.links[i].Vertex()];
      }
      return sum;
    };
    std::uint32_t lowest = first;
    Lanes outer = areas[first];
    for (std::uint32_t vertex = first + 1; vertex < end; ++vertex)
    {
      outer = outer + areas[vertex];
      lowest = net.vertexLabels[vertex] < net.vertexLabels[lowest] ? vertex : lowest;
    }
    // Away from the background, the labels' areas cancel.
    return VectorOf(end > first + 1 && Dot3(outer, outer) > 1e-6F ? outer : widened(lowest));
  }

  VOXELCUT_HD void WriteTriangles(
    std::size_t first, int count, std::uint32_t lower, std::uint32_t upper) const
  {
    const bool turns = IsBehind(upper, lower);
    const std::uint32_t behind = turns ? upper : lower;
    const std::int64_t pair[2] = { values[behind], values[turns ? lower : upper] };
    const int second = turns != map.mirrored ? 2 : 1;
    for (std::size_t i = first; i < first + count; ++i)
    {
      const std::uint32_t* corners = walls.triangles[i].points;
      const auto putIds = [&](auto* target)
      {
        target[3 * i] = corners[0];
        target[3 * i + 1] = corners[second];
        target[3 * i + 2] = corners[3 - second];
      };
      wideIds ? putIds(static_cast<std::uint64_t*>(ids)) : putIds(static_cast<std::uint32_t*>(ids));
      const auto putSides = [&](auto* target)
      {
        using Bits = std::remove_pointer_t<decltype(target)>;
        target[2 * i] = static_cast<Bits>(pair[0]);
        target[2 * i + 1] = static_cast<Bits>(pair[1]);
      };
      if (sides != nullptr)
      {
        labelBytes == 1     ? putSides(static_cast<std::uint8_t*>(sides))
          : labelBytes == 2 ? putSides(static_cast<std::uint16_t*>(sides))
          : labelBytes == 4 ? putSides(static_cast<std::uint32_t*>(sides))
                            : putSides(static_cast<std::uint64_t*>(sides));
      }
      for (int channel = 0; triangleColours != nullptr && channel < 3; ++channel)
      {
        triangleColours[3 * i + channel] =
          static_cast<std::uint8_t>(colours[behind] >> 8 * channel);
      }
    }
  }

  VOXELCUT_HD void Write(std::uint32_t cell) const
  {
    const Net& net = walls.net;
    const CellCase& which = net.CaseOf(cell);
    const Int3 at = net.IndexOf(cell);
    const Spot origin = Spot::AtCell(at);
    const Vector3 centre = Vector3{ at.x - 0.5, at.y - 0.5, at.z - 0.5 } + map.firstIndex;
    const auto writePoint = [&](std::uint32_t point, const Float3& area)
    {
      const Float3 offset = walls.From(origin, point);
      WritePoint(point, centre + Vector3{ offset.x, offset.y, offset.z }, area);
    };
    std::uint32_t point = net.firsts[cell].points;
    for (const std::uint32_t end = point + which.points; point < end; ++point)
    {
      writePoint(point, AreaAt(point));
    }
    walls.ForOwnWalls(cell,
      [&](std::uint32_t first, int count, std::uint32_t lower, std::uint32_t upper, int)
      {
        WriteTriangles(first, count, lower, upper);
        if (count > 2)
        {
          Float3 area = {};
          for (const Triangle* each = walls.triangles + first; count-- > 0; ++each)
          {
            area = area +
              Cross(walls.From(origin, each->points[0]), walls.From(origin, each->points[1]));
          }
          writePoint(point++, IsBehind(lower, upper) ? area : area * -1);
        }
      });
  }
};

}
}
