#include "Core/CudaScans.cuh"
#include "LabelSurfaces/Pipeline.h"

namespace voxelcut::labels
{

std::unique_ptr<Engine> MakeCudaEngine(const ExecutionOptions& options)
{
  return std::make_unique<Pipeline<CudaExecutor>>(options);
}

std::unique_ptr<Engine> MakeEngineOn(CudaExecutor& executor)
{
  return std::make_unique<Pipeline<CudaExecutor>>(executor);
}

}
