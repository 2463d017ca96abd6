#include "Core/CudaExecutor.cuh"
#include "Isosurface/Improve/Improver.h"

namespace voxelcut
{
namespace
{

// A block is one of Improver.h, except here.
constexpr unsigned BlockThreads = 64;

/// A block, and the first of its points that is still to do.
struct Job
{
  std::uint32_t item;
  int first;
};

/// In any order.
struct JobList
{
  Job* jobs;
  unsigned* count;

  /// Unless there is nothing left to do.
  __device__ void Add(const Job& job) const
  {
    if (job.first >= 0)
    {
      jobs[atomicAdd(count, 1)] = job;
    }
  }
};

__global__ void ListKernel(Surface surface, Turn turn, JobList list)
{
  const std::uint32_t item = blockIdx.x * blockDim.x + threadIdx.x;
  if (item / BlocksPerColour < surface.active.count)
  {
    list.Add({ item, BlockPoints(surface, item, turn).NextRestless(surface, 0) });
  }
}

/// A thread for each block does one point, if that is quick. The block then goes to `next`, or else
/// to `slow`.
__global__ void __launch_bounds__(BlockThreads) QuickKernel(
  const __grid_constant__ Surface surface, Turn turn, JobList list, JobList next, JobList slow)
{
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < *list.count)
  {
    const Job job = list.jobs[i];
    const BlockPoints points(surface, job.item, turn);
    Workspace workspace;
    if (Search<Alone>(surface, points[job.first], workspace).Run(nullptr, turn.late))
    {
      next.Add({ job.item, points.NextRestless(surface, job.first + 1) });
    }
    else
    {
      slow.Add(job);
    }
  }
}

/// A warp for each block. Blocks take very different times, so each warp fetches its next when it
/// is done.
__global__ void __launch_bounds__(BlockThreads)
  SearchKernel(const __grid_constant__ Surface surface, Turn turn, JobList list, unsigned* taken)
{
#ifdef __CUDA_ARCH__
  using Warp = Team<32>;
  __shared__ Workspace workspaces[BlockThreads / Warp::Size];
  __shared__ NearTriangles near[BlockThreads / Warp::Size];
  const unsigned own = threadIdx.x / Warp::Size;
  while (true)
  {
    const unsigned next = Warp::From(0, Warp::Rank() == 0 ? atomicAdd(taken, 1) : 0);
    if (next >= *list.count)
    {
      return;
    }
    ImproveBlock<Warp>(
      surface, list.jobs[next].item, turn, list.jobs[next].first, workspaces[own], near[own]);
  }
#endif
}

}

void ImproveTriangles(CudaExecutor& executor, const BrickedVolume& volume,
  const ActiveBricks& active, const CaseTable* table, const MeshTarget& target,
  const Counts& counts, const Progress& progress)
{
  const std::size_t blocks = std::size_t{ active.count } * BlocksPerColour;
  constexpr int QuickSteps = 3;
  const auto jobs = executor.Scratch<Job>(3 * blocks);
  const auto counters = executor.Scratch<unsigned>(QuickSteps + 2);
  const auto improveColour = [&](const Surface& surface, const Turn& turn)
  {
    // Little work waits for its slowest block, which a warp does sooner. Much work waits for the
    // sum of all.
    const int steps = !turn.late && counts.points > 1000000 ? QuickSteps : 0;
    const JobList slow = { jobs.Data() + 2 * blocks, counters.Data() + QuickSteps };
    const auto listAt = [&](int step) -> JobList
    {
      return step == steps ? slow
                           : JobList{ jobs.Data() + step % 2 * blocks, counters.Data() + step };
    };
    CheckCuda(
      cudaMemsetAsync(counters.Data(), 0, (QuickSteps + 2) * sizeof(unsigned), executor.Stream()),
      "improving");
    executor.Launch(ListKernel, blocks, 128, 128, surface, turn, listAt(0));
    for (int step = 0; step < steps; ++step)
    {
      executor.Launch(QuickKernel, blocks, BlockThreads, BlockThreads, surface, turn, listAt(step),
        listAt(step + 1), slow);
    }
    executor.Launch(SearchKernel, std::min<std::size_t>(blocks * 32, 1 << 17), BlockThreads,
      BlockThreads, surface, turn, slow, slow.count + 1);
  };
  Improve(executor, volume, active, table, target, counts, improveColour, progress);
}

}
