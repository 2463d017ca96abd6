#include "Core/CudaExecutor.cuh"
#include "Core/Warp.cuh"
#include "Segmentation/BoxEngine.h"
#include "Segmentation/Cut/TiledCut.h"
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
__global__ void __launch_bounds__(TileVoxels)
  TerminalsKernel(FlowGraph graph, Links links, Terminals terminals, std::uint64_t* supply)
{
  __shared__ std::int32_t tileSupply;
  if (threadIdx.x == 0)
  {
    tileSupply = 0;
  }
  __syncthreads();
  const Index3 voxel = OwnVoxel(graph);
  const std::int32_t capacity = IsInside(voxel, links.box.size)
    ? min(max(terminals.At(links, voxel), -MaxTerminal), MaxTerminal)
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

class CudaBoxEngine : public BoxEngine
{
public:
  explicit CudaBoxEngine(const ExecutionOptions& options)
    : cut_(options)
    , executor_(cut_.GetExecutor())
    , limit_(options.memoryLimit)
  {
  }

  void Reserve(const Index3& size) override
  {
    tables_.clear();
    cut_.Reserve(size);
    hasRoomToLook_ = limit_ == 0 || limit_ >= DeviceBytes(size) + prior::CudaNetwork::MostBytes;
    if (!hasRoomToLook_)
    {
      network_.reset();
    }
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

  void SetLinks(const Links& links, const Progress& progress) override
  {
    const CudaExecutor::Scope scope(executor_);
    Reserve(links.box.size);
    links_ = links;
    links_.box = Loaded(links.box, progress);
    links_.features = Loaded(links.features, links.missing + 1, tables_);
    links_.likeness = Loaded(links.likeness, Links::Steps + 1, tables_);
    executor_.Launch(LinksKernel, cut_.Graph().tileCount, 1, TileVoxels, cut_.Graph(), links_);
    cut_.AdoptLinks();
  }

  std::int64_t Solve(
    const Terminals& terminals, std::uint8_t* mask, const Progress& progress) override
  {
    const CudaExecutor::Scope scope(executor_);
    const Index3& size = links_.box.size;
    std::vector<Block> held;
    Terminals copy = { Loaded(terminals.ratios, links_.missing + 1, held),
      Loaded(terminals.places, VoxelCount(prior::Samples), held), {},
      Loaded(terminals.hints, VoxelCount(size), held) };
    for (int axis = 0; axis < 3; ++axis)
    {
      copy.between.below[axis] = Loaded(terminals.between.below[axis], size[axis], held);
      copy.between.weights[axis] = Loaded(terminals.between.weights[axis], size[axis], held);
    }
    const auto supply = executor_.ScratchCopy(std::uint64_t{});
    executor_.Launch(TerminalsKernel, cut_.Graph().tileCount, 1, TileVoxels, cut_.Graph(), links_,
      copy, supply.Data());
    const std::int64_t left = cut_.SolveGraph(mask, progress);
    return static_cast<std::int64_t>(executor_.Read(supply.Data())) - left;
  }

  MemoryPeaks Peaks() const override { return cut_.Peaks(); }

private:
  template <class T>
  const T* Loaded(const T* values, std::size_t count, std::vector<Block>& held)
  {
    if (values == nullptr)
    {
      return nullptr;
    }
    const Buffer<T> copy = executor_.Scratch<T>(count);
    held.push_back(copy.Share());
    // The driver stages a short copy as quickly.
    if (count * sizeof(T) <= 1 << 18)
    {
      executor_.Copy(copy.Data(), values, count * sizeof(T));
      return copy.Data();
    }
    executor_.Upload(copy.Data(), count, sizeof(T),
      [=](std::size_t begin, std::size_t end, void* target)
      { std::memcpy(target, values + begin, (end - begin) * sizeof(T)); },
      {});
    return copy.Data();
  }

  /// With the voxels just past its faces.
  CodedBox Loaded(const CodedBox& box, const Progress& progress)
  {
    Index3 before{};
    Index3 size{};
    for (int axis = 0; axis < 3; ++axis)
    {
      before[axis] = box.open[axis][0] ? 0 : 1;
      size[axis] = before[axis] + box.size[axis] + (box.open[axis][1] ? 0 : 1);
    }
    const Buffer<Code> codes = executor_.Resident<Code>(VoxelCount(size));
    tables_.push_back(codes.Share());
    const auto copyRows = [&](std::size_t begin, std::size_t end, void* target)
    {
      for (std::size_t row = begin; row < end; ++row)
      {
        std::copy_n(box.At(-before[0], static_cast<int>(row % size[1]) - before[1],
                      static_cast<int>(row / size[1]) - before[2]),
          size[0], static_cast<Code*>(target) + (row - begin) * size[0]);
      }
    };
    executor_.Upload(
      codes.Data(), VoxelCount(size) / size[0], size[0] * sizeof(Code), copyRows, progress);
    CodedBox copy = box;
    copy.origin = codes.Data() + OffsetIn(size, before);
    copy.steps = { 1, size[0], std::ptrdiff_t{ size[0] } * size[1] };
    return copy;
  }

  TiledCut<CudaExecutor> cut_;
  CudaExecutor& executor_;
  std::size_t limit_;
  bool hasRoomToLook_ = true;
  std::optional<prior::CudaNetwork> network_;
  std::vector<Block> tables_;
  Links links_{};
};

}

std::unique_ptr<BoxEngine> MakeCudaBoxEngine(const ExecutionOptions& options)
{
  return std::make_unique<CudaBoxEngine>(options);
}

}
