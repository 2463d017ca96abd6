// Samples as unsigned keys in the same order, padded at the border. So selection is written for
// four widths and not for ten types, and never tests for a border or for NaN.
#pragma once

#include "Core/Grid.h"

namespace voxelcut
{

struct MedianJob
{
  const Volume& volume;
  Region region;
  Index3 reach;
  void* output;
  int outputStride;

  /// Of the keys that a part of the region needs.
  Index3 PaddedSize(const Region& part) const
  {
    const Index3 size = part.Size();
    return { size[0] + 2 * reach[0], size[1] + 2 * reach[1], size[2] + 2 * reach[2] };
  }

  /// Writes rows `begin` up to `end` of a part's keys, counted through all of its slices.
  void ReadKeys(const Region& part, std::size_t begin, std::size_t end, void* keys) const;

  /// Turns rows of a part's medians, which have no padding, into output.
  void WriteMedians(const Region& part, std::size_t begin, std::size_t end, const void* keys) const;
};

template <std::size_t Bytes>
using KeyOfWidth = std::conditional_t<Bytes == 1, std::uint8_t,
  std::conditional_t<Bytes == 2, std::uint16_t,
    std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>>>;

/// Calls `function` with a zero of the key type for `type`.
template <class Function>
void DispatchKeyType(ScalarType type, const Function& function)
{
  DispatchScalarType(type, [&](auto zero) { function(KeyOfWidth<sizeof(zero)>{}); });
}

}
