#include "Core/CpuExecutor.h"
#include "Isosurface/Delivery.h"
#include "Mesh/VectorRanges.h"

namespace voxelcut
{

void Deliver(CpuExecutor& executor, const IsosurfaceRequest& request, const MeshLayout& layout,
  const PointPass& placePoints, StageClock& clock, Mesh& mesh)
{
  // Improving moves points after they were first written.
  if (request.ranges && !request.improve)
  {
    HostVectorRanges ranges(mesh);
    placePoints(&ranges);
    ranges.Finish();
  }
  else
  {
    placePoints(nullptr);
  }
  clock.Lap("emit");
  layout.FillRest(mesh, executor.HostThreads());
  if (request.ranges)
  {
    mesh.CompleteRanges(executor.HostThreads());
  }
  clock.Lap("deliver");
}

}
