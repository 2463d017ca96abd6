#include "Core/CudaExecutor.cuh"
#include "Regions/Pipeline.h"

namespace voxelcut::regions
{

std::unique_ptr<Engine> MakeCudaEngine(const ExecutionOptions& options)
{
  return std::make_unique<Pipeline<CudaExecutor>>(options);
}

}
