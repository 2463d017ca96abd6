// The exact squared distance to the nearest obstacle, an axis at a time.
//
// The method is that of A. Meijster, J. Roerdink and W. Hesselink, "A general algorithm for
// computing distance transforms in linear time", 2000.
#pragma once

#include "Core/Portability.h"
#include "Regions/Phases.h"

#include <cstddef>
#include <limits>

namespace voxelcut::regions
{

/// Of a voxel that no obstacle has been found for.
template <class T>
constexpr T Unreached = std::numeric_limits<T>::max();

/// The phase to measure in is Solid or Pore.
VOXELCUT_HD bool IsOfPhase(std::uint8_t voxel, std::uint8_t phase)
{
  return (voxel < Solid ? voxel : Solid) == phase;
}

template <class T>
VOXELCUT_HD void DistancesInRow(
  const std::uint8_t* voxels, std::uint8_t phase, int count, T weight, T* squares)
{
  for (int x = 0, last = -1; x < count; ++x)
  {
    last = voxels[x] == Cut || IsOfPhase(voxels[x], phase) ? last : x;
    squares[x] = last < 0 ? Unreached<T> : weight * (x - last) * (x - last);
  }
  for (int x = count - 1, next = -1; x >= 0; --x)
  {
    next = squares[x] == 0 ? x : next;
    const T square = next < 0 ? Unreached<T> : weight * (next - x) * (next - x);
    squares[x] = square < squares[x] ? square : squares[x];
  }
}

/// Takes the distances along one more axis into account.
template <class T>
struct DistanceLine
{
  const T* given;
  T* spread;
  std::size_t stride;
  T weight;

  VOXELCUT_HD void Spread(int count) const
  {
    // Nothing reaches past an obstacle, so each stretch between two is done by itself.
    for (int first = 0; first < count;)
    {
      int last = first + 1 < count ? first + 1 : first;
      while (last + 1 < count && Given(last) != 0)
      {
        ++last;
      }
      if (Given(first) == 0 && Given(last) == 0 && last - first < 2)
      {
        spread[first * stride] = spread[last * stride] = 0;
      }
      else
      {
        SpreadWithin(first, last);
      }
      first = last + 1 < count ? last : count;
    }
  }

private:
  static constexpr int Half = 4 * sizeof(T);

  VOXELCUT_HD T Given(T at) const { return given[at * stride]; }
  VOXELCUT_HD T Through(T source, T at) const
  {
    return Given(source) + weight * (at - source) * (at - source);
  }

  /// The stack of sources, each with the place from which it wins, lies in the output. An entry is
  /// never later than that place, so it is read before it is overwritten.
  VOXELCUT_HD void SpreadWithin(int first, int last) const
  {
    int top = first - 1;
    T source = 0;
    T start = 0;
    const auto pop = [&]
    {
      if (--top >= first)
      {
        start = spread[top * stride] >> Half;
        source = spread[top * stride] - (start << Half);
      }
    };
    for (T at = first; at <= last; ++at)
    {
      if (Given(at) == Unreached<T>)
      {
        continue;
      }
      while (top >= first && Through(source, start) > Through(at, start))
      {
        pop();
      }
      const T wins = top < first ? first
                                 : 1 +
          (Given(at) - Given(source) + weight * (at - source) * (at + source)) /
            (2 * weight * (at - source));
      if (wins <= last)
      {
        source = at;
        start = wins;
        spread[++top * stride] = (start << Half) + source;
      }
    }
    for (int at = last; at >= first; --at)
    {
      spread[at * stride] = top < first ? Unreached<T> : Through(source, at);
      if (at == start)
      {
        pop();
      }
    }
  }
};

}
