// One layer of the prior's network. It is all in integers, so every processor gives the same bytes.
#pragma once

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
  static constexpr int ScaleBits = 24;
  /// So many outputs are summed at once.
  static constexpr int Block = 16;

  /// `weights` run by output, z, y, x and input. The number of inputs must be even.
  void SetWeights(const std::int8_t* weights);

  int inputs = 0;
  int outputs = 0;
  int size = 1;
  int stride = 1;
  /// An output is its sum plus its bias, times its scale, rounded to the nearest whole number.
  std::vector<std::int32_t> biases;
  std::vector<std::int32_t> scales;
  std::vector<std::int16_t> blocks; ///< By block, pair of terms, output and term.
};

struct Limits
{
  int low;
  int high;
};

/// The layer's outputs, plus `added` if that is given, within the limits. Their side must be even.
Activations Convolve(
  const Layer& layer, const Activations& input, Limits limits, const Activations* added = nullptr);

}
