#include "Isosurface/SlabPlan.h"

#include "Core/Grid.h"

namespace voxelcut
{

SlabPlan::SlabPlan(const std::array<int, 3>& size, const IsosurfaceRequest& request)
  : request_(request)
  , region_(request.region.value_or(AllOf(size)))
  , z_(MakeBrickGrid(size, region_, request.slab.firstSample).z)
  , layersBelow_(request.improve ? 1 : 0)
{
}

Slab SlabPlan::OwnedLayers() const
{
  return { request_.slab.firstOwnedLayer, std::min(request_.slab.endOfOwnedLayers, Layers().end) };
}

Interval SlabPlan::Contoured(const Slab& slab) const
{
  return { std::max(z_.Start(slab.begin - layersBelow_), z_.region.first),
    std::min(z_.Start(slab.end + 1), z_.region.last) };
}

Interval SlabPlan::Slices(const Slab& slab) const
{
  // One more on each side, for the gradients.
  const Interval contoured = Contoured(slab);
  return { std::max(contoured.first - 1, 0), std::min(contoured.last + 1, z_.size - 1) };
}

std::size_t SlabPlan::LayersWithin(std::size_t slices) const
{
  return slices >= static_cast<std::size_t>(z_.size)
    ? z_.bricks
    : (slices - std::min(slices, HaloSlices())) / BrickCells;
}

std::size_t SlabPlan::MostSlices(std::size_t layers) const
{
  return std::min<std::size_t>(z_.size, layers * BrickCells + HaloSlices());
}

IsosurfaceRequest SlabPlan::Request(const Slab& slab) const
{
  const int first = Slices(slab).first;
  Region region = region_;
  region.first[2] = Contoured(slab).first - first;
  region.last[2] = Contoured(slab).last - first;
  IsosurfaceRequest request = request_;
  request.region = region;
  request.geometry.firstIndex[2] += first;
  request.slab.firstSample[2] += first;
  const int below = std::min(slab.begin, layersBelow_);
  request.slab.firstOwnedLayer = below;
  request.slab.endOfOwnedLayers =
    slab.end == Layers().end ? INT32_MAX : below + slab.end - slab.begin;
  return request;
}

}
