#include "Core/CudaScans.cuh"
#include "Mesh/Simplify/Pipeline.h"

namespace voxelcut::simplify
{

std::unique_ptr<Engine> MakeCudaEngine(const ExecutionOptions& options)
{
  return std::make_unique<Pipeline<CudaExecutor>>(options);
}

}
