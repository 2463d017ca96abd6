// The triangles around one point, shared by a team.
#pragma once

#include "Isosurface/Improve/Surface.h"

namespace voxelcut
{

/// Positions count from the start of the point's edge.
struct Star
{
  /// Four cells share an edge, and none gives it more than five triangles.
  static constexpr int Most = 20;

  /// Given by its side opposite the point.
  struct Triangle
  {
    std::uint32_t fromId, toId;
    Float3 from, to;
    Float3 worldFrom, worldTo;
    float outerSide; ///< Its length in the world.

    /// Twice the area, along the normal, with the point at `p`.
    VOXELCUT_HD Float3 Normal(const Float3& p) const { return Cross(from - p, to - p); }

    VOXELCUT_HD float Ratio(const Float3& world) const
    {
      return RadiiRatio(Length(worldFrom - world), Length(worldTo - world), outerSide);
    }
  };

  template <class Team>
  VOXELCUT_HD void Gather(const Surface& surface, std::uint32_t centre, const HomeEdge& edge)
  {
    if (Team::Rank() == 0)
    {
      point = centre;
      start = edge.start;
      origin = Vertex::At(edge.start, {}, 0);
      count = 0;
    }
    Team::Meet();
    const Int3 low = { start.x - (edge.axis == 0 ? 0 : 1), start.y - (edge.axis == 1 ? 0 : 1),
      start.z - (edge.axis == 2 ? 0 : 1) };
    surface.ForTriangles<Team, 4>(low, start,
      [&](std::uint32_t number)
      {
        if (surface.Corner(number, 0) == centre || surface.Corner(number, 1) == centre ||
          surface.Corner(number, 2) == centre)
        {
          numbers[Team::Next(count)] = number;
        }
      });
    Team::Meet();
    for (int i = Team::Rank(); i < count; i += Team::Size)
    {
      // In the mesh's order, whichever member found it first.
      int place = Team::Size == 1 ? i : 0;
      for (int other = 0; Team::Size > 1 && other < count; ++other)
      {
        place += numbers[other] < numbers[i] ? 1 : 0;
      }
      const std::uint32_t a = surface.Corner(numbers[i], 0);
      const std::uint32_t b = surface.Corner(numbers[i], 1);
      const std::uint32_t c = surface.Corner(numbers[i], 2);
      Triangle triangle;
      triangle.fromId = a == centre ? b : b == centre ? c : a;
      triangle.toId = a == centre ? c : b == centre ? a : b;
      triangle.from = surface.Load(triangle.fromId).From(origin);
      triangle.to = surface.Load(triangle.toId).From(origin);
      triangle.worldFrom = surface.ToWorld(triangle.from);
      triangle.worldTo = surface.ToWorld(triangle.to);
      triangle.outerSide = Length(triangle.worldTo - triangle.worldFrom);
      triangles[place] = triangle;
    }
    Team::Meet();
  }

  VOXELCUT_HD const Triangle* begin() const { return triangles; }
  VOXELCUT_HD const Triangle* end() const { return triangles + count; }

  Vertex origin;
  std::uint32_t point;
  Int3 start;
  int count;
  std::uint32_t numbers[Most];
  Triangle triangles[Most];
};

}
