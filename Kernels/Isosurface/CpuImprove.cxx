#include "Core/CpuExecutor.h"
#include "Isosurface/Improve/Improver.h"

namespace voxelcut
{

void ImproveTriangles(CpuExecutor& executor, const BrickedVolume& volume,
  const ActiveBricks& active, const CaseTable* table, const MeshTarget& target,
  const Counts& counts, const Progress& progress)
{
  const auto improveColour = [&](const Surface& surface, int colour)
  {
    executor.HostThreads().ForRanges(std::size_t{ active.count } * BlocksPerColour, 32,
      [&](std::size_t begin, std::size_t end)
      {
        Workspace workspace{};
        for (std::size_t item = begin; item < end; ++item)
        {
          ImproveBlock<Team<1>>(surface, item, colour, workspace);
        }
      });
  };
  Improve(executor, volume, active, table, target, counts, improveColour, progress);
}

}
