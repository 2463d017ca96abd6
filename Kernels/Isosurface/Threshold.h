// The test `sample >= isovalue`, exact in every scalar type.
#pragma once

#include "Core/Portability.h"
#include "Core/ScalarType.h"

#include <cmath>

namespace voxelcut
{

template <class T>
constexpr bool IsWideInteger = std::is_integral_v<T> && sizeof(T) == 8;

template <class T>
struct Threshold
{
  double isovalue;
  T least; ///< The least inside value.

  /// False for NaN.
  VOXELCUT_HD bool IsInside(T sample) const { return sample >= least; }
};

/// Meaningful if T has a value at or above the isovalue, as it must once a brick straddles it.
template <class T>
Threshold<T> MakeThreshold(double isovalue)
{
  if constexpr (std::is_integral_v<T>)
  {
    return { isovalue, SaturatingCast<T>(std::ceil(isovalue)) };
  }
  else
  {
    const T nearest = SaturatingCast<T>(isovalue);
    const T above = std::nextafter(nearest, std::numeric_limits<T>::infinity());
    return { isovalue, nearest >= isovalue ? nearest : above };
  }
}

}
