#include "Core/CpuExecutor.h"
#include "Core/JobScope.h"
#include "Isosurface/Improve/Improver.h"

namespace voxelcut
{

void ImproveTriangles(CpuExecutor& executor, const BrickedVolume& volume,
  const ActiveBricks& active, const CaseTable* table, const MeshTarget& target,
  const Counts& counts, const Progress& progress)
{
  const auto improveColour = [&](const Surface& surface, const Turn& turn)
  {
    executor.HostThreads().ForRanges(std::size_t{ active.count } * BlocksPerColour, 8,
      [&](std::size_t begin, std::size_t end)
      {
        Workspace workspace;
        NearTriangles near;
        for (std::size_t item = begin; item < end; ++item)
        {
          JobScope::PulseAt(item, 256);
          ImproveBlock<Alone>(surface, item, turn, 0, workspace, near);
        }
      });
  };
  Improve(executor, volume, active, table, target, counts, improveColour, progress);
}

}
