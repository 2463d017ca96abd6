#include "Segmentation/Prior/Convolution.h"

#include <algorithm>
#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Segmentation/Prior/Convolution.cxx"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace voxelcut::prior::HWY_NAMESPACE
{
namespace hn = hwy::HWY_NAMESPACE;

/// The samples that are summed at once are the corners of a cube, and share each load of weights.
constexpr int Corners = 8;
using Starts = std::array<const std::int16_t*, Corners>;
using Sums = std::array<std::array<std::int32_t, Convolution::Block>, Corners>;

/// The terms of a sum lie in `runs`, each `length` long, counted from a corner's start.
void SumBlock(const Starts& starts, const std::vector<std::size_t>& runs, int length,
  const std::int16_t* block, Sums& sums)
{
  const hn::CappedTag<std::int32_t, Convolution::Block> wide;
  const auto addPair = [&](const std::int16_t* terms, const std::int16_t* weights, auto sum)
  {
#if HWY_TARGET == HWY_SCALAR
    return hn::Add(sum, hn::Set(wide, terms[0] * weights[0] + terms[1] * weights[1]));
#else
    const hn::Repartition<std::int16_t, decltype(wide)> narrow;
    std::int32_t pair = 0;
    std::memcpy(&pair, terms, sizeof(pair));
    auto others = hn::Zero(wide);
    const auto some = hn::ReorderWidenMulAccumulate(wide, hn::BitCast(narrow, hn::Set(wide, pair)),
      hn::LoadU(narrow, weights), hn::Zero(wide), others);
    return hn::Add(sum, hn::RearrangeToOddPlusEven(some, others));
#endif
  };
  for (std::size_t lane = 0; lane < Convolution::Block; lane += hn::Lanes(wide))
  {
    std::array<hn::Vec<decltype(wide)>, Corners> totals;
    totals.fill(hn::Zero(wide));
    const std::int16_t* weights = block + 2 * lane;
    for (const std::size_t run : runs)
    {
      for (std::size_t term = run; term < run + length;
           term += 2, weights += 2 * Convolution::Block)
      {
        HWY_UNROLL(8)
        for (int corner = 0; corner < Corners; ++corner)
        {
          totals[corner] = addPair(starts[corner] + term, weights, totals[corner]);
        }
      }
    }
    HWY_UNROLL(8)
    for (int corner = 0; corner < Corners; ++corner)
    {
      hn::StoreU(totals[corner], wide, &sums[corner][lane]);
    }
  }
}

/// Adds the outputs of the block that begins with `first` to a sample's channels.
void AddOutputs(const Layer& layer, int first, const std::int32_t* __restrict sums, Limits limits,
  std::int16_t* __restrict channels)
{
  for (int i = first, end = std::min(first + Convolution::Block, layer.outputs); i < end; ++i)
  {
    const int value = OutputOf(sums[i - first], layer.biases[i], layer.scales[i]);
    channels[i] =
      static_cast<std::int16_t>(std::clamp(channels[i] + value, limits.low, limits.high));
  }
}

void AddLayer(
  const Convolution& layer, const Activations& input, Limits limits, Activations& output)
{
  std::vector<std::size_t> runs(layer.size * layer.size);
  for (int run = 0; run < layer.size * layer.size; ++run)
  {
    runs[run] = input.Offset(-1, run % layer.size - 1, run / layer.size - 1);
  }
  const int length = layer.size * layer.inputs;
  const int cubes = output.side / 2;
  const auto read = [&](int place) { return place * layer.stride - (layer.size - 1) / 2; };
  for (int first = 0; first < layer.outputs; first += Convolution::Block)
  {
    for (int cube = 0; cube < cubes * cubes * cubes; ++cube)
    {
      Starts starts{};
      std::array<std::int16_t*, Corners> targets{};
      for (int corner = 0; corner < Corners; ++corner)
      {
        const int x = cube % cubes * 2 + corner % 2;
        const int y = cube / cubes % cubes * 2 + corner / 2 % 2;
        const int z = cube / cubes / cubes * 2 + corner / 4;
        starts[corner] = input.At(read(x), read(y), read(z));
        targets[corner] = output.At(x, y, z);
      }
      Sums sums;
      SumBlock(starts, runs, length, &layer.blocks[first * runs.size() * length], sums);
      for (int corner = 0; corner < Corners; ++corner)
      {
        AddOutputs(layer, first, sums[corner].data(), limits, targets[corner]);
      }
    }
  }
}

}
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxelcut::prior
{

HWY_EXPORT(AddLayer);

Convolution::Convolution(const Layer& layer)
  : Layer(layer)
  , blocks((outputs + Block - 1) / Block * Terms() * Block)
{
  const std::size_t terms = Terms();
  for (int output = 0; output < outputs; ++output)
  {
    std::int16_t* own = &blocks[output / Block * terms * Block + 2 * (output % Block)];
    for (std::size_t term = 0; term < terms; term += 2)
    {
      std::copy_n(weights + output * terms + term, 2, own + term * Block);
    }
  }
}

Activations Convolution::Apply(
  const Activations& input, Limits limits, const Activations* added) const
{
  Activations output = added != nullptr ? *added : Activations(input.side / stride, outputs);
  HWY_DYNAMIC_DISPATCH(AddLayer)(*this, input, limits, output);
  return output;
}

}
#endif
