// How far two triangles are apart. Any direction along which their shadows leave a gap proves that
// gap, however it was found, so rounding in a direction cannot hide a crossing.
#pragma once

#include "Core/Float3.h"
#include "Core/Geometry.h"

namespace voxelcut
{
inline namespace VOXELCUT_PER_COMPILER
{

/// Of Float3 or Vector3.
template <class Vector>
struct Facet
{
  std::uint32_t ids[3];
  Vector corners[3];

  VOXELCUT_HD Vector Side(int i) const { return corners[i == 2 ? 0 : i + 1] - corners[i]; }
  VOXELCUT_HD Vector Normal() const { return Cross(Side(0), Side(1)); }
  VOXELCUT_HD Vector Sum() const { return corners[0] + corners[1] + corners[2]; }

  /// A bit for each corner that `other` has too.
  VOXELCUT_HD unsigned SharedWith(const Facet& other) const
  {
    const auto has = [&](int i)
    {
      return static_cast<unsigned>(ids[i] == other.ids[0]) |
        static_cast<unsigned>(ids[i] == other.ids[1]) |
        static_cast<unsigned>(ids[i] == other.ids[2]);
    };
    return has(0) | has(1) << 1 | has(2) << 2;
  }

  /// The side opposite a corner, as a triangle without area.
  VOXELCUT_HD Facet Without(int corner) const
  {
    const Vector& last = corners[(corner + 2) % 3];
    return { {}, { corners[(corner + 1) % 3], last, last } };
  }
};

/// The square of a gap that lies between them, or 0. It looks no further once it has `enough`.
template <class Vector, class Real>
VOXELCUT_COLD Real SquaredGap(const Facet<Vector>& a, const Facet<Vector>& b, Real enough)
{
  Real widest = 0;
  const auto suffices = [&](const Vector& axis)
  {
    const auto span = [&](const Facet<Vector>& facet, Real& low, Real& high)
    {
      low = high = Dot(axis, facet.corners[0]);
      for (int i = 1; i < 3; ++i)
      {
        const Real along = Dot(axis, facet.corners[i]);
        low = along < low ? along : low;
        high = along > high ? along : high;
      }
    };
    Real lowA, highA, lowB, highB; // NOLINT(readability-isolate-declaration)
    span(a, lowA, highA);
    span(b, lowB, highB);
    const Real gap = lowA - highB > lowB - highA ? lowA - highB : lowB - highA;
    const Real length = Dot(axis, axis);
    if (gap > 0 && length > Real(1e-30) && gap * gap > widest * length)
    {
      widest = gap * gap / length;
    }
    return widest >= enough;
  };
  if (suffices(a.Sum() - b.Sum()))
  {
    return widest;
  }
  const Vector normalA = a.Normal();
  const Vector normalB = b.Normal();
  bool done = false;
  for (int i = 0; !done && i < 3; ++i)
  {
    done = suffices(Cross(normalA, a.Side(i)));
  }
  for (int i = 0; !done && i < 3; ++i)
  {
    done = suffices(Cross(Dot(normalB, normalB) > 0 ? normalB : normalA, b.Side(i)));
  }
  done = done || suffices(normalA) || suffices(normalB);
  for (int i = 0; !done && i < 9; ++i)
  {
    done = suffices(Cross(a.Side(i / 3), b.Side(i % 3)));
  }
  return widest;
}

/// The same beyond a corner that they may share, given as bits. They can only meet there if the far
/// side of one meets the other.
template <class Vector, class Real>
VOXELCUT_HD Real SquaredGap(
  const Facet<Vector>& a, unsigned ofA, const Facet<Vector>& b, unsigned ofB, Real enough)
{
  if (ofA == 0)
  {
    return SquaredGap(a, b, enough);
  }
  const Real first = SquaredGap(a, b.Without(LowestBit(ofB)), enough);
  const Real second = SquaredGap(b, a.Without(LowestBit(ofA)), enough);
  return first < second ? first : second;
}

/// For two that share a side: 1 less the cosine of the angle between them, so 0 if they are folded
/// onto each other. One without area counts as lying flat beside the other.
template <class Vector>
VOXELCUT_HD auto Opening(const Facet<Vector>& a, unsigned ofA, const Facet<Vector>& b, unsigned ofB)
{
  const int tip = LowestBit(~ofA);
  const Vector& start = a.corners[(tip + 1) % 3];
  const Vector side = a.corners[(tip + 2) % 3] - start;
  const Vector first = Cross(side, a.corners[tip] - start);
  const Vector second = Cross(side, b.corners[LowestBit(~ofB)] - start);
  const auto one = std::sqrt(Dot(first, first));
  const auto other = std::sqrt(Dot(second, second));
  if (!(one * other > 0))
  {
    return decltype(one){ 2 };
  }
  const Vector chord = first * (1 / one) - second * (1 / other);
  return Dot(chord, chord) / 2;
}

}
}
