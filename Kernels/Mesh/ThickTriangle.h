// Whether two triangles touch, with room to spare for rounding.
#pragma once

#include "Core/Float3.h"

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

  VOXELCUT_HD Bounds Box() const { return BoundsOf(corners[0], corners[1], corners[2]); }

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

  /// The id at which the side between two corners starts. They are given as bits.
  VOXELCUT_HD std::uint32_t SideStart(unsigned side) const
  {
    return side == 3 ? ids[0] : side == 6 ? ids[1] : ids[2];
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
  const unsigned ofA = b.Shared(a);
  if (ofB != 0 && (ofB & (ofB - 1)) != 0)
  {
    // Where three walls meet, two of them may run along their side the same way.
    const float facing = a.SideStart(ofA) == b.SideStart(ofB) ? -1 : 1;
    return ofB != 7 && facing * Dot(a.normal, b.normal) < -0.95F; // Folded onto each other.
  }
  return !a.Separates(b, ofB) && !b.Separates(a, ofA) &&
    (a.TouchesSide(b, ofB) || b.TouchesSide(a, ofA));
}

}
