#include "Core/CudaExecutor.cuh"
#include "Core/Warp.cuh"
#include "Mesh/VectorRanges.h"

namespace voxelcut
{
namespace
{

constexpr unsigned BlockThreads = 1024;
constexpr unsigned MostBlocks = 32; // For each array.
constexpr unsigned Arrays = VectorAttributes.size();
constexpr int Figures = 4; // x, y, z and the squared length.

struct Vectors
{
  const void* values[Arrays];
  bool isDouble[Arrays];
  std::size_t count;
};

/// Each block writes its own, straight to the host, which spares a second launch and a copy.
struct BlockRanges
{
  double lows[Arrays][MostBlocks][Figures];
  double highs[Arrays][MostBlocks][Figures];
};

unsigned BlocksFor(std::size_t count)
{
  return static_cast<unsigned>(std::min<std::size_t>(MostBlocks, count / (2 * BlockThreads) + 1));
}

__device__ void ReduceOverWarp(double& low, double& high)
{
  for (int step = WarpSize / 2; step > 0; step /= 2)
  {
    low = fmin(low, __shfl_xor_sync(AllLanes, low, step));
    high = fmax(high, __shfl_xor_sync(AllLanes, high, step));
  }
}

/// fmin and fmax leave NaN out.
__global__ void __launch_bounds__(BlockThreads)
  RangesKernel(Vectors vectors, unsigned blocks, BlockRanges* found)
{
  const unsigned array = blockIdx.x / blocks;
  const unsigned block = blockIdx.x % blocks;
  const void* values = vectors.values[array];
  if (values == nullptr)
  {
    return;
  }
  double lows[Figures] = { HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL };
  double highs[Figures] = { -HUGE_VAL, -HUGE_VAL, -HUGE_VAL, -HUGE_VAL };
  const auto at = [values, isDouble = vectors.isDouble[array]](std::size_t i) -> double {
    return isDouble ? static_cast<const double*>(values)[i] : static_cast<const float*>(values)[i];
  };
  for (std::size_t point = block * BlockThreads + threadIdx.x; point < vectors.count;
       point += blocks * BlockThreads)
  {
    const Vector3 v = { at(3 * point), at(3 * point + 1), at(3 * point + 2) };
    const double figures[Figures] = { v.x, v.y, v.z, v.x * v.x + v.y * v.y + v.z * v.z };
    for (int i = 0; i < Figures; ++i)
    {
      lows[i] = fmin(lows[i], figures[i]);
      highs[i] = fmax(highs[i], figures[i]);
    }
  }

  static_assert(BlockThreads == WarpSize * WarpSize, "One warp reads the results of all.");
  __shared__ double warpLows[Figures][WarpSize];
  __shared__ double warpHighs[Figures][WarpSize];
  for (int i = 0; i < Figures; ++i)
  {
    ReduceOverWarp(lows[i], highs[i]);
    if (Lane() == 0)
    {
      warpLows[i][WarpInBlock()] = lows[i];
      warpHighs[i][WarpInBlock()] = highs[i];
    }
  }
  __syncthreads();
  if (const int figure = WarpInBlock(); figure < Figures)
  {
    double low = warpLows[figure][Lane()];
    double high = warpHighs[figure][Lane()];
    ReduceOverWarp(low, high);
    if (Lane() == 0)
    {
      found->lows[array][block][figure] = low;
      found->highs[array][block][figure] = high;
    }
  }
}

}

void StartVectorRanges(CudaExecutor& executor, const Mesh& mesh)
{
  Vectors vectors = { {}, {}, mesh.counts.points };
  for (unsigned i = 0; i < Arrays; ++i)
  {
    vectors.values[i] = mesh[VectorAttributes[i]].device;
    vectors.isDouble[i] = mesh[VectorAttributes[i]].type == ScalarType::Float64;
  }
  const unsigned blocks = BlocksFor(vectors.count);
  executor.Launch(RangesKernel, Arrays * blocks, 1, BlockThreads, vectors, blocks,
    executor.Mailbox<BlockRanges>());
}

void FinishVectorRanges(CudaExecutor& executor, Mesh& mesh)
{
  const BlockRanges& found = *executor.Mailbox<BlockRanges>();
  for (unsigned i = 0; i < Arrays; ++i)
  {
    MeshArray& array = mesh[VectorAttributes[i]];
    if (array.device == nullptr)
    {
      continue;
    }
    Ranges ranges(array.type, array.components);
    for (unsigned block = 0; block < BlocksFor(mesh.counts.points); ++block)
    {
      for (int figure = 0; figure < Figures; ++figure)
      {
        const Range range = { found.lows[i][block][figure], found.highs[i][block][figure] };
        (figure < 3 ? ranges.components[figure] : ranges.squaredLength).Include({ range, range });
      }
    }
    // An infinite component makes the length infinite too.
    if (!ranges.squaredLength.all.ReachesInfinity())
    {
      array.ranges = std::move(ranges);
    }
  }
}

}
