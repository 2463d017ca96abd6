// The job of MeshScan for a volume in memory. One with blanked samples cannot go in slabs: an open
// surface loses triangles, and with them the numbering that slabs agree on.
#pragma once

#include "Streaming/ScanMesher.h"

namespace voxelcut
{

MeshingResult MeshVolume(Volume volume, Geometry geometry, const MeshingRequest& request,
  MeshSink& sink, const ExecutionOptions& options, const Progress& progress);

}
