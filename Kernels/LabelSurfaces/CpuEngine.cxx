#include "Core/CpuExecutor.h"
#include "LabelSurfaces/Pipeline.h"

namespace voxelcut::labels
{

std::unique_ptr<Engine> MakeCpuEngine(const ExecutionOptions& options)
{
  return std::make_unique<Pipeline<CpuExecutor>>(options);
}

std::unique_ptr<Engine> MakeEngineOn(CpuExecutor& executor)
{
  return std::make_unique<Pipeline<CpuExecutor>>(executor);
}

}
