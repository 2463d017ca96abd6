#include "Core/CpuExecutor.h"
#include "Mesh/Simplify/Pipeline.h"

namespace voxelcut::simplify
{

std::unique_ptr<Engine> MakeCpuEngine(const ExecutionOptions& options)
{
  return std::make_unique<Pipeline<CpuExecutor>>(options);
}

}
