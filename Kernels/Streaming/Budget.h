// Shares a limit on main memory out among the steps of meshing a scan.
#pragma once

#include "Isosurface/SlabPlan.h"
#include "Streaming/ScanMesher.h"
#include "Streaming/SliceFeed.h"

namespace voxelcut
{

struct Budget
{
  SliceFeed::Settings feed;
  std::size_t layers = 0;    ///< Of a slab; 0 if the limit is too low for one.
  std::size_t meshBytes = 0; ///< For the meshes of slabs, and the work on them.
};

Budget MakeBudget(
  const ScanLayout& layout, const MeshingRequest& request, const SlabPlan& plan, std::size_t limit);

/// Says how much memory would do for a slab of one layer that needs `meshBytes`.
OutOfMemory TooLittleMemory(const ScanLayout& layout, const MeshingRequest& request,
  const SlabPlan& plan, std::size_t meshBytes);

}
