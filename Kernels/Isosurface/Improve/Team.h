// The workers that share the search for one point: one thread on a CPU, and lanes of a warp on a
// GPU, where a single thread would take too long. The result does not depend on their number.
#pragma once

#include "Core/Float3.h"

namespace voxelcut
{

struct Alone
{
  static constexpr int Size = 1;
  using Crew = Alone;

  VOXELCUT_HD static int Rank() { return 0; }
  VOXELCUT_HD static void Meet() {}
  VOXELCUT_HD static bool All(bool holds) { return holds; }
  VOXELCUT_HD static int Next(int& counter) { return counter++; }
  VOXELCUT_HD static int Sum(int value) { return value; }

  template <class T>
  VOXELCUT_HD static int RankOfLeast(T /*value*/)
  {
    return 0;
  }

  template <class T>
  VOXELCUT_HD static T From(int /*rank*/, T value)
  {
    return value;
  }
};

#ifdef __CUDA_ARCH__
template <int Members>
struct Team
{
  static constexpr int Size = Members;
  /// Each of these tries one place.
  using Crew = Team<(Size + 7) / 8>;

  __device__ static unsigned Lanes()
  {
    return ~0U >> (32 - Size) << (threadIdx.x % 32 / Size * Size);
  }
  __device__ static int Rank() { return static_cast<int>(threadIdx.x % Size); }
  __device__ static void Meet() { __syncwarp(Lanes()); }
  __device__ static bool All(bool holds) { return __all_sync(Lanes(), holds) != 0; }
  __device__ static int Next(int& counter) { return atomicAdd(&counter, 1); }

  template <class T>
  __device__ static T From(int rank, T value)
  {
    return __shfl_sync(Lanes(), value, rank, Size);
  }

  __device__ static int Sum(int value)
  {
    for (int distance = Size / 2; distance > 0; distance /= 2)
    {
      value += __shfl_xor_sync(Lanes(), value, distance);
    }
    return value;
  }

  /// The first member with the least value.
  template <class T>
  __device__ static int RankOfLeast(T value)
  {
    T least = value;
    for (int distance = Size / 2; distance > 0; distance /= 2)
    {
      least = min(least, __shfl_xor_sync(Lanes(), least, distance));
    }
    return (__ffs(static_cast<int>(__ballot_sync(Lanes(), value == least))) - 1) % Size;
  }
};
#endif

}
