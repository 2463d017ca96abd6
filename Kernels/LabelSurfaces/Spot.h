// Places in fixed point, and four floats side by side to compute with them.
#pragma once

#include "Core/Float3.h"

#include <cstring>

namespace voxelcut::labels
{
inline namespace VOXELCUT_PER_COMPILER
{

/// Steps to a voxel.
constexpr int Fine = 4096;

/// Three coordinates that wrap around every 16 voxels, which is enough for the distances between
/// neighbours. The fourth number is always 0.
struct alignas(8) Spot
{
  std::uint16_t parts[4];

  static VOXELCUT_HD Spot AtCell(const Int3& cell)
  {
    const auto part = [](unsigned index) { return static_cast<std::uint16_t>(index * Fine); };
    return { { part(cell.x), part(cell.y), part(cell.z), 0 } };
  }
};

#ifdef __CUDACC__
struct alignas(16) Lanes
{
  float parts[4];

  VOXELCUT_HD float operator[](int i) const { return parts[i]; }

  template <class Part>
  static VOXELCUT_HD Lanes Of(const Part& part)
  {
    return { { part(0), part(1), part(2), part(3) } };
  }
  VOXELCUT_HD Lanes operator+(const Lanes& v) const
  {
    return Of([&](int i) { return parts[i] + v[i]; });
  }
  VOXELCUT_HD Lanes operator-(const Lanes& v) const
  {
    return Of([&](int i) { return parts[i] - v[i]; });
  }
  VOXELCUT_HD Lanes operator*(const Lanes& v) const
  {
    return Of([&](int i) { return parts[i] * v[i]; });
  }
  VOXELCUT_HD Lanes operator*(float scale) const
  {
    return Of([&](int i) { return parts[i] * scale; });
  }
};

VOXELCUT_HD Lanes Clamped(const Lanes& v, const Lanes& low, const Lanes& high)
{
  return Lanes::Of([&](int i) { return Least(Greatest(v[i], low[i]), high[i]); });
}

VOXELCUT_HD Lanes Between(const Spot& from, const Spot& to)
{
  return Lanes::Of([&](int i)
    { return static_cast<float>(static_cast<std::int16_t>(to.parts[i] - from.parts[i])); });
}

VOXELCUT_HD Lanes OffsetInCell(const Spot& spot)
{
  return Lanes::Of(
    [&](int i) { return static_cast<float>(static_cast<std::int16_t>(spot.parts[i] * 16)) / 16; });
}

VOXELCUT_HD Spot Moved(const Spot& spot, const Lanes& by)
{
  const auto part = [&](int i)
  { return static_cast<std::uint16_t>(spot.parts[i] + static_cast<int>(::rintf(by[i]))); };
  return { { part(0), part(1), part(2), part(3) } };
}
#else
// The compiler does not find these vectors by itself. The results are those above, bit for bit.
using Lanes = float __attribute__((vector_size(16)));
using ShortLanes = std::int16_t __attribute__((vector_size(8)));
using WrappingLanes = std::uint16_t __attribute__((vector_size(8)));
using IntLanes = std::int32_t __attribute__((vector_size(16)));

inline WrappingLanes LanesOf(const Spot& spot)
{
  WrappingLanes lanes;
  std::memcpy(&lanes, &spot, sizeof(spot));
  return lanes;
}

inline Lanes Widened(ShortLanes lanes)
{
  return __builtin_convertvector(__builtin_convertvector(lanes, IntLanes), Lanes);
}

inline Lanes Clamped(Lanes v, Lanes low, Lanes high)
{
  v = v > low ? v : low;
  return v < high ? v : high;
}

inline Lanes Between(const Spot& from, const Spot& to)
{
  return Widened(reinterpret_cast<ShortLanes>(LanesOf(to) - LanesOf(from)));
}

/// From the centre of its own cell.
inline Lanes OffsetInCell(const Spot& spot)
{
  return Widened(reinterpret_cast<ShortLanes>(LanesOf(spot) << 4)) * 0.0625F;
}

inline Spot Moved(const Spot& spot, Lanes by)
{
  // Adding this leaves the nearest whole number in the low bits.
  const auto rounded = reinterpret_cast<IntLanes>(by + 0x1.8p23F);
  const WrappingLanes sum = LanesOf(spot) + __builtin_convertvector(rounded, WrappingLanes);
  Spot moved;
  std::memcpy(&moved, &sum, sizeof(moved));
  return moved;
}
#endif

VOXELCUT_HD Lanes LanesOf(const Float3& v)
{
  return Lanes{ v.x, v.y, v.z, 0 };
}

VOXELCUT_HD Float3 VectorOf(const Lanes& v)
{
  return { v[0], v[1], v[2] };
}

VOXELCUT_HD Lanes Rotated(const Lanes& v)
{
  return Lanes{ v[1], v[2], v[0], v[3] };
}

/// Rotate the result once more for the cross product.
VOXELCUT_HD Lanes RotatedCross(const Lanes& a, const Lanes& b)
{
  return a * Rotated(b) - Rotated(a) * b;
}

/// Of the first three.
VOXELCUT_HD float Dot3(const Lanes& a, const Lanes& b)
{
  const Lanes products = a * b;
  return products[0] + products[1] + products[2];
}

}
}
