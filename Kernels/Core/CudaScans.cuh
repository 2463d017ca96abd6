// CudaExecutor's scans. They stand apart because CUB's headers take long to compile.
#pragma once

#include "Core/CudaExecutor.cuh"

#include <cub/block/block_scan.cuh>
#include <cub/device/device_scan.cuh>

namespace voxelcut
{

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

template <class T>
void CudaExecutor::ScanLongList(T* values, std::size_t count)
{
  RunCub(
    [&](void* memory, std::size_t& bytes)
    {
      return cub::DeviceScan::ExclusiveSum(
        memory, bytes, values, values, static_cast<int>(count), Stream());
    });
}

template <class T>
T CudaExecutor::ScanWithTotal(T* values, std::size_t count)
{
  if (count <= ShortList)
  {
    Launch(
      ShortScanKernel<T>, 1, 1, ScanThreads, values, static_cast<unsigned>(count), Mailbox<T>());
    return Collect<T>();
  }
  CheckCuda(cudaMemsetAsync(values + count, 0, sizeof(T), Stream()), "scanning");
  ScanLongList(values, count + 1);
  return Read(values + count);
}

}
