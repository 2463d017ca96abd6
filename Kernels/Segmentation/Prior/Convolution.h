// One layer of the prior's network. It is all in integers, so every processor gives the same bytes.
#pragma once

#include "Core/Portability.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace voxelcut::prior
{

/// A cube of samples, each with its channels side by side, within a rim of zeros.
struct Activations
{
  Activations(int samplesPerSide, int channelCount)
    : side(samplesPerSide)
    , channels(channelCount)
    , values(Offset(side, side, side) + channels)
  {
  }

  /// The rim is at -1 and at `side`.
  std::size_t Offset(int x, int y, int z) const
  {
    return ((static_cast<std::size_t>(z + 1) * (side + 2) + y + 1) * (side + 2) + x + 1) * channels;
  }
  std::int16_t* At(int x, int y, int z) { return &values[Offset(x, y, z)]; }
  const std::int16_t* At(int x, int y, int z) const { return &values[Offset(x, y, z)]; }

  int side;
  int channels;
  std::vector<std::int16_t> values;
};

struct Layer
{
  int inputs = 0;
  int outputs = 0;
  int size = 1;
  int stride = 1;
  std::vector<std::int32_t> biases;
  std::vector<std::int32_t> scales;
  const std::int8_t* weights = nullptr; ///< By output, z, y, x and input.

  std::size_t Terms() const { return static_cast<std::size_t>(size) * size * size * inputs; }
};

/// The sum plus the bias, times the scale, rounded to the nearest whole number.
VOXELCUT_HD int OutputOf(std::int32_t sum, std::int32_t bias, std::int32_t scale)
{
  constexpr int ScaleBits = 24;
  return static_cast<int>(
    (std::int64_t{ sum + bias } * scale + (1 << (ScaleBits - 1))) >> ScaleBits);
}

struct Limits
{
  int low;
  int high;
};

/// A layer with its weights laid out for the host's vectors. Its number of inputs must be even.
struct Convolution : Layer
{
  /// So many outputs are summed at once.
  static constexpr int Block = 16;

  explicit Convolution(const Layer& layer);

  /// The outputs, plus `added` if that is given, within the limits. Their side must be even.
  Activations Apply(
    const Activations& input, Limits limits, const Activations* added = nullptr) const;

  std::vector<std::int16_t> blocks; ///< By block, pair of terms, output and term.
};

}
