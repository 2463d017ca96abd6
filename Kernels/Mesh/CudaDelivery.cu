#include "Core/CudaExecutor.cuh"
#include "Core/HostMemory.h"
#include "Mesh/CudaIdDownload.h"
#include "Mesh/Delivery.h"
#include "Mesh/Packing.h"
#include "Mesh/VectorRanges.h"

namespace voxelcut
{

void Deliver(CudaExecutor& executor, Residence residence, bool ranges, Mesh& mesh)
{
  if (residence == Residence::Device)
  {
    executor.Wait();
    return;
  }
  if (mesh.counts.triangles == 0)
  {
    executor.Wait();
    mesh.LeaveDevice();
    Place(mesh, HostBlock(PackedBytes(mesh, OnHost) + 1), OnHost);
    mesh.FillOffsets(executor.HostThreads());
    return;
  }
  const CudaDownloads downloads(executor, PackedBytes(mesh, OnHost));
  Place(mesh, downloads.Host(), OnHost);
  downloads.FollowKernels();
  const CudaIdDownload ids(downloads, mesh);
  DownloadOtherArrays(downloads, mesh);
  if (ranges)
  {
    StartVectorRanges(executor, mesh);
  }
  mesh.FillOffsets(executor.HostThreads());
  ids.Widen(executor.HostThreads());
  executor.Wait();
  downloads.Wait();
  if (ranges)
  {
    FinishVectorRanges(executor, mesh);
    mesh.CompleteRanges(executor.HostThreads());
  }
  if (residence == Residence::Host)
  {
    mesh.LeaveDevice();
  }
}

}
