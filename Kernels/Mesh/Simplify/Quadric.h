// Where the point of a collapsed edge is best placed.
//
// The error is that of M. Garland and P. Heckbert, "Surface simplification using quadric error
// metrics", 1997. The volume is kept as by P. Lindstrom and G. Turk, "Fast and memory efficient
// polygonal simplification", 1998.
#pragma once

#include "Core/Float3.h"

namespace voxelcut::simplify
{

struct Symmetric
{
  Float3 diagonal;
  Float3 across; ///< yz, zx and xy.

  static VOXELCUT_HD Symmetric Outer(const Float3& v, float weight)
  {
    return { Float3{ v.x * v.x, v.y * v.y, v.z * v.z } * weight,
      Float3{ v.y * v.z, v.z * v.x, v.x * v.y } * weight };
  }

  VOXELCUT_HD Symmetric operator+(const Symmetric& other) const
  {
    return { diagonal + other.diagonal, across + other.across };
  }

  VOXELCUT_HD Float3 operator*(const Float3& v) const
  {
    return { diagonal.x * v.x + across.z * v.y + across.y * v.z,
      across.z * v.x + diagonal.y * v.y + across.x * v.z,
      across.y * v.x + across.x * v.y + diagonal.z * v.z };
  }

  VOXELCUT_HD float Trace() const { return diagonal.x + diagonal.y + diagonal.z; }

  /// The inverse of this times `scale`, with `damping` added to its diagonal.
  VOXELCUT_HD Symmetric Inverse(float scale, float damping) const
  {
    const Float3 d = diagonal * scale + Float3{ damping, damping, damping };
    const Float3 a = across * scale;
    const Float3 minors = { d.y * d.z - a.x * a.x, d.z * d.x - a.y * a.y, d.x * d.y - a.z * a.z };
    const Float3 others = { a.y * a.z - a.x * d.x, a.z * a.x - a.y * d.y, a.x * a.y - a.z * d.z };
    const float factor = 1 / (d.x * minors.x + a.z * others.z + a.y * others.y);
    return { minors * factor, others * factor };
  }
};

/// The squared distances to some planes, weighted by area. It counts from the point that owns it,
/// which keeps its numbers small.
struct Quadric
{
  Symmetric square;
  Float3 slope;
  float level;

  VOXELCUT_HD float Area() const { return Greatest(square.Trace(), 1e-20F); }
  VOXELCUT_HD Float3 HalfGradient(const Float3& p) const { return square * p + slope; }
  VOXELCUT_HD float At(const Float3& p) const
  {
    return Greatest(Dot(HalfGradient(p) + slope, p) + level, 0);
  }

  VOXELCUT_HD Quadric CountedFrom(const Float3& p) const
  {
    return { square, HalfGradient(p), At(p) };
  }

  VOXELCUT_HD Quadric operator+(const Quadric& other) const
  {
    return { square + other.square, slope + other.slope, level + other.level };
  }
};

/// Minimises a quadric on up to three planes. Where it is nearly level, the point stays at its
/// start.
class Placer
{
public:
  VOXELCUT_HD Placer(const Quadric& quadric, const Float3& start, float damping)
    : quadric_(quadric)
    , scale_(1 / quadric.Area())
    , freedom_(quadric.square.Inverse(scale_, damping))
    , point_(start)
  {
  }

  /// Keeps the point where Dot(normal, point) is `offset`, unless earlier planes nearly decide
  /// that.
  VOXELCUT_HD void Confine(Float3 normal, float offset)
  {
    const float whole = Dot(normal, normal);
    for (int i = 0; i < planes_; ++i)
    {
      const float along = Dot(normal, normals_[i]);
      normal = normal - normals_[i] * along;
      offset -= offsets_[i] * along;
    }
    if (planes_ == 3 || !(Dot(normal, normal) > 0.02F * whole + 1e-30F))
    {
      return;
    }
    const float shrink = 1 / Length(normal);
    normals_[planes_] = normal = normal * shrink;
    offsets_[planes_++] = offset = offset * shrink;
    const Float3 easiest = freedom_ * normal;
    const float give = 1 / Dot(easiest, normal);
    point_ = point_ + easiest * ((offset - Dot(normal, point_)) * give);
    freedom_ = freedom_ + Symmetric::Outer(easiest, -give);
  }

  /// Each step takes out more of the damping, so that corners and creases are met exactly.
  VOXELCUT_HD Float3 Settle(int steps)
  {
    for (int i = 0; i < steps; ++i)
    {
      point_ = point_ - freedom_ * (quadric_.HalfGradient(point_) * scale_);
    }
    for (int i = 0; i < planes_; ++i)
    {
      point_ = point_ + normals_[i] * (offsets_[i] - Dot(normals_[i], point_));
    }
    return point_;
  }

private:
  const Quadric& quadric_;
  float scale_;
  Symmetric freedom_;
  Float3 point_;
  int planes_ = 0;
  Float3 normals_[3];
  float offsets_[3];
};

}
