// Runs shared per-element logic on a GPU. The interface is described in CpuExecutor.h.
#pragma once

#include "Core/CudaContext.h"
#include "Core/Warp.cuh"

namespace voxelcut
{

template <class Function>
__global__ void ForEachKernel(std::size_t count, Function function)
{
  const std::size_t i = std::size_t{ blockIdx.x } * blockDim.x + threadIdx.x;
  if (i < count)
  {
    function(i);
  }
}

/// Only the first `lanes` of each warp work.
template <class Function>
__global__ void ForEachLongKernel(std::size_t count, unsigned lanes, Function function)
{
  const std::size_t i = WarpInGrid() * lanes + Lane();
  if (static_cast<unsigned>(Lane()) < lanes && i < count)
  {
    function(i);
  }
}

class CudaExecutor : public CudaContext
{
public:
  static constexpr unsigned Lanes = 32;
  static constexpr std::size_t Tasks = 32768;

  using CudaContext::CudaContext;

  /// Runs enough blocks for `items`, when each block takes `itemsPerBlock` of them.
  template <class... Parameters, class... Arguments>
  void Launch(void (*kernel)(Parameters...), std::size_t items, unsigned itemsPerBlock,
    unsigned threadsPerBlock, const Arguments&... arguments)
  {
    if (items > 0)
    {
      const auto blocks = static_cast<unsigned>((items + itemsPerBlock - 1) / itemsPerBlock);
      kernel<<<blocks, threadsPerBlock, 0, Stream()>>>(arguments...);
      CheckCuda(cudaGetLastError(), "launching a kernel");
    }
  }

  /// Runs at most `blocks` blocks, and no more than fit at once, so that they can wait for each
  /// other.
  template <class... Arguments>
  void LaunchTogether(void (*kernel)(Arguments...), std::size_t blocks, unsigned threadsPerBlock,
    Arguments... arguments)
  {
    int device = 0;
    int processors = 0;
    int blocksPerProcessor = 0;
    CheckCuda(cudaGetDevice(&device), "launching a kernel");
    CheckCuda(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device),
      "launching a kernel");
    CheckCuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
                &blocksPerProcessor, kernel, static_cast<int>(threadsPerBlock), 0),
      "launching a kernel");
    const auto count =
      static_cast<unsigned>(std::min<std::size_t>(blocks, processors * blocksPerProcessor));
    void* addresses[] = { &arguments... };
    CheckCuda(cudaLaunchCooperativeKernel(kernel, count, threadsPerBlock, addresses, 0, Stream()),
      "launching a kernel");
  }

  template <class Function>
  void ForEach(std::size_t count, const Function& function, std::size_t /*grain*/ = 0)
  {
    Launch(ForEachKernel<Function>, count, 128, 128, count, function);
  }

  /// A warp takes the paths of its lanes in turn, so it gets no more of them than it must.
  template <class Function>
  void ForEachLong(std::size_t count, const Function& function, std::size_t /*grain*/)
  {
    constexpr std::size_t Warps = 1024;
    const auto lanes = static_cast<unsigned>(std::min<std::size_t>(1 + count / Warps, Lanes));
    Launch(ForEachLongKernel<Function>, count, 2 * lanes, 2 * Lanes, count, lanes, function);
  }

  void ExclusiveScan(std::uint32_t* values, std::size_t count);

  /// Defined in CudaScans.cuh.
  template <class T>
  T ScanWithTotal(T* values, std::size_t count);

  std::uint32_t ListSetBits(
    const std::uint32_t* words, std::size_t count, std::uint32_t* before, std::uint32_t* list);

  void SortByKey(std::uint64_t* keys, std::uint32_t* values, std::size_t count, int keyBits);

private:
  template <class T>
  void ScanLongList(T* values, std::size_t count);

  /// CUB is called twice: to size its working memory, and to do the work.
  template <class Call>
  void RunCub(const Call& call)
  {
    std::size_t bytes = 0;
    CheckCuda(call(nullptr, bytes), "planning a scan or sort");
    const Buffer<std::byte> memory = Scratch<std::byte>(bytes + 1);
    CheckCuda(call(memory.Data(), bytes), "scanning or sorting");
  }
};

}
