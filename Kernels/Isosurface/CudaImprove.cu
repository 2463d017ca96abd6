#include "Core/CudaExecutor.cuh"
#include "Isosurface/Improve/Improver.h"

namespace voxelcut
{
namespace
{

constexpr unsigned BlockThreads = 64;

/// The blocks of one colour that have a restless point, in any order.
struct WorkList
{
  std::uint32_t* items;
  unsigned* listed;
  unsigned* taken;
};

__global__ void ListKernel(Surface surface, int colour, WorkList work)
{
  const std::size_t item = std::size_t{ blockIdx.x } * blockDim.x + threadIdx.x;
  bool restless = false;
  if (item < std::size_t{ surface.active.count } * BlocksPerColour)
  {
    ForPointsOfBlock(surface, item, colour,
      [&](std::uint32_t point) { restless |= surface.restless[point] != 0; });
  }
  if (restless)
  {
    work.items[atomicAdd(work.listed, 1)] = static_cast<std::uint32_t>(item);
  }
}

/// Blocks take very different times, so each team fetches its next when it is done.
template <int Members>
__global__ void __launch_bounds__(BlockThreads)
  SearchKernel(const __grid_constant__ Surface surface, int colour, WorkList work)
{
#ifdef __CUDA_ARCH__
  using Lanes = Team<Members>;
  __shared__ Workspace workspaces[BlockThreads / Members];
  while (true)
  {
    const unsigned next =
      __shfl_sync(Lanes::Lanes(), Lanes::Rank() == 0 ? atomicAdd(work.taken, 1) : 0, 0, Members);
    if (next >= *work.listed)
    {
      return;
    }
    ImproveBlock<Lanes>(surface, work.items[next], colour, workspaces[threadIdx.x / Members]);
  }
#endif
}

}

void ImproveTriangles(CudaExecutor& executor, const BrickedVolume& volume,
  const ActiveBricks& active, const CaseTable* table, const MeshTarget& target,
  const Counts& counts, const Progress& progress)
{
  const std::size_t blocks = std::size_t{ active.count } * BlocksPerColour;
  const auto items = executor.Scratch<std::uint32_t>(blocks);
  const auto counters = executor.Scratch<unsigned>(2);
  const WorkList work = { items.Data(), counters.Data(), counters.Data() + 1 };
  const auto improveColour = [&](const Surface& surface, int colour)
  {
    CheckCuda(
      cudaMemsetAsync(counters.Data(), 0, 2 * sizeof(unsigned), executor.Stream()), "improving");
    executor.Launch(ListKernel, blocks, 128, 128, surface, colour, work);
    // A small mesh waits for its slowest block, and a large one for the sum of all.
    const int members = getenv("TEAM") ? atoi(getenv("TEAM")) : counts.points < 1000000 ? 32 : 8;
    executor.Launch(members == 32 ? SearchKernel<32>
        : members == 16           ? SearchKernel<16>
                                  : SearchKernel<8>,
      std::min<std::size_t>(blocks * members, 1 << 18), BlockThreads, BlockThreads, surface, colour,
      work);
  };
  Improve(executor, volume, active, table, target, counts, improveColour, progress);
}

}
