// One point of the surface: where it lies on its edge, its gradient and its normal.
//
// All of it is computed in double without fused multiply-add, which both back ends round alike.
#pragma once

#include "Isosurface/Passes.h"

#include <cfloat>

namespace voxelcut
{

/// The share of an edge kept free at both ends, so that samples equal to the isovalue make no
/// coincident points.
constexpr double EdgeMargin = 1.0 / 512;

/// a - b, rounded once.
template <class T>
VOXELCUT_HD double Difference(T a, T b)
{
  if constexpr (IsWideInteger<T>)
  {
    const auto gap = static_cast<std::uint64_t>(a) - static_cast<std::uint64_t>(b);
    return a >= b ? static_cast<double>(gap) : -static_cast<double>(0 - gap);
  }
  else if constexpr (sizeof(T) < 4)
  {
    return a - b;
  }
  else
  {
    return static_cast<double>(a) - static_cast<double>(b);
  }
}

/// How far the isovalue lies from `from` to `to`, which are on opposite sides of it.
template <class T>
VOXELCUT_HD double CrossingWeight(T from, T to, const Threshold<T>& threshold)
{
  const double rise = Difference(to, from);
  if constexpr (IsWideInteger<T>)
  {
    const double excess = static_cast<double>(threshold.least) - threshold.isovalue;
    return (Difference(threshold.least, from) - excess) / rise;
  }
  else
  {
    if constexpr (std::is_floating_point_v<T>)
    {
      if (!std::isfinite(rise))
      {
        // Halves cannot overflow.
        return std::isfinite(from) && std::isfinite(to)
          ? (0.5 * threshold.isovalue - 0.5 * from) / (0.5 * to - 0.5 * from)
          : 0.5;
      }
    }
    return (threshold.isovalue - static_cast<double>(from)) / rise;
  }
}

/// A central difference, or a one-sided one at the volume's border.
template <class T>
VOXELCUT_HD double Slope(const T* sample, std::int64_t step, int index, int size)
{
  const bool hasLower = index > 0;
  const bool hasUpper = index + 1 < size;
  const double rise = Difference(sample[hasUpper ? step : 0], sample[hasLower ? -step : 0]);
  return hasLower && hasUpper ? 0.5 * rise : rise;
}

template <class T>
VOXELCUT_HD Vector3 IndexGradient(const BrickGrid& grid, const T* sample, const Int3& index)
{
  return { Slope(sample, 1, index.x, grid.x.size),
    Slope(sample, grid.RowStep(), index.y, grid.y.size),
    Slope(sample, grid.SliceStep(), index.z, grid.z.size) };
}

VOXELCUT_HD double WithinMargins(double weight)
{
  const double raised = weight < EdgeMargin ? EdgeMargin : weight;
  return raised > 1 - EdgeMargin ? 1 - EdgeMargin : raised;
}

VOXELCUT_HD Vector3 Mix(const Vector3& a, const Vector3& b, double weight)
{
  return a + (b - a) * weight;
}

VOXELCUT_HD Vector3 PositionAt(const WorldMap& map, const Int3& start, const Vector3& along)
{
  const Vector3& first = map.firstIndex;
  return map.Position(Vector3{ first.x + start.x, first.y + start.y, first.z + start.z } + along);
}

/// Whether a squared length is far from underflow and overflow.
VOXELCUT_HD bool IsSafeSquare(double square)
{
  return square > 0x1p-900 && square < 0x1p900;
}

/// Scales `v` to unit length, or returns false if it is zero or not finite.
VOXELCUT_HD bool Normalize(Vector3& v)
{
  double square = v.x * v.x + v.y * v.y + v.z * v.z;
  if (!IsSafeSquare(square))
  {
    const double rescale = square < 1 ? 0x1p600 : 0x1p-600;
    v = { v.x * rescale, v.y * rescale, v.z * rescale };
    square = v.x * v.x + v.y * v.y + v.z * v.z;
    if (!(square > 0 && square <= DBL_MAX))
    {
      return false;
    }
  }
  const double scale = 1 / ::sqrt(square);
  v = { v.x * scale, v.y * scale, v.z * scale };
  return true;
}

template <class Real>
VOXELCUT_HD void StoreVector(void* array, std::uint64_t index, const Vector3& v)
{
  Real* target = static_cast<Real*>(array) + 3 * index;
  target[0] = static_cast<Real>(v.x);
  target[1] = static_cast<Real>(v.y);
  target[2] = static_cast<Real>(v.z);
}

VOXELCUT_HD Vector3 AlongAxis(int axis, double length)
{
  return { axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0 };
}

VOXELCUT_HD Int3 EdgeEnd(const Int3& start, int axis)
{
  return { start.x + (axis == 0 ? 1 : 0), start.y + (axis == 1 ? 1 : 0),
    start.z + (axis == 2 ? 1 : 0) };
}

template <class T>
struct PointWriter
{
  const T* samples;
  BrickGrid grid;
  Threshold<T> threshold;
  MeshTarget target;

