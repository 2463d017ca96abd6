// Puts the meshes of slabs end to end.
#pragma once

#include "Core/Slabs.h"
#include "Core/Threads.h"
#include "Isosurface/Engine.h"

namespace voxelcut
{

struct SlabMesh
{
  Slab slab;
  int firstSlice; ///< Of the slab's volume, in the job's.
  Mesh mesh;
};

/// The slabs cover all layers, in any order, and none straddles an end of the `owned` ones.
Mesh JoinSlabs(
  const IsosurfaceJob& job, const Slab& owned, std::vector<SlabMesh> slabs, const Threads& threads);

}
