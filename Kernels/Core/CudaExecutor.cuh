// Runs shared per-element logic on a GPU. The interface is described in CpuExecutor.h.
#pragma once

#include "Core/CudaContext.h"
#include "Core/Portability.h"

#include <cub/block/block_scan.cuh>
#include <cub/device/device_scan.cuh>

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

/// A short list is scanned by one block, which is one launch where CUB's general way takes three.
constexpr unsigned ScanThreads = 1024;
constexpr std::size_t ShortList = 16 * ScanThreads;

/// Calls put(i, sum of get(j) for all j below i), and returns the sum of all.
template <class Get, class Put>
__device__ auto ScanInBlock(unsigned count, const Get& get, const Put& put)
{
  using T = decltype(get(0U));
  using Scan = cub::BlockScan<T, ScanThreads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename Scan::TempStorage storage;
  const unsigned share = (count + ScanThreads - 1) / ScanThreads;
  const unsigned begin = min(count, threadIdx.x * share);
  const unsigned end = min(count, begin + share);
  T sum{};
  for (unsigned i = begin; i < end; ++i)
  {
    sum = sum + get(i);
  }
  T total{};
  Scan(storage).ExclusiveSum(sum, sum, total);
  for (unsigned i = begin; i < end; ++i)
  {
    const T value = get(i);
    put(i, sum);
    sum = sum + value;
  }
  return total;
}

template <class T>
__global__ void __launch_bounds__(ScanThreads)
  ShortScanKernel(T* values, unsigned count, T* mailbox)
{
  const T total = ScanInBlock(
    count, [=](unsigned i) { return values[i]; },
    [=](unsigned i, const T& sum) { values[i] = sum; });
  if (threadIdx.x == 0)
  {
    values[count] = *mailbox = total;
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
  template <class Argument>
  void LaunchTogether(
    void (*kernel)(Argument), std::size_t blocks, unsigned threadsPerBlock, Argument argument)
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
    void* arguments[] = { &argument };
    CheckCuda(cudaLaunchCooperativeKernel(kernel, count, threadsPerBlock, arguments, 0, Stream()),
      "launching a kernel");
  }

  template <class Function>
  void ForEach(std::size_t count, const Function& function, std::size_t /*grain*/ = 0)
  {
    Launch(ForEachKernel<Function>, count, 128, 128, count, function);
  }

  template <class T>
  void ExclusiveScan(T* values, std::size_t count)
  {
    RunCub(
      [&](void* memory, std::size_t& bytes)
      {
        return cub::DeviceScan::ExclusiveSum(
          memory, bytes, values, values, static_cast<int>(count), Stream());
      });
  }

  template <class T>
  T ScanWithTotal(T* values, std::size_t count)
  {
    if (count <= ShortList)
    {
      Launch(
        ShortScanKernel<T>, 1, 1, ScanThreads, values, static_cast<unsigned>(count), Mailbox<T>());
      return Collect<T>();
    }
    CheckCuda(cudaMemsetAsync(values + count, 0, sizeof(T), Stream()), "scanning");
    ExclusiveScan(values, count + 1);
    return Read(values + count);
  }

  std::uint32_t ListSetBits(
    const std::uint32_t* words, std::size_t count, std::uint32_t* before, std::uint32_t* list);

  void SortByKey(std::uint64_t* keys, std::uint32_t* values, std::size_t count, int keyBits);

private:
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
