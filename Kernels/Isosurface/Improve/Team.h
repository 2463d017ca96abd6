// The workers that share the search for one point: one thread on a CPU, and lanes of a warp on a
// GPU, where a single thread would take too long. The result does not depend on their number.
#pragma once

#include "Isosurface/Improve/Float3.h"

namespace voxelcut
{

template <int Members>
struct Team
{
  static constexpr int Size = Members;

#ifdef __CUDA_ARCH__
  VOXELCUT_HD static unsigned Lanes()
  {
    return ~0U >> (32 - Size) << (threadIdx.x % 32 / Size * Size);
  }
  VOXELCUT_HD static int Rank()
  {
    return static_cast<int>(threadIdx.x % Size);
  }
  VOXELCUT_HD static void Meet()
  {
    __syncwarp(Lanes());
  }
  VOXELCUT_HD static bool All(bool holds)
  {
    return __all_sync(Lanes(), holds) != 0;
  }
  VOXELCUT_HD static int Next(int& counter)
  {
    return atomicAdd(&counter, 1);
  }
  VOXELCUT_HD static float From(int rank, float value)
  {
    return __shfl_sync(Lanes(), value, rank, Size);
  }

  /// The first member with the least value.
  VOXELCUT_HD static int RankOfLeast(float value)
  {
    float least = value;
    for (int distance = Size / 2; distance > 0; distance /= 2)
    {
      least = Least(least, __shfl_xor_sync(Lanes(), least, distance));
    }
    return (__ffs(static_cast<int>(__ballot_sync(Lanes(), value == least))) - 1) % Size;
  }
#else
  VOXELCUT_HD static int Rank()
  {
    return 0;
  }
  VOXELCUT_HD static void Meet() {}
  VOXELCUT_HD static bool All(bool holds)
  {
    return holds;
  }
  VOXELCUT_HD static int Next(int& counter)
  {
    return counter++;
  }
  VOXELCUT_HD static float From(int /*rank*/, float value)
  {
    return value;
  }
  VOXELCUT_HD static int RankOfLeast(float /*value*/)
  {
    return 0;
  }
#endif
};

}
