// Where a volume's samples lie in the world.
#pragma once

#include "Core/Portability.h"

#include <array>

namespace voxelcut
{

/// world = origin + direction * (spacing * (firstIndex + sample index)), as in vtkImageData.
struct Geometry
{
  std::array<double, 3> origin{};
  std::array<double, 3> spacing{ 1, 1, 1 };
  std::array<double, 9> direction{ 1, 0, 0, 0, 1, 0, 0, 0, 1 }; ///< Row by row.
  std::array<double, 3> firstIndex{};

  bool operator==(const Geometry& other) const
  {
    return origin == other.origin && spacing == other.spacing && direction == other.direction &&
      firstIndex == other.firstIndex;
  }
};

struct Vector3
{
  double x, y, z;
};

VOXELCUT_HD bool operator==(const Vector3& a, const Vector3& b)
{
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

VOXELCUT_HD Vector3 operator-(const Vector3& a, const Vector3& b)
{
  return { a.x - b.x, a.y - b.y, a.z - b.z };
}

VOXELCUT_HD Vector3 operator+(const Vector3& a, const Vector3& b)
{
  return { a.x + b.x, a.y + b.y, a.z + b.z };
}

VOXELCUT_HD Vector3 operator*(const Vector3& v, double scale)
{
  return { v.x * scale, v.y * scale, v.z * scale };
}

VOXELCUT_HD double Dot(const Vector3& a, const Vector3& b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

VOXELCUT_HD Vector3 Cross(const Vector3& a, const Vector3& b)
{
  return { a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

/// The nearest point that single precision can hold.
VOXELCUT_HD Vector3 InSinglePrecision(const Vector3& v)
{
  // Without volatile, GCC 12 drops the rounding of two values that it converts in one vector.
  const volatile float parts[] = { static_cast<float>(v.x), static_cast<float>(v.y),
    static_cast<float>(v.z) };
  return { parts[0], parts[1], parts[2] };
}

struct Matrix3
{
  Vector3 rows[3];

  VOXELCUT_HD Vector3 operator*(const Vector3& v) const
  {
    return { rows[0].x * v.x + rows[0].y * v.y + rows[0].z * v.z,
      rows[1].x * v.x + rows[1].y * v.y + rows[1].z * v.z,
      rows[2].x * v.x + rows[2].y * v.y + rows[2].z * v.z };
  }
};

/// A checked Geometry in the form that the passes use.
struct WorldMap
{
  Vector3 origin;
  Vector3 firstIndex;
  Matrix3 toWorld;
  Matrix3 gradientToWorld; ///< The inverse transpose of toWorld.
  bool mirrored;

  /// `index` includes firstIndex.
  VOXELCUT_HD Vector3 Position(const Vector3& index) const
  {
    const Vector3 offset = toWorld * index;
    return { origin.x + offset.x, origin.y + offset.y, origin.z + offset.z };
  }

  Matrix3 ToIndex() const
  {
    const auto& [x, y, z] = gradientToWorld.rows;
    return { { { x.x, y.x, z.x }, { x.y, y.y, z.y }, { x.z, y.z, z.z } } };
  }

  /// The continuous index of a position, counted from the first sample.
  Vector3 SampleIndex(const Vector3& position) const
  {
    const Vector3 index =
      ToIndex() * Vector3{ position.x - origin.x, position.y - origin.y, position.z - origin.z };
    return { index.x - firstIndex.x, index.y - firstIndex.y, index.z - firstIndex.z };
  }
};

/// Throws InvalidInput unless the geometry is finite and spans three dimensions.
WorldMap MakeWorldMap(const Geometry& geometry);

/// The distance between neighbouring voxels along each axis.
std::array<double, 3> VoxelSteps(const Geometry& geometry);

double VoxelVolume(const Geometry& geometry);

/// The farthest that a corner of one grid lies from the same corner of the other, in voxels.
double Misalignment(const std::array<int, 3>& size, const Geometry& a, const Geometry& b);

/// Moves the centre of a volume of this size to the origin, and returns the shift.
std::array<double, 3> Recenter(Geometry& geometry, const std::array<int, 3>& size);

/// Whether points that are `separation` voxels apart stay apart, and off each other's lines, once
/// rounded to T (float or double), everywhere between two indices that include firstIndex.
template <class T>
bool KeepsPointsApart(const WorldMap& map, const std::array<double, 3>& lowIndex,
  const std::array<double, 3>& highIndex, double separation);

}
