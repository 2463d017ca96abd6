#include "Core/CudaScans.cuh"
#include "LabelSurfaces/Pipeline.h"
#include "Mesh/CudaIdDownload.h"
#include "Mesh/VectorRanges.h"

namespace voxelcut::labels
{

void Deliver(CudaExecutor& executor, const Job& job, Mesh& mesh)
{
  if (job.residence == Residence::Device)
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
  if (job.ranges)
  {
    StartVectorRanges(executor, mesh);
  }
  mesh.FillOffsets(executor.HostThreads());
  ids.Widen(executor.HostThreads());
  executor.Wait();
  downloads.Wait();
  if (job.ranges)
  {
    FinishVectorRanges(executor, mesh);
    mesh.CompleteRanges(executor.HostThreads());
  }
  if (job.residence == Residence::Host)
  {
    mesh.LeaveDevice();
  }
}

std::unique_ptr<Engine> MakeCudaEngine(const ExecutionOptions& options)
{
  return std::make_unique<Pipeline<CudaExecutor>>(options);
}

}
