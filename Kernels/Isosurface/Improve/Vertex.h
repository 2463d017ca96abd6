// A point of the surface while it is being moved.
#pragma once

#include "Core/Float3.h"

namespace voxelcut
{

/// Positions are whole numbers of these steps in a voxel, and wrap round every 32 voxels. Only
/// their differences are used, which are exact and the same in every slab.
constexpr int StepsPerVoxel = 2048;
constexpr float Step = 1.0F / StepsPerVoxel;

/// A point starts at least this far from the ends of its edge, which bounds how poor a triangle can
/// be.
constexpr float StartMargin = 0.2F;

/// It stays within its edge's length, and this close to it along the other axes.
constexpr float Leeway = 0.4F;

VOXELCUT_HD int ToSteps(float length)
{
  return static_cast<int>(length * StepsPerVoxel + 4096.5F) - 4096;
}

struct alignas(8) Vertex
{
  std::uint16_t x, y, z;
  std::uint16_t distance; ///< To a known point of the isosurface.

  VOXELCUT_HD static Vertex At(const Int3& sample, const Float3& offset, float distance)
  {
    const auto wrap = [](int index, float part)
    {
      return static_cast<std::uint16_t>(
        static_cast<unsigned>(index) * StepsPerVoxel + ToSteps(part));
    };
    return { wrap(sample.x, offset.x), wrap(sample.y, offset.y), wrap(sample.z, offset.z),
      wrap(0, distance) };
  }

  VOXELCUT_HD Float3 From(const Vertex& origin) const
  {
    const auto part = [](int a, int b)
    { return static_cast<float>(static_cast<std::int16_t>(a - b)) * Step; };
    return { part(x, origin.x), part(y, origin.y), part(z, origin.z) };
  }
};

/// Where marching cubes put the point.
struct alignas(16) HomeEdge
{
  Int3 start;
  std::uint16_t crossing; ///< In steps from the start.
  std::uint8_t axis;
  bool moved;
};

VOXELCUT_HD void StartVertex(
  const Int3& start, int axis, double weight, Vertex& vertex, HomeEdge& edge)
{
  const auto crossing = static_cast<float>(weight);
  const float along = Least(Greatest(crossing, StartMargin), 1 - StartMargin);
  vertex = Vertex::At(start, OnAxis(axis, along), ::fabsf(along - crossing));
  edge = { start, static_cast<std::uint16_t>(ToSteps(crossing)), static_cast<std::uint8_t>(axis),
    along != crossing };
}

}
