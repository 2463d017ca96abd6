// Contours a volume in one piece where it fits on one device, and otherwise in slabs.
#pragma once

#include "Isosurface/Engine.h"

namespace voxelcut
{

std::unique_ptr<IsosurfaceEngine> MakeSlabbedEngine(
  const ExecutionOptions& options, Engines<IsosurfaceEngine>::Factory makeWorker);

}
