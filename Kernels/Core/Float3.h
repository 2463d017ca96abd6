// Short vectors in single precision, for the geometry around one point.
#pragma once

#include "Core/Portability.h"

#include <cmath>

namespace voxelcut
{

// Each is one instruction on its side. They agree unless `b` is NaN.
VOXELCUT_HD float Least(float a, float b)
{
#ifdef __CUDA_ARCH__
  return fminf(a, b);
#else
  return a < b ? a : b;
#endif
}

VOXELCUT_HD float Greatest(float a, float b)
{
#ifdef __CUDA_ARCH__
  return fmaxf(a, b);
#else
  return a > b ? a : b;
#endif
}

struct Float3
{
  float x, y, z;

  VOXELCUT_HD Float3 operator+(const Float3& v) const { return { x + v.x, y + v.y, z + v.z }; }
  VOXELCUT_HD Float3 operator-(const Float3& v) const { return { x - v.x, y - v.y, z - v.z }; }
  VOXELCUT_HD Float3 operator*(float scale) const { return { x * scale, y * scale, z * scale }; }
};

VOXELCUT_HD float Dot(const Float3& a, const Float3& b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

VOXELCUT_HD Float3 Cross(const Float3& a, const Float3& b)
{
  return { a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

VOXELCUT_HD float Length(const Float3& v)
{
  return ::sqrtf(Dot(v, v));
}

VOXELCUT_HD Float3 Unit(const Float3& v)
{
  return v * (1 / Greatest(Length(v), 1e-12F));
}

VOXELCUT_HD Float3 Least(const Float3& a, const Float3& b)
{
  return { Least(a.x, b.x), Least(a.y, b.y), Least(a.z, b.z) };
}

VOXELCUT_HD Float3 Greatest(const Float3& a, const Float3& b)
{
  return { Greatest(a.x, b.x), Greatest(a.y, b.y), Greatest(a.z, b.z) };
}

VOXELCUT_HD Float3 OnAxis(int axis, float length)
{
  return { axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0 };
}

struct Bounds
{
  Float3 low, high;

  VOXELCUT_HD Float3 Nearest(const Float3& p) const { return Least(Greatest(p, low), high); }
  VOXELCUT_HD Bounds With(const Float3& p) const { return { Least(low, p), Greatest(high, p) }; }

  VOXELCUT_HD bool Meets(const Bounds& other) const
  {
    const Float3 gap = Greatest(low, other.low) - Least(high, other.high);
    return Greatest(gap.x, Greatest(gap.y, gap.z)) <= 0;
  }
};

VOXELCUT_HD Bounds BoundsOf(const Float3& a, const Float3& b, const Float3& c)
{
  return Bounds{ a, a }.With(b).With(c);
}

/// Twice the inradius over the circumradius, from the sides: 1 for an equilateral triangle.
template <class Real>
VOXELCUT_HD Real RadiiRatio(Real a, Real b, Real c)
{
  const Real product = a * b * c;
  return product > 0 ? (b + c - a) * (c + a - b) * (a + b - c) / product : 0;
}

}
