// Whether a point can move without its triangles touching others.
#pragma once

#include "Isosurface/Improve/Star.h"
#include "Mesh/ThickTriangle.h"

namespace voxelcut
{

/// The triangles that reach into the bounds of a star. A place with more is not moved to.
struct NearTriangles
{
  static constexpr int Most = 96;

  int count;
  ThickTriangle triangles[Most];
  Float3 starNormals[Star::Most];
};

/// Whether the star's point can surely go from `former` to `p`. `facing` is a unit vector that all
/// of its triangles face at `former`, or else zero. Fills `near`, if there is one, for IsClear.
template <class Team>
VOXELCUT_HD bool HasNoOtherSheetNear(const Surface& surface, const Star& star, const Float3& facing,
  const Float3& former, const Float3& p, NearTriangles* near)
{
  const Float3 margin = { Clearance, Clearance, Clearance };
  Bounds bounds = Bounds{ p, p }.With(former);
  for (const Star::Triangle& triangle : star)
  {
    bounds = bounds.With(triangle.from).With(triangle.to);
  }
  bounds = { bounds.low - margin, bounds.high + margin };
  const auto cell = [&](const Float3& at, float leeway) -> Int3
  {
    const auto floor = [=](float part) { return static_cast<int>(part + leeway + 4) - 4; };
    return { star.start.x + floor(at.x), star.start.y + floor(at.y), star.start.z + floor(at.z) };
  };
  Team::Meet();
  if (near != nullptr && Team::Rank() == 0)
  {
    near->count = 0;
  }
  Team::Meet();
  // Along a line, the sheets of a surface face forwards and backwards in turn. So if nothing nearby
  // faces backwards, there is no other sheet to run into.
  bool forwards = true;
  surface.ForTriangles<Team, 16>(cell(bounds.low, -Leeway - Step), cell(bounds.high, Leeway + Step),
    [&](std::uint32_t number)
    {
      ThickTriangle other;
      for (int i = 0; i < 3; ++i)
      {
        other.ids[i] = surface.Corner(number, i);
        other.corners[i] =
          other.ids[i] == star.point ? p : surface.Load(other.ids[i]).From(star.origin);
      }
      if (other.Box().Meets(bounds))
      {
        other.normal =
          Cross(other.corners[1] - other.corners[0], other.corners[2] - other.corners[0]);
        const float along = Dot(other.normal, facing);
        forwards = forwards && along > 0 && along * along > 0.01F * Dot(other.normal, other.normal);
        if (const int place = near != nullptr ? Team::Next(near->count) : NearTriangles::Most;
            place < NearTriangles::Most)
        {
          near->triangles[place] = other;
        }
      }
    });
  return Team::All(forwards);
}

/// Whether the star, with its point at `p`, touches none of the triangles near it.
template <class Team>
VOXELCUT_COLD bool IsClear(const Star& star, const Float3& p, NearTriangles& near)
{
  Team::Meet();
  if (near.count > NearTriangles::Most)
  {
    return false;
  }
  for (int i = Team::Rank(); i < near.count; i += Team::Size)
  {
    near.triangles[i].normal = Unit(near.triangles[i].normal);
  }
  for (int i = Team::Rank(); i < star.count; i += Team::Size)
  {
    near.starNormals[i] = Unit(star.triangles[i].Normal(p));
  }
  Team::Meet();
  const Float3 margin = { Clearance, Clearance, Clearance };
  bool clear = true;
  for (int i = 0; Team::All(clear) && i < star.count; ++i)
  {
    const Star::Triangle& outer = star.triangles[i];
    const ThickTriangle own = { { star.point, outer.fromId, outer.toId },
      { p, outer.from, outer.to }, near.starNormals[i] };
    const Bounds reach = { own.Box().low - margin, own.Box().high + margin };
    for (int j = Team::Rank(); clear && j < near.count; j += Team::Size)
    {
      clear = !near.triangles[j].Box().Meets(reach) || !Touch(own, near.triangles[j]);
    }
  }
  return Team::All(clear);
}

}
