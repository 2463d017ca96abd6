#include "Isosurface/Request.h"

#include "Core/Grid.h"
#include "Isosurface/Point.h"

#include <cmath>

namespace voxelcut
{
namespace
{

template <class T>
bool Suffices(const WorldMap& map, const Region& region)
{
  const auto shifted = [&](const std::array<int, 3>& index) -> std::array<double, 3>
  {
    return { index[0] + map.firstIndex.x, index[1] + map.firstIndex.y,
      index[2] + map.firstIndex.z };
  };
  return KeepsPointsApart<T>(map, shifted(region.first), shifted(region.last), EdgeMargin);
}

}

Region CheckedRegion(const std::array<int, 3>& size, const IsosurfaceRequest& request)
{
  const Region region = request.region.value_or(WholeRegion(size, false));
  double bricks = 1;
  for (int axis = 0; axis < 3; ++axis)
  {
    if (region.first[axis] < -1 || region.last[axis] > size[axis])
    {
      throw InvalidInput(Message("The region ", region.first[axis], " to ", region.last[axis],
        " leaves the volume (", SizeText(size), ") by more than one sample. Make it smaller."));
    }
    if (region.first[axis] >= region.last[axis])
    {
      throw InvalidInput(Message("The volume (", SizeText(size), ") is a single slice along ",
                           "xyz"[axis], ", so it has no cubes to contour."),
        { { "", Setting::CloseSurface, " to get a slab one voxel thick" } });
    }
    bricks *= std::ceil(size[axis] / double{ BrickCells }) + 1;
  }
  if (bricks > MaxBricks || *std::max_element(size.begin(), size.end()) > INT32_MAX / 2)
  {
    throw InvalidInput(
      Message("The volume (", SizeText(size), ") is too large. Contour it in parts."));
  }
  return region;
}

WorldMap CheckedMap(const IsosurfaceRequest& request, const Region& region)
{
  for (const double isovalue : request.isovalues)
  {
    if (!std::isfinite(isovalue))
    {
      throw InvalidInput(Message("The isovalue is ", std::isnan(isovalue) ? "NaN" : "infinite",
        ". Give a finite number within the data's range."));
    }
  }
  const WorldMap map = MakeWorldMap(request.geometry);
  if (!Suffices<double>(map, region))
  {
    throw InvalidInput(Message("The volume lies so far from zero (origin ", map.origin.x, ", ",
      map.origin.y, ", ", map.origin.z,
      ") for its spacing that even double precision merges its points. Move its origin."));
  }
  return map;
}

Region WholeRegion(const std::array<int, 3>& size, bool closed)
{
  const int margin = closed ? 1 : 0;
  return { { -margin, -margin, -margin },
    { size[0] - 1 + margin, size[1] - 1 + margin, size[2] - 1 + margin } };
}

void CheckRequest(const std::array<int, 3>& size, const IsosurfaceRequest& request)
{
  CheckedMap(request, CheckedRegion(size, request));
}

bool SinglePrecisionSuffices(const Geometry& geometry, const Region& region)
{
  return Suffices<float>(MakeWorldMap(geometry), region);
}

}
