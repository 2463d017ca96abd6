// Samples as unsigned keys in the same order, padded at the border. So selection is written for
// four widths and not for ten types, and never tests for a border or for NaN.
#pragma once

#include "Core/Grid.h"
#include "Core/Ranges.h"
#include "Denoise/Select.h"

#include <cmath>

namespace voxelcut
{

struct MedianJob
{
  const Volume& volume;
  Region region;
  Index3 reach;
  void* output;
  int outputStride;
  RangeFinder* ranges;

  /// Of the keys that a part of the region needs.
  Index3 PaddedSize(const Region& part) const
  {
    const Index3 size = part.Size();
    return { size[0] + 2 * reach[0], size[1] + 2 * reach[1], size[2] + 2 * reach[2] };
  }

  KeyWindow Window(const Region& part) const
  {
    const Index3 padded = PaddedSize(part);
    return { 2 * reach[0] + 1, 2 * reach[2] + 1, padded[0],
      std::ptrdiff_t{ padded[0] } * padded[1] };
  }

  /// Writes rows `begin` up to `end` of a part's keys, counted through all of its slices.
  void ReadKeys(const Region& part, std::size_t begin, std::size_t end, void* keys) const;

  /// Turns rows of a part's medians, which have no padding, into output.
  void WriteMedians(const Region& part, std::size_t begin, std::size_t end, const void* keys) const;
};

template <class T>
struct Keys
{
  using Key = UnsignedOfWidth<sizeof(T)>;
  static constexpr Key Sign = std::is_signed_v<T> ? Key{ 1 } << (8 * sizeof(T) - 1) : 0;

  static VOXELCUT_HD Key FromSample(T sample)
  {
    Key bits = 0;
    std::memcpy(&bits, &sample, sizeof(T));
    if constexpr (std::is_floating_point_v<T>)
    {
      return std::isnan(sample) ? 0 : (bits & Sign) != 0 ? ~bits : bits | Sign;
    }
    else
    {
      return bits ^ Sign;
    }
  }

  /// Zero comes back as a NaN.
  static VOXELCUT_HD T ToSample(Key key)
  {
    const Key bits = std::is_floating_point_v<T> && (key & Sign) == 0 ? ~key : key ^ Sign;
    T sample{};
    std::memcpy(&sample, &bits, sizeof(T));
    return sample;
  }
};

}
