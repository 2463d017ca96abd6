// From a scan to a simplified mesh. The whole mesh must fit in memory, but the scan need not.
#pragma once

#include "Streaming/ScanMesher.h"

namespace voxelcut
{

/// MeshScan or MeshVolume, for one scan.
using Meshing = std::function<MeshingResult(const MeshingRequest&, MeshSink&, const Progress&)>;

/// Calls `meshing`, and if there are limits, simplifies its mesh before the sink gets it.
MeshingResult MeshLightly(const Meshing& meshing, const MeshingRequest& request,
  const SimplifyLimits& limits, MeshSink& sink, const ExecutionOptions& options,
  const Progress& progress);

}
