#include "Core/CudaScans.cuh"

#include <cub/device/device_radix_sort.cuh>

namespace voxelcut
{
namespace
{

constexpr unsigned ListBlocks = 32;

/// Each block takes a stretch of the words, and counts the bits before it for itself.
__global__ void __launch_bounds__(ScanThreads) ListKernel(const std::uint32_t* __restrict__ words,
  unsigned count, std::uint32_t* before, std::uint32_t* list, std::uint32_t* mailbox)
{
  __shared__ std::uint32_t earlier;
  const unsigned share = (count + gridDim.x - 1) / gridDim.x;
  const unsigned first = min(count, blockIdx.x * share);
  if (threadIdx.x == 0)
  {
    earlier = 0;
  }
  __syncthreads();
  std::uint32_t bits = 0;
  for (unsigned i = threadIdx.x; i < first; i += ScanThreads)
  {
    bits += __popc(words[i]);
  }
  if (bits != 0)
  {
    atomicAdd(&earlier, bits);
  }
  __syncthreads();
  const std::uint32_t total = ScanInBlock(
    min(count - first, share),
    [=](unsigned i) -> std::uint32_t { return __popc(words[first + i]); },
    [&](unsigned i, std::uint32_t sum)
    {
      before[first + i] = earlier + sum;
      ListBitsOfWord(words[first + i], first + i, list + earlier + sum);
    });
  if (blockIdx.x + 1 == gridDim.x && threadIdx.x == 0)
  {
    *mailbox = earlier + total;
  }
}

}

void CudaExecutor::ExclusiveScan(std::uint32_t* values, std::size_t count)
{
  ScanLongList(values, count);
}

std::uint32_t CudaExecutor::ListSetBits(
  const std::uint32_t* words, std::size_t count, std::uint32_t* before, std::uint32_t* list)
{
  Launch(ListKernel, std::min<std::size_t>(ListBlocks, count / ScanThreads + 1), 1, ScanThreads,
    words, static_cast<unsigned>(count), before, list, Mailbox<std::uint32_t>());
  return Collect<std::uint32_t>();
}

void CudaExecutor::SortByKey(
  std::uint64_t* keys, std::uint32_t* values, std::size_t count, int keyBits)
{
  const auto otherKeys = Scratch<std::uint64_t>(count);
  const auto otherValues = Scratch<std::uint32_t>(count);
  cub::DoubleBuffer<std::uint64_t> keyPair(keys, otherKeys.Data());
  cub::DoubleBuffer<std::uint32_t> valuePair(values, otherValues.Data());
  RunCub(
    [&](void* memory, std::size_t& bytes)
    {
      return cub::DeviceRadixSort::SortPairs(
        memory, bytes, keyPair, valuePair, static_cast<int>(count), 0, keyBits, Stream());
    });
  if (keyPair.Current() != keys)
  {
    Copy(keys, keyPair.Current(), count * sizeof(*keys));
  }
  if (valuePair.Current() != values)
  {
    Copy(values, valuePair.Current(), count * sizeof(*values));
  }
}

}
