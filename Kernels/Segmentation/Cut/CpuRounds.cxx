#include "Core/CpuExecutor.h"
#include "Segmentation/Cut/CpuTile.h"
#include "Segmentation/Cut/Rounds.h"

namespace voxelcut
{
namespace
{

constexpr std::size_t TilesPerTask = 4;

/// Calls work(tile, step) for the queued tiles, until none is left or `steps` have run.
template <class Work>
void RunSteps(CpuExecutor& executor, const FlowGraph& graph, int steps, const Progress& progress,
  const Work& work)
{
  for (int step = 0; step < steps && graph.Length(step) + graph.Length(step + 1) > 0; ++step)
  {
    const std::int32_t* list = graph.List(step);
    executor.ForEach(
      graph.Length(step), [&](std::size_t i) { work(list[i], step); }, TilesPerTask);
    graph.Length(step) = 0;
    progress.Report();
  }
}

void RunSearch(CpuExecutor& executor, const FlowGraph& graph, Search search, std::int32_t ceiling,
  const Progress& progress)
{
  const auto restart = [&](std::size_t i)
  {
    const auto tile = static_cast<int>(i);
    const std::int32_t* excess = graph.excess + FlowGraph::First(tile);
    std::int32_t* height = graph.height + FlowGraph::First(tile);
    std::int32_t anyHeight = 0;
    for (int voxel = 0, count = (graph.flags[tile] & Stale) != 0 ? TileVoxels : 0; voxel < count;
         ++voxel)
    {
      height[voxel] = StartsSearch(search, excess[voxel]) ? 0 : Unreached;
      anyHeight |= height[voxel];
    }
    graph.flags[tile] = anyHeight != 0 ? Active : 0U;
  };
  executor.ForEach(graph.tileCount, restart, 16 * TilesPerTask);
  *graph.queue = {};
  for (int tile = 0; tile < graph.tileCount; ++tile)
  {
    if (std::exchange(graph.flags[tile], 0) != 0)
    {
      graph.Enqueue(tile, graph.Colour(tile));
    }
  }
  RunSteps(executor, graph, INT32_MAX, progress,
    [&](int tile, int step) { SearchTile(graph, tile, step, search, ceiling); });
}

}

RoundReport RunRound(CpuExecutor& executor, const FlowGraph& graph, std::int32_t ceiling, int steps,
  const Progress& progress)
{
  RunSearch(executor, graph, Search::ToDeficits, ceiling, progress);
  for (int tile = 0; tile < graph.tileCount; ++tile)
  {
    graph.StartDischarge(tile);
  }
  RunSteps(executor, graph, steps, progress,
    [&](int tile, int step) { DischargeTile(graph, tile, step, ceiling); });
  return graph.queue->report;
}

void FindSourceSide(CpuExecutor& executor, const FlowGraph& graph, const Progress& progress)
{
  RunSearch(executor, graph, Search::FromExcess, Unreached, progress.Part(0, 0));
  const auto collect = [&](std::size_t tile)
  {
    const std::size_t first = tile * TileVoxels;
    TileResult result{};
    for (int voxel = 0; voxel < TileVoxels; ++voxel)
    {
      result.excess += std::max(graph.excess[first + voxel], 0);
    }
    for (int row = 0; row < TileSide * TileSide; ++row)
    {
      for (int x = 0; x < TileSide; ++x)
      {
        result.sourceRows[row] |= static_cast<int>(graph.height[first + row * TileSide + x] == 0)
          << x;
      }
    }
    graph.results[tile] = result;
  };
  executor.ForEach(graph.tileCount, collect, 8 * TilesPerTask);
}

}
