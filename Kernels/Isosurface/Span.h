// A brick's least and greatest sample: its point in span space.
#pragma once

#include "Isosurface/BrickGrid.h"
#include "Isosurface/Threshold.h"

namespace voxelcut
{

constexpr double Infinity = std::numeric_limits<double>::infinity();

/// In double for every scalar type, so that each index is compiled once. NaN, and samples past the
/// volume, count as minus infinity.
struct alignas(16) Span
{
  double low = Infinity;
  double high = -Infinity;

  VOXELCUT_HD bool Straddles(double isovalue) const { return low < isovalue && isovalue <= high; }

  VOXELCUT_HD void Include(const Span& other)
  {
    low = other.low < low ? other.low : low;
    high = other.high > high ? other.high : high;
  }
};

/// The sample, with NaN turned into the lowest value.
template <class T>
VOXELCUT_HD T Ordered(T sample)
{
  if constexpr (std::is_floating_point_v<T>)
  {
    return std::isnan(sample) ? static_cast<T>(-Infinity) : sample;
  }
  else
  {
    return sample;
  }
}

/// The greatest double that is not above the sample. It compares with any isovalue as the sample
/// itself does.
template <class T>
VOXELCUT_HD double RoundedDown(T sample)
{
  if constexpr (IsWideInteger<T>)
  {
    const auto nearest = static_cast<double>(sample);
    const double pastRange = std::is_signed_v<T> ? 0x1p63 : 0x1p64;
    const bool roundedUp = nearest >= pastRange || static_cast<T>(nearest) > sample;
    return roundedUp ? ::nextafter(nearest, -Infinity) : nearest;
  }
  else
  {
    return static_cast<double>(sample);
  }
}

/// A brick's span, from the extremes of the columns along y and z at each x of its StoredSamples.
/// Element 0 of `lows` and `highs` is for the column at `firstColumn`.
template <class T>
VOXELCUT_HD Span SpanOfColumns(
  const BrickGrid& grid, const Int3& brick, const T* lows, const T* highs, int firstColumn)
{
  const Interval columns = grid.x.StoredSamples(brick.x);
  T low = lows[columns.first - firstColumn];
  T high = highs[columns.first - firstColumn];
  for (int i = columns.first - firstColumn + 1; i <= columns.last - firstColumn; ++i)
  {
    low = lows[i] < low ? lows[i] : low;
    high = highs[i] > high ? highs[i] : high;
  }
  const bool padded =
    grid.x.LeavesVolume(brick.x) || grid.y.LeavesVolume(brick.y) || grid.z.LeavesVolume(brick.z);
  return { padded ? -Infinity : RoundedDown(low), RoundedDown(high) };
}

}
