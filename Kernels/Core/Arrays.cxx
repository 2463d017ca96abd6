#include "Core/Arrays.h"

#include "Core/CudaArrays.h"
#include "Core/Devices.h"
#include "Core/HostMemory.h"
#include "Core/JobScope.h"
#include "Core/Threads.h"

#include <atomic>
#include <numeric>

namespace voxelcut
{
namespace
{

/// Nearly all arrays of booleans do, and looking is far quicker than a copy.
bool HoldsOnlyZeroAndOne(const StridedArray& array)
{
  std::atomic<bool> isPlain = true;
  Threads().ForRanges(array.Count(), std::size_t{ 1 } << 19,
    [&](std::size_t begin, std::size_t end)
    {
      if (std::accumulate(array.data + begin, array.data + end, std::byte{}, std::bit_or()) >
        std::byte{ 1 })
      {
        isPlain = false;
      }
    });
  return isPlain;
}

bool IsPacked(const StridedArray& array)
{
  auto step = static_cast<std::int64_t>(array.valueBytes);
  for (int axis = StridedArray::Axes - 1; axis >= 0; --axis)
  {
    if (array.shape[axis] > 1 && array.strides[axis] != step)
    {
      return false;
    }
    step *= array.shape[axis];
  }
  // A GPU reads several values at once.
  const std::size_t alignment = array.device == OnHost ? array.valueBytes : 16;
  return !array.byteSwapped && reinterpret_cast<std::uintptr_t>(array.data) % alignment == 0 &&
    (!array.booleans || (array.device == OnHost && HoldsOnlyZeroAndOne(array)));
}

/// In tiles, so that the cache serves a transposed array too.
template <class Bits>
void PackOnHost(const StridedArray& array, Bits* packed)
{
  constexpr std::int64_t Tile = 32;
  const auto& shape = array.shape;
  const std::int64_t tilesAcross = (shape[1] + Tile - 1) / Tile;
  const auto packRowOfTiles = [&](std::int64_t firstI, std::int64_t firstJ)
  {
    const StridedArray source = array; // The stores below cannot change a local copy.
    for (std::int64_t firstK = 0; firstK < shape[2]; firstK += Tile)
    {
      JobScope::Pulse();
      const std::int64_t endK = std::min(shape[2], firstK + Tile);
      for (std::int64_t j = firstJ; j < std::min(shape[1], firstJ + Tile); ++j)
      {
        for (std::int64_t i = firstI; i < std::min(shape[0], firstI + Tile); ++i)
        {
          Bits* row = packed + (i * shape[1] + j) * shape[2] * shape[3];
          for (std::int64_t l = 0; l < source.shape[3]; ++l)
          {
            for (std::int64_t k = firstK; k < endK; ++k)
            {
              row[k * source.shape[3] + l] = source.At<Bits>(i, j, k, l);
            }
          }
        }
      }
    }
  };
  Threads().ForRanges((shape[0] + Tile - 1) / Tile * tilesAcross, 1,
    [&](std::size_t begin, std::size_t end)
    {
      for (auto row = static_cast<std::int64_t>(begin); row < static_cast<std::int64_t>(end); ++row)
      {
        packRowOfTiles(row / tilesAcross * Tile, row % tilesAcross * Tile);
      }
    });
}

#ifdef VOXELCUT_HAS_CUDA
constexpr bool HasCuda = true;
#else
constexpr bool HasCuda = false;
#endif

}

std::shared_ptr<const std::byte> Packed(const StridedArray& array, bool copy)
{
  if (array.device != OnHost)
  {
    RequireDevice(array.device);
    if constexpr (HasCuda)
    {
      AwaitDevice(array.device);
    }
  }
  const bool isPacked = IsPacked(array);
  if (!copy && isPacked)
  {
    return { Block(), array.data };
  }
  const Block packed = AllocateOn(array.device, array.Count() * array.valueBytes);
  if (array.device == OnHost && isPacked)
  {
    Threads().Fill(packed.get(), 0, array.Count() * array.valueBytes, 1,
      [&](std::size_t begin, std::size_t end, void* target)
      { std::memcpy(target, array.data + begin, end - begin); });
  }
  else if (array.device == OnHost)
  {
    DispatchWidth(array.valueBytes,
      [&](auto zero) { PackOnHost(array, reinterpret_cast<decltype(zero)*>(packed.get())); });
  }
  else if constexpr (HasCuda)
  {
    PackOnDevice(array, packed.get());
  }
  return packed;
}

Block AllocateOn(int device, std::size_t bytes)
{
  if (device != OnHost)
  {
    RequireDevice(device);
    if constexpr (HasCuda)
    {
      return AllocateOnDevice(device, bytes);
    }
  }
  return HostBlock(bytes);
}

Block Transferred([[maybe_unused]] const void* data, std::size_t bytes, int from, int to)
{
  RequireDevice(from == OnHost ? to : from);
  Block copy = AllocateOn(to, bytes);
  if constexpr (HasCuda)
  {
    from == OnHost ? UploadBytes(to, copy.get(), data, bytes)
                   : DownloadBytes(from, copy.get(), data, bytes);
  }
  return copy;
}

}
