#include "Core/CudaExecutor.cuh"

#include <cub/device/device_radix_sort.cuh>

namespace voxelcut
{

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
