#include "Segmentation/Placement.h"

#include <cmath>

namespace voxelcut
{
namespace
{

/// Far enough to be outside any volume, and near enough for sums not to overflow.
int ToIndex(double index)
{
  return static_cast<int>(std::clamp(index, -1e9, 1e9));
}

std::array<double, 3> Corner(const WorldBox& box, int number)
{
  std::array<double, 3> corner{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    corner[axis] = (number >> axis & 1) * box.length[axis];
  }
  for (const std::size_t axis : { 1, 0, 2 })
  {
    const double angle = box.degrees[axis] * M_PI / 180;
    double& u = corner[(axis + 1) % 3];
    double& v = corner[(axis + 2) % 3];
    std::tie(u, v) = std::pair(
      u * std::cos(angle) - v * std::sin(angle), u * std::sin(angle) + v * std::cos(angle));
  }
  return { corner[0] + box.position[0], corner[1] + box.position[1], corner[2] + box.position[2] };
}

}

Region RegionAround(const WorldBox& box, const Geometry& geometry)
{
  const auto [width, depth, height] = box.length;
  const WorldMap map = MakeWorldMap(geometry);
  std::array<std::vector<double>, 3> indices;
  for (int corner = 0; corner < 8; ++corner)
  {
    const auto [x, y, z] = Corner(box, corner);
    const Vector3 index = map.SampleIndex({ x, y, z });
    if (!std::isfinite(index.x + index.y + index.z) || std::min({ width, depth, height }) < 0)
    {
      throw InvalidInput(Message("The box has the sides ", width, ", ", depth, ", ", height,
        ". Give it finite bounds, each axis with its low end first."));
    }
    indices[0].push_back(index.x);
    indices[1].push_back(index.y);
    indices[2].push_back(index.z);
  }
  Region region;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const auto [low, high] = std::minmax_element(indices[axis].begin(), indices[axis].end());
    region.first[axis] = ToIndex(std::ceil(*low - 1e-6));
    region.last[axis] = ToIndex(std::floor(*high + 1e-6));
    if (region.first[axis] > region.last[axis]) // It lies between two slices.
    {
      region.first[axis] = region.last[axis] = ToIndex(std::round((*low + *high) / 2));
    }
  }
  return region;
}

Region RegionOfExtent(const std::array<int, 6>& extent, const Geometry& geometry)
{
  Region region;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const double first = std::floor(geometry.firstIndex[axis]);
    region.first[axis] = ToIndex(extent[2 * axis] - first);
    region.last[axis] = ToIndex(extent[2 * axis + 1] - first);
  }
  return region;
}

void CheckTrimapGrid(const Index3& size, const Geometry& geometry, const Index3& trimapSize,
  const Geometry& trimapGeometry)
{
  if (trimapSize != size)
  {
    throw InvalidInput(Message("The trimap is on another grid: it has ", SizeText(trimapSize),
      " samples, and the input ", SizeText(size), ". Resample it to the input."));
  }
  if (const double voxels = Misalignment(size, geometry, trimapGeometry); voxels > 0.01)
  {
    throw InvalidInput(Message("The trimap is on another grid: it lies up to ", voxels,
      " voxels off the input. Give it the input's origin, spacing and direction."));
  }
}

}
