#include "Core/CpuExecutor.h"
#include "Isosurface/Pipeline.h"

namespace voxelcut
{

std::unique_ptr<IsosurfaceEngine> MakeCpuEngine(const ExecutionOptions& options)
{
  return std::make_unique<Pipeline<CpuExecutor>>(options);
}

}
