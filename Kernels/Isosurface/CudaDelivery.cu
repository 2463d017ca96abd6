#include "Core/CudaExecutor.cuh"
#include "Isosurface/Delivery.h"
#include "Mesh/CudaIdDownload.h"
#include "Mesh/Packing.h"
#include "Mesh/VectorRanges.h"

namespace voxelcut
{
namespace
{

template <class T>
struct Fill
{
  T* values;
  T value;

  __device__ void operator()(std::size_t i) const { values[i] = value; }
};

/// Both sides write their own scalars, which is quicker than sending them.
void FillScalars(CudaExecutor& executor, const MeshLayout& layout, const Mesh& mesh)
{
  layout.ForEachScalar(mesh[Attribute::Scalars].device,
    [&](auto* first, std::size_t count, auto value) {
      executor.ForEach(count, Fill<decltype(value)>{ first, value });
    });
}

}

void Deliver(CudaExecutor& executor, const IsosurfaceRequest& request, const MeshLayout& layout,
  const PointPass& placePoints, StageClock& clock, Mesh& mesh)
{
  if (request.residence == Residence::Device)
  {
    placePoints(nullptr);
    FillScalars(executor, layout, mesh);
    executor.Wait();
    clock.Lap("emit");
    return;
  }
  const CudaDownloads downloads(executor, PackedBytes(mesh, OnHost));
  Place(mesh, downloads.Host(), OnHost);
  downloads.FollowKernels();
  const CudaIdDownload ids(downloads, mesh);
  placePoints(nullptr);
  downloads.FollowKernels();
  DownloadOtherArrays(downloads, mesh);
  executor.Wait();
  clock.Lap("emit");

  // The rest is done while the mesh travels.
  if (request.ranges)
  {
    StartVectorRanges(executor, mesh);
  }
  FillScalars(executor, layout, mesh);
  layout.FillRest(mesh, executor.HostThreads());
  ids.Widen(executor.HostThreads());
  executor.Wait();
  downloads.Wait();
  if (request.ranges)
  {
    FinishVectorRanges(executor, mesh);
    mesh.CompleteRanges(executor.HostThreads());
  }
  if (request.residence == Residence::Host)
  {
    mesh.LeaveDevice();
  }
  clock.Lap("deliver");
}

}
