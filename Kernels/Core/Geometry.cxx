#include "Core/Geometry.h"

#include "Core/Errors.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace voxelcut
{
namespace
{

std::array<double, 3> Magnitudes(const Vector3& v)
{
  return { std::abs(v.x), std::abs(v.y), std::abs(v.z) };
}

std::string Quote(const std::array<double, 3>& v)
{
  return Message("(", v[0], ", ", v[1], ", ", v[2], ")");
}

/// The gap between neighbouring values of T at `magnitude`.
template <class T>
double RoundingStep(double magnitude)
{
  if (!(magnitude <= std::numeric_limits<T>::max()))
  {
    return std::numeric_limits<double>::infinity();
  }
  const double normal = std::max<double>(magnitude, std::numeric_limits<T>::min());
  return std::ldexp(double{ std::numeric_limits<T>::epsilon() }, std::ilogb(normal));
}

}

WorldMap MakeWorldMap(const Geometry& geometry)
{
  const auto& [origin, spacing, direction, firstIndex] = geometry;
  for (int axis = 0; axis < 3; ++axis)
  {
    if (!std::isnormal(spacing[axis]))
    {
      throw InvalidInput(Message(
        "The spacing is ", Quote(spacing), ". Give every axis a finite spacing other than zero."));
    }
    if (!std::isfinite(origin[axis]))
    {
      throw InvalidInput(Message("The origin is ", Quote(origin), ". Give it finite values."));
    }
  }

  const Vector3 rows[3] = { { direction[0], direction[1], direction[2] },
    { direction[3], direction[4], direction[5] }, { direction[6], direction[7], direction[8] } };
  const Vector3 cofactors[3] = { Cross(rows[1], rows[2]), Cross(rows[2], rows[0]),
    Cross(rows[0], rows[1]) };
  const double determinant =
    rows[0].x * cofactors[0].x + rows[0].y * cofactors[0].y + rows[0].z * cofactors[0].z;
  double rightAngledVolume = 1;
  for (int axis = 0; axis < 3; ++axis)
  {
    rightAngledVolume *= std::hypot(direction[axis], direction[3 + axis], direction[6 + axis]);
  }
  if (!std::isfinite(determinant) || !(std::abs(determinant) > 1e-9 * rightAngledVolume))
  {
    throw InvalidInput(Message("The direction matrix has determinant ", determinant,
      ", so its axes do not span a volume. Give it three finite, independent columns."));
  }

  WorldMap map{};
  map.origin = { origin[0], origin[1], origin[2] };
  map.firstIndex = { firstIndex[0], firstIndex[1], firstIndex[2] };
  map.mirrored = determinant < 0;
  for (int i = 0; i < 3; ++i)
  {
    map.toWorld.rows[i] = { rows[i].x * spacing[0], rows[i].y * spacing[1],
      rows[i].z * spacing[2] };
    map.gradientToWorld.rows[i] = { cofactors[i].x / determinant / spacing[0],
      cofactors[i].y / determinant / spacing[1], cofactors[i].z / determinant / spacing[2] };
    map.mirrored = map.mirrored != (spacing[i] < 0);
  }
  return map;
}

double VoxelVolume(const Geometry& geometry)
{
  const auto [x, y, z] = MakeWorldMap(geometry).toWorld.rows;
  return std::abs(Dot(x, Cross(y, z)));
}

double Misalignment(const std::array<int, 3>& size, const Geometry& a, const Geometry& b)
{
  const WorldMap mapA = MakeWorldMap(a);
  const WorldMap mapB = MakeWorldMap(b);
  double worst = 0;
  for (int corner = 0; corner < 8; ++corner)
  {
    const auto at = [&](int axis) { return (corner >> axis & 1) * (size[axis] - 1.0); };
    const Vector3 own = { at(0), at(1), at(2) };
    const Vector3 gap = mapA.SampleIndex(mapB.Position(mapB.firstIndex + own)) - own;
    worst = std::max(worst, std::hypot(gap.x, gap.y, gap.z));
  }
  return worst;
}

std::array<double, 3> Recenter(Geometry& geometry, const std::array<int, 3>& size)
{
  const WorldMap map = MakeWorldMap(geometry);
  const auto [x, y, z] =
    map.Position(map.firstIndex + Vector3{ size[0] - 1.0, size[1] - 1.0, size[2] - 1.0 } * 0.5);
  geometry.origin = { map.origin.x - x, map.origin.y - y, map.origin.z - z };
  return { 0.0 - x, 0.0 - y, 0.0 - z };
}

std::array<double, 3> VoxelSteps(const Geometry& geometry)
{
  const auto& [x, y, z] = MakeWorldMap(geometry).toWorld.rows;
  return { std::hypot(x.x, y.x, z.x), std::hypot(x.y, y.y, z.y), std::hypot(x.z, y.z, z.z) };
}

template <class T>
bool KeepsPointsApart(const WorldMap& map, const std::array<double, 3>& lowIndex,
  const std::array<double, 3>& highIndex, double separation)
{
  std::array<double, 3> reach{};
  for (int corner = 0; corner < 8; ++corner)
  {
    const auto end = [&](int axis) { return ((corner >> axis & 1) ? highIndex : lowIndex)[axis]; };
    const auto position = Magnitudes(map.Position({ end(0), end(1), end(2) }));
    for (int i = 0; i < 3; ++i)
    {
      reach[i] = std::max(reach[i], position[i]);
    }
  }

  // How far rounding can move a point along each grid axis, in voxels.
  std::array<double, 3> drift{};
  for (int i = 0; i < 3; ++i)
  {
    const auto voxelsPerUnit = Magnitudes(map.gradientToWorld.rows[i]);
    for (int axis = 0; axis < 3; ++axis)
    {
      drift[axis] += 0.5 * RoundingStep<T>(reach[i]) * voxelsPerUnit[axis];
    }
  }
  // Two points can drift towards each other, and must keep half of their distance.
  return std::all_of(drift.begin(), drift.end(), [&](double d) { return d <= separation / 4; });
}

template bool KeepsPointsApart<float>(
  const WorldMap&, const std::array<double, 3>&, const std::array<double, 3>&, double);
template bool KeepsPointsApart<double>(
  const WorldMap&, const std::array<double, 3>&, const std::array<double, 3>&, double);

}
