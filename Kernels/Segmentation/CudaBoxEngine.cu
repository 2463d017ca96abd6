#include "Core/CudaScans.cuh"
#include "Core/Warp.cuh"
#include "Segmentation/MaskPasses.h"
#include "Segmentation/Prior/CudaNetwork.h"

#include <optional>

namespace voxelcut
{
namespace
{

/// A block for each tile, and a thread for each of its voxels.
__device__ Index3 OwnVoxel(const FlowGraph& graph)
{
  const Int3 tile = graph.Place(static_cast<int>(blockIdx.x));
  const auto i = static_cast<int>(threadIdx.x);
  return { tile.x * TileSide + i % TileSide, tile.y * TileSide + i / TileSide % TileSide,
    tile.z * TileSide + i / TileSide / TileSide };
}

__device__ bool IsInside(const Index3& voxel, const Index3& size)
{
  return voxel[0] < size[0] && voxel[1] < size[1] && voxel[2] < size[2];
}

__global__ void __launch_bounds__(TileVoxels) LinksKernel(FlowGraph graph, Links links)
{
  const Index3 voxel = OwnVoxel(graph);
  const Index3& size = links.box.size;
#pragma unroll
  for (int axis = 0; axis < 3; ++axis)
  {
    const bool exists = IsInside(voxel, size) && voxel[axis] + 1 < size[axis];
    graph.Residual(static_cast<int>(blockIdx.x), 2 * axis)[threadIdx.x] =
      static_cast<std::uint16_t>(exists ? links.From(links.box.At(voxel), axis) : 0);
  }
}

/// Adds the capacities from the source to `supply`.
__global__ void __launch_bounds__(TileVoxels) TerminalsKernel(FlowGraph graph, Links links,
  Terminals terminals, const std::uint8_t* hints, std::uint64_t* supply)
{
  __shared__ std::int32_t tileSupply;
  if (threadIdx.x == 0)
  {
    tileSupply = 0;
  }
  __syncthreads();
  const Index3 voxel = OwnVoxel(graph);
  const std::int32_t capacity = IsInside(voxel, links.box.size)
    ? min(max(terminals.At(links, hints, voxel), -MaxTerminal), MaxTerminal)
    : 0;
  graph.excess[FlowGraph::First(static_cast<int>(blockIdx.x)) + threadIdx.x] = capacity;
  if (const int sum = SumOverWarp(max(capacity, 0)).total; Lane() == 0)
  {
    AtomicAdd(tileSupply, sum);
  }
  __syncthreads();
  if (threadIdx.x == 0)
  {
    AtomicAdd(*supply, static_cast<std::uint64_t>(tileSupply));
  }
}

class CudaBoxEngine : public MaskPasses<CudaExecutor>
{
public:
  using MaskPasses::MaskPasses;

  void Reserve(const Index3& size, std::size_t spare) override
  {
    const CudaExecutor::Scope scope(executor_);
    tables_.End();
    hasRoomToLook_ = spare >= prior::CudaNetwork::MostBytes;
    if (!hasRoomToLook_)
    {
      network_.reset();
    }
    ReserveBox(size);
  }

  std::vector<int> Look(
    const prior::Inputs& inputs, const Index3& axes, const Progress& progress) override
  {
    if (!hasRoomToLook_)
    {
      return prior::LookOnHost(inputs, axes, executor_.HostThreads(), progress);
    }
    const CudaExecutor::Scope scope(executor_);
    if (!network_)
    {
      network_.emplace(executor_);
    }
    std::vector<int> sums = network_->Look(inputs, axes);
    progress.Report();
    return sums;
  }

  void SetLinks(const Links& links, const Progress& /*progress*/) override
  {
    const CudaExecutor::Scope scope(executor_);
    links_ = links;
    links_.features = tables_(links.features, links.missing + 1);
    links_.likeness = tables_(links.likeness, Links::Steps + 1);
    executor_.Launch(LinksKernel, cut_.Graph().tileCount, 1, TileVoxels, cut_.Graph(), links_);
    cut_.AdoptLinks();
  }

  std::int64_t Solve(const Terminals& terminals, const Progress& progress) override
  {
    const CudaExecutor::Scope scope(executor_);
    Loans loans(executor_);
    const Terminals lent = { loans(terminals.ratios, links_.missing + 1),
      loans(terminals.places, VoxelCount(prior::Samples)),
      terminals.between.Lent(loans, links_.box.size) };
    const auto supply = executor_.ScratchCopy(std::uint64_t{});
    executor_.Launch(TerminalsKernel, cut_.Graph().tileCount, 1, TileVoxels, cut_.Graph(), links_,
      lent, Hints(), supply.Data());
    const std::int64_t left = cut_.SolveGraph(progress);
    return static_cast<std::int64_t>(executor_.Read(supply.Data())) - left;
  }

private:
  bool hasRoomToLook_ = true;
  std::optional<prior::CudaNetwork> network_;
  Loans<CudaExecutor> tables_{ executor_ };
  Links links_{};
};

}

std::unique_ptr<BoxEngine> MakeCudaBoxEngine(const ExecutionOptions& options)
{
  return std::make_unique<CudaBoxEngine>(options);
}

}
