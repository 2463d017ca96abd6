// Whether a point can move without its triangles touching others.
#pragma once

#include "Isosurface/Improve/Star.h"

namespace voxelcut
{

/// In voxels. Rounding to single precision moves a point by an eighth of this at the most.
constexpr float Clearance = 1.0F / 256;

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
