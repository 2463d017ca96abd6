#include "Core/CudaScans.cuh"
#include "Isosurface/Pipeline.h"

namespace voxelcut
{

std::unique_ptr<IsosurfaceEngine> MakeCudaEngine(const ExecutionOptions& options)
{
  return std::make_unique<Pipeline<CudaExecutor>>(options);
}

}
