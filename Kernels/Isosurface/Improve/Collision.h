// Whether a point can move without its triangles touching others.
#pragma once

#include "Isosurface/Improve/Star.h"

namespace voxelcut
{

/// In voxels. Rounding to single precision moves a point by an eighth of this at the most.
constexpr float Clearance = 1.0F / 256;

VOXELCUT_HD Float3 UnitNormal(const Float3& a, const Float3& b, const Float3& c)
{
  const Float3 normal = Cross(b - a, c - a);
  return normal * (1 / Length(normal));
}

/// A triangle, thickened by the clearance in every direction.
struct ThickTriangle
{
  std::uint32_t ids[3];
  Float3 corners[3];
  Float3 normal;

  VOXELCUT_HD Bounds Box() const
  {
    return Bounds{ corners[0], corners[0] }.With(corners[1]).With(corners[2]);
  }

  /// A bit for each corner of `other` that is one of these too.
  VOXELCUT_HD unsigned Shared(const ThickTriangle& other) const
  {
    const auto has = [&](int i)
    {
      return ids[0] == other.ids[i] || ids[1] == other.ids[i] || ids[2] == other.ids[i] ? 1U << i
                                                                                        : 0;
    };
    return has(0) | has(1) | has(2);
  }

  /// Whether the corners of `other`, but for the `shared` ones, all lie well on one side of this
  /// plane.
  VOXELCUT_HD bool Separates(const ThickTriangle& other, unsigned shared) const
  {
    unsigned above = shared;
    unsigned below = shared;
    for (int i = 0; i < 3; ++i)
    {
      const float height = Dot(normal, other.corners[i] - corners[0]);
      above |= height > Clearance ? 1U << i : 0;
      below |= height < -Clearance ? 1U << i : 0;
    }
    return above == 7 || below == 7;
  }

  /// Whether a side of `other` without a `shared` corner touches this.
  VOXELCUT_HD bool TouchesSide(const ThickTriangle& other, unsigned shared) const
  {
    return ((shared & 3U) == 0 && Touches(other.corners[0], other.corners[1])) ||
      ((shared & 6U) == 0 && Touches(other.corners[1], other.corners[2])) ||
      ((shared & 5U) == 0 && Touches(other.corners[2], other.corners[0]));
  }

  VOXELCUT_HD bool Touches(const Float3& p, const Float3& q) const
  {
    float enters = 0;
    float leaves = 1;
    // Keeps the part of the segment where a height, given at both ends, is at most the limit.
    const auto clip = [&](float atP, float atQ, float limit)
    {
      if (atP > limit && atQ > limit)
      {
        return false;
      }
      enters = atP > limit ? Greatest(enters, (atP - limit) / (atP - atQ)) : enters;
      leaves = atQ > limit ? Least(leaves, (limit - atP) / (atQ - atP)) : leaves;
      return enters <= leaves;
    };
    const float aboveP = Dot(normal, p - corners[0]);
    const float aboveQ = Dot(normal, q - corners[0]);
    if (!clip(aboveP, aboveQ, Clearance) || !clip(-aboveP, -aboveQ, Clearance))
    {
      return false;
    }
    for (int side = 0; side < 3; ++side)
    {
      const Float3 out = Cross(corners[(side + 1) % 3] - corners[side], normal);
      if (!clip(Dot(out, p - corners[side]), Dot(out, q - corners[side]), Clearance * Length(out)))
      {
        return false;
      }
    }
    return true;
  }
};

/// Beyond the corners and the side that they may share.
VOXELCUT_HD bool Touch(const ThickTriangle& a, const ThickTriangle& b)
{
  const unsigned ofB = a.Shared(b);
  if (ofB != 0 && (ofB & (ofB - 1)) != 0)
  {
    return ofB != 7 && Dot(a.normal, b.normal) < -0.95F; // Folded onto each other.
  }
  const unsigned ofA = b.Shared(a);
  return !a.Separates(b, ofB) && !b.Separates(a, ofA) &&
    (a.TouchesSide(b, ofB) || b.TouchesSide(a, ofA));
}

/// Calls visit(triangle), without its normal, for each that reaches into `bounds` with the star's
/// point at `p`, until it returns false. Returns whether it never did.
template <class Team, class Visit>
VOXELCUT_HD bool ForNearTriangles(const Surface& surface, const Star& star, const Float3& p,
  const Bounds& bounds, const Visit& visit)
{
  const auto cell = [&](const Float3& at, float margin) -> Int3
  {
    const auto floor = [=](float part) { return static_cast<int>(part + margin + 4) - 4; };
    return { star.start.x + floor(at.x), star.start.y + floor(at.y), star.start.z + floor(at.z) };
  };
  return surface.ForTriangles<Team, 16>(cell(bounds.low, -Leeway - Step),
    cell(bounds.high, Leeway + Step),
    [&](std::uint32_t number)
    {
      ThickTriangle near;
      for (int i = 0; i < 3; ++i)
      {
        near.ids[i] = surface.Corner(number, i);
        near.corners[i] =
          near.ids[i] == star.point ? p : surface.Load(near.ids[i]).From(star.origin);
      }
      return !near.Box().Meets(bounds) || visit(near);
    });
}

/// `facing` is a unit vector that all of the star's triangles face at `former`, or else zero.
/// `normals` is room for the team to work in.
template <class Team>
VOXELCUT_HD bool CanMove(const Surface& surface, const Star& star, const Float3& facing,
  const Float3& former, const Float3& p, Float3* normals)
{
  const Float3 margin = { Clearance, Clearance, Clearance };
  Bounds bounds = Bounds{ p, p }.With(former);
  for (const Star::Triangle& triangle : star)
  {
    bounds = bounds.With(triangle.from).With(triangle.to);
  }
  bounds = { bounds.low - margin, bounds.high + margin };
  // Along a line, the sheets of a surface face forwards and backwards in turn. So if nothing nearby
  // faces backwards, there is no other sheet to run into.
  const auto facesForwards = [&](const ThickTriangle& near)
  {
    const Float3 normal =
      Cross(near.corners[1] - near.corners[0], near.corners[2] - near.corners[0]);
    const float along = Dot(normal, facing);
    return along > 0 && along * along > 0.01F * Dot(normal, normal);
  };
  if (Dot(facing, facing) > 0 && ForNearTriangles<Team>(surface, star, p, bounds, facesForwards))
  {
    return true;
  }
  Team::Meet();
  for (int i = Team::Rank(); i < star.count; i += Team::Size)
  {
    normals[i] = UnitNormal(p, star.triangles[i].from, star.triangles[i].to);
  }
  Team::Meet();
  const auto isClear = [&](ThickTriangle& near)
  {
    near.normal = UnitNormal(near.corners[0], near.corners[1], near.corners[2]);
    const Bounds reach = { near.Box().low - margin, near.Box().high + margin };
    for (int i = 0; i < star.count; ++i)
    {
      const Star::Triangle& outer = star.triangles[i];
      const ThickTriangle own = { { star.point, outer.fromId, outer.toId },
        { p, outer.from, outer.to }, normals[i] };
      if (own.Box().Meets(reach) && Touch(own, near))
      {
        return false;
      }
    }
    return true;
  };
  return ForNearTriangles<Team>(surface, star, p, bounds, isClear);
}

}
