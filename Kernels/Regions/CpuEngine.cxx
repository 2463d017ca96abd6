#include "Core/CpuExecutor.h"
#include "Regions/Pipeline.h"

namespace voxelcut::regions
{

std::unique_ptr<Engine> MakeCpuEngine(const ExecutionOptions& options)
{
  return std::make_unique<Pipeline<CpuExecutor>>(options);
}

}
