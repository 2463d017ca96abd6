#include "Core/CudaExecutor.cuh"
#include "Segmentation/Cut/CudaDischarge.cuh"
#include "Segmentation/Cut/CudaSearch.cuh"
#include "Segmentation/Cut/TiledCut.h"

#include <cooperative_groups.h>

// A search or a discharge has many short steps, so it is one kernel whose blocks wait for each
// other.

namespace voxelcut
{
namespace
{

__device__ void WaitForAllBlocks()
{
  cooperative_groups::this_grid().sync();
}

__device__ int ThreadInGrid()
{
  return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
}

__device__ int ThreadsInGrid()
{
  return static_cast<int>(gridDim.x * blockDim.x);
}

/// Calls work(tile, step) for the queued tiles, until none is left or `steps` have run.
template <class Work>
__device__ void RunSteps(const FlowGraph& graph, int steps, const Work& work)
{
  for (int step = 0; step < steps; ++step)
  {
    WaitForAllBlocks();
    const int length = graph.Length(step);
    // The next list grows only in a step that has work, so all blocks decide alike.
    if (length == 0 && graph.Length(step + 1) == 0)
    {
      return;
    }
    if (ThreadInGrid() == 0)
    {
      graph.Length(step + StepQueue::Lists - 1) = 0;
    }
    for (int i = static_cast<int>(blockIdx.x); i < length; i += static_cast<int>(gridDim.x))
    {
      work(graph.List(step)[i], step);
    }
  }
}

__device__ void EmptyQueue(const FlowGraph& graph)
{
  if (ThreadInGrid() == 0)
  {
    *graph.queue = {};
  }
  WaitForAllBlocks();
}

template <Search Kind>
__device__ void RunSearch(const FlowGraph& graph, std::int32_t ceiling, SharedTile& shared)
{
  EmptyQueue(graph);
  for (int tile = ThreadInGrid() / WarpSize; tile < graph.tileCount;
       tile += ThreadsInGrid() / WarpSize)
  {
    if ((graph.flags[tile] & Stale) == 0)
    {
      continue;
    }
    std::int32_t anyHeight = 0;
    const auto start = [](std::int32_t excess)
    { return StartsSearch(Kind, excess) ? 0 : Unreached; };
#pragma unroll
    for (int part = 0; part < TileVoxels / 4 / WarpSize; ++part)
    {
      const std::size_t first = FlowGraph::First(tile) + 4 * (part * WarpSize + Lane());
      const int4 excess = *reinterpret_cast<const int4*>(graph.excess + first);
      const int4 heights = { start(excess.x), start(excess.y), start(excess.z), start(excess.w) };
      *reinterpret_cast<int4*>(graph.height + first) = heights;
      anyHeight |= heights.x | heights.y | heights.z | heights.w;
    }
    const bool hasUnreached = __any_sync(AllLanes, anyHeight) != 0;
    if (Lane() == 0)
    {
      graph.flags[tile] = 0;
      if (hasUnreached)
      {
        graph.Enqueue(tile, graph.Colour(tile));
      }
    }
  }
  RunSteps(graph, INT32_MAX,
    [&](int tile, int step) { SearchTile<Kind>(graph, tile, step, ceiling, shared); });
}

__global__ void __launch_bounds__(TileThreads, 4)
  RelabelKernel(FlowGraph graph, std::int32_t ceiling)
{
  __shared__ SharedTile shared;
  RunSearch<Search::ToDeficits>(graph, ceiling, shared);
}

__global__ void __launch_bounds__(TileThreads, 4)
  DischargeKernel(FlowGraph graph, std::int32_t ceiling, int steps)
{
  __shared__ SharedTile shared;
  __shared__ SharedFlows flows;
  EmptyQueue(graph);
  for (int tile = ThreadInGrid(); tile < graph.tileCount; tile += ThreadsInGrid())
  {
    graph.StartDischarge(tile);
  }
  RunSteps(graph, steps,
    [&](int tile, int step) { DischargeTile(graph, tile, step, ceiling, shared, flows); });
}

__global__ void __launch_bounds__(TileThreads, 4) SourceSideKernel(FlowGraph graph)
{
  __shared__ SharedTile shared;
  RunSearch<Search::FromExcess>(graph, Unreached, shared);
  for (int tile = ThreadInGrid() / WarpSize; tile < graph.tileCount;
       tile += ThreadsInGrid() / WarpSize)
  {
    TileResult& result = graph.results[tile];
    int excess = 0;
    for (int part = 0; part < TileVoxels / WarpSize; ++part)
    {
      const std::size_t voxel = FlowGraph::First(tile) + part * WarpSize + Lane();
      excess += max(graph.excess[voxel], 0);
      const unsigned bits = __ballot_sync(AllLanes, graph.height[voxel] == 0);
      if (Lane() < 4)
      {
        result.sourceRows[4 * part + Lane()] = static_cast<std::uint8_t>(bits >> 8 * Lane());
      }
    }
    excess = SumOverWarp(excess).total;
    if (Lane() == 0)
    {
      result.excess = excess;
    }
  }
}

}

RoundReport RunRound(CudaExecutor& executor, const FlowGraph& graph, std::int32_t ceiling,
  int steps, const Progress& progress)
{
  executor.LaunchTogether(RelabelKernel, graph.tileCount, TileThreads, graph, ceiling);
  executor.LaunchTogether(DischargeKernel, graph.tileCount, TileThreads, graph, ceiling, steps);
  const RoundReport report = executor.Read(&graph.queue->report);
  progress.Report();
  return report;
}

void FindSourceSide(CudaExecutor& executor, const FlowGraph& graph, const Progress& progress)
{
  executor.LaunchTogether(SourceSideKernel, graph.tileCount, TileThreads, graph);
  progress.Report();
}

std::unique_ptr<GridCut> MakeCudaCut(const ExecutionOptions& options)
{
  return std::make_unique<TiledCut<CudaExecutor>>(options);
}

}