  /// Writes point `id`, which is on the crossed edge from sample `start` along `axis`.
  VOXELCUT_HD void Write(std::uint64_t id, const Int3& start, int axis) const
  {
    const Int3 end = EdgeEnd(start, axis);
    const bool hasStart = grid.InVolume(start);
    const bool hasEnd = grid.InVolume(end);
    const bool onCap = !hasStart || !hasEnd;
    const Int3 from = hasStart ? start : end;
    const Int3 to = hasEnd ? end : start;
    const T* fromSample = samples + grid.Offset(from);
    const T* toSample = samples + grid.Offset(to);
    const double weight = onCap ? 0.5 : CrossingWeight(*fromSample, *toSample, threshold);
    WritePosition(id, start, AlongAxis(axis, WithinMargins(weight)));
    if (target.pointEdges != nullptr)
    {
      target.pointEdges[id] = 4 * grid.CellNumber(start) + axis;
    }
    if (target.vertices != nullptr)
    {
      const std::uint64_t own = id - target.first.points;
      StartVertex(start, axis, weight, target.vertices[own], target.edges[own]);
    }

    // Only the position keeps the margin: everything else belongs to the true crossing.
    if (target.pointSources != nullptr)
    {
      target.pointSources[id] = { fromSample - samples, toSample - samples, weight, {} };
    }
    if (!WantsGradient())
    {
      return;
    }
    const Vector3 a = IndexGradient(grid, fromSample, from);
    const Vector3 b = IndexGradient(grid, toSample, to);
    WriteGradient(id, start, axis, Mix(a, b, weight));
  }

  VOXELCUT_HD bool WantsGradient() const
  {
    return target.normals != nullptr || target.gradients != nullptr;
  }

  /// And the normal, from the gradient along the grid's axes.
  VOXELCUT_HD void WriteGradient(
    std::uint64_t id, const Int3& start, int axis, const Vector3& perIndex) const
  {
    const Vector3 gradient = target.map.gradientToWorld * perIndex;
    if (target.gradients != nullptr)
    {
      const bool finite = ::fabs(gradient.x) <= FLT_MAX && ::fabs(gradient.y) <= FLT_MAX &&
        ::fabs(gradient.z) <= FLT_MAX;
      StoreVector<float>(target.gradients, id, finite ? gradient : Vector3{});
    }
    if (target.normals != nullptr)
    {
      Vector3 normal = { -gradient.x, -gradient.y, -gradient.z };
      const bool hasStart = grid.InVolume(start);
      if (!hasStart || !grid.InVolume(EdgeEnd(start, axis)) || !Normalize(normal))
      {
        const bool startIsInside = hasStart && threshold.IsInside(samples[grid.Offset(start)]);
        normal = target.map.gradientToWorld * AlongAxis(axis, startIsInside ? 1 : -1);
        Normalize(normal);
      }
      StoreVector<float>(target.normals, id, normal);
    }
  }

  VOXELCUT_HD void WritePosition(std::uint64_t id, const Int3& start, const Vector3& along) const
  {
    const Vector3 position = PositionAt(target.map, start, along);
    if (target.doublePoints)
    {
      StoreVector<double>(target.points, id, position);
    }
    else
    {
      StoreVector<float>(target.points, id, position);
    }
  }
};

template <class T>
PointWriter<T> MakePointWriter(
  const BrickedVolume& volume, const ActiveBricks& active, const MeshTarget& target)
{
  return { static_cast<const T*>(volume.samples), volume.grid, MakeThreshold<T>(active.isovalue),
    target };
}

}
