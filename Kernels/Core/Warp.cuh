// Work that the 32 lanes of a warp do together. Every lane must make the call.
#pragma once

#include "Core/Portability.h"

namespace voxelcut
{

constexpr int WarpSize = 32;
constexpr unsigned AllLanes = 0xffffffffU;

__device__ inline int Lane()
{
  return static_cast<int>(threadIdx.x % WarpSize);
}

__device__ inline int WarpInBlock()
{
  return static_cast<int>(threadIdx.x / WarpSize);
}

__device__ inline std::size_t WarpInGrid()
{
  return std::size_t{ blockIdx.x } * (blockDim.x / WarpSize) + WarpInBlock();
}

struct WarpSum
{
  int before; ///< Over the lower lanes.
  int total;
};

__device__ inline WarpSum SumOverWarp(int value)
{
  int sum = value;
  for (int step = 1; step < WarpSize; step *= 2)
  {
    const int lower = __shfl_up_sync(AllLanes, sum, step);
    sum += Lane() >= step ? lower : 0;
  }
  return { sum - value, __shfl_sync(AllLanes, sum, WarpSize - 1) };
}

/// The position of the set bit that has `rank` set bits below it.
__device__ inline int SelectBit(std::uint64_t word, int rank)
{
  const int inLowHalf = __popc(static_cast<unsigned>(word));
  int position = rank >= inLowHalf ? 32 : 0;
  rank -= rank >= inLowHalf ? inLowHalf : 0;
  const auto half = static_cast<unsigned>(word >> position);
  for (int width = 16; width > 0; width /= 2)
  {
    const int skipped = __popc((half >> (position & 31)) & ((1U << width) - 1));
    if (rank >= skipped)
    {
      rank -= skipped;
      position += width;
    }
  }
  return position;
}

struct SetBit
{
  bool exists; ///< False for the lanes left over in the last round.
  int rank;    ///< Among the set bits of all lanes.
  int lane;    ///< Whose word it is in.
  int position;
};

/// Deals the set bits of all lanes' words out evenly, in order, 32 to a round.
template <class Visit>
__device__ void ForEachSetBit(std::uint64_t word, const Visit& visit)
{
  const WarpSum bits = SumOverWarp(PopCount(word));
  for (int first = 0; first < bits.total; first += WarpSize)
  {
    const int rank = first + Lane();
    int owner = 0;
    for (int step = WarpSize / 2; step > 0; step /= 2)
    {
      owner += __shfl_sync(AllLanes, bits.before, owner + step) <= rank ? step : 0;
    }
    const std::uint64_t ownerWord = __shfl_sync(AllLanes, word, owner);
    const int rankInWord = rank - __shfl_sync(AllLanes, bits.before, owner);
    visit(SetBit{ rank < bits.total, rank, owner, SelectBit(ownerWord, rankInWord) });
  }
}

}
