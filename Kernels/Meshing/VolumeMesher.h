// The job of MeshScan for a volume in memory with blanked samples, which cannot go in slabs: an
// open surface loses triangles, and with them the numbering that slabs agree on.
#pragma once

#include "Meshing/ScanMesher.h"

namespace voxelcut
{

MeshingResult MeshVolume(Volume volume, const Geometry& geometry, const MeshingRequest& request,
  MeshSink& sink, const ExecutionOptions& options, const Progress& progress);

}
