// Cuts an isosurface along z into slabs whose meshes, put end to end, are the whole mesh.
//
// Points and triangles are ordered by layer of bricks, so a slab of whole layers makes one stretch
// of each. Its last triangles use points of the next layer, which is therefore contoured too: its
// points then get the numbers that they have in the next slab. Improving takes the layer below as
// well.
#pragma once

#include "Core/Slabs.h"
#include "Isosurface/BrickGrid.h"

namespace voxelcut
{

class SlabPlan
{
public:
  /// The request must have its region.
  SlabPlan(const std::array<int, 3>& size, const IsosurfaceRequest& request);

  /// A last layer that is one slice has no cells, and counts as part of the one before.
  Slab Layers() const
  {
    return { 0, z_.bricks - (z_.Start(z_.bricks - 1) == z_.region.last ? 1 : 0) };
  }

  /// Those that the request itself owns.
  Slab OwnedLayers() const;

  /// The slices that a slab reads.
  Interval Slices(const Slab& slab) const;

  /// The most layers whose Slices number no more than `slices`; 0 if not even one layer's do.
  std::size_t LayersWithin(std::size_t slices) const;

  /// The most that a slab of so many layers reads.
  std::size_t MostSlices(std::size_t layers) const;

  /// For a volume of just the slab's Slices.
  IsosurfaceRequest Request(const Slab& slab) const;

private:
  std::size_t HaloSlices() const { return (layersBelow_ + 1) * BrickCells + 3; }
  Interval Contoured(const Slab& slab) const;

  const IsosurfaceRequest& request_;
  Region region_;
  BrickAxis z_;
  int layersBelow_;
};

}
