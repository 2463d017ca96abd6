#include "Core/CpuExecutor.h"
#include "LabelSurfaces/Pipeline.h"

namespace voxelcut::labels
{

void Deliver(CpuExecutor& executor, const Job& job, Mesh& mesh)
{
  mesh.FillOffsets(executor.HostThreads());
  if (job.ranges)
  {
    mesh.CompleteRanges(executor.HostThreads());
  }
}

std::unique_ptr<Engine> MakeCpuEngine(const ExecutionOptions& options)
{
  return std::make_unique<Pipeline<CpuExecutor>>(options);
}

}
