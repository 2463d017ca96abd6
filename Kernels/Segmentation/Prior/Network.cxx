#include "Segmentation/Prior/Network.h"

#include <mutex>

asm(".pushsection .rodata\n"
    "VoxelCutPriorWeights: .incbin \"" VOXELCUT_PRIOR_WEIGHTS "\"\n"
    ".popsection");
extern "C" __attribute__((visibility("hidden"))) const std::int8_t VoxelCutPriorWeights[];

namespace voxelcut::prior
{
namespace
{

/// Utilities/prior/weights.py describes the format.
std::vector<Layer> ReadLayers(const std::int8_t* bytes)
{
  const auto read = [&](int count)
  {
    std::vector<std::int32_t> numbers(count);
    std::memcpy(numbers.data(), bytes, count * sizeof(std::int32_t));
    bytes += count * sizeof(std::int32_t);
    return numbers;
  };
  std::vector<Layer> layers(read(1)[0]);
  for (Layer& layer : layers)
  {
    const std::vector<std::int32_t> shape = read(4);
    layer.inputs = shape[0];
    layer.outputs = shape[1];
    layer.size = shape[2];
    layer.stride = shape[3];
    layer.biases = read(layer.outputs);
    layer.scales = read(layer.outputs);
    layer.weights = bytes;
    bytes += layer.outputs * layer.Terms();
  }
  return layers;
}

void AddDoubled(const Activations& coarse, Activations& fine)
{
  ForVoxels(AllOf({ fine.side, fine.side, fine.side }),
    [&](const Index3& at)
    {
      const std::int16_t* from = coarse.At(at[0] / 2, at[1] / 2, at[2] / 2);
      std::int16_t* to = fine.At(at[0], at[1], at[2]);
      std::transform(from, from + fine.channels, to, to,
        [](int a, int b) { return static_cast<std::int16_t>(std::min(a + b, UINT8_MAX)); });
    });
}

/// Each sample of the result has the eight of a 2 x 2 x 2 cube, with x running fastest.
Activations RunNetwork(const Activations& input)
{
  static const std::vector<Convolution> layers(Layers().begin(), Layers().end());
  const auto convolve = [](int number, const Activations& from, const Activations* added) {
    return layers[number].Apply(from, { 0, UINT8_MAX }, added);
  };
  return layers.back().Apply(
    RunHiddenLayers(input, convolve, AddDoubled), { INT16_MIN, INT16_MAX });
}

}

const std::vector<Layer>& Layers()
{
  static const std::vector<Layer> layers = ReadLayers(VoxelCutPriorWeights);
  return layers;
}

std::vector<int> LookOnHost(
  const Inputs& inputs, const Index3& axes, const Threads& threads, const Progress& progress)
{
  constexpr Index3 Cube = { Side, Side, Side };
  std::vector<int> sums(inputs.size());
  std::mutex mutex;
  const auto lookAt = [&](std::size_t number)
  {
    const auto mirror = static_cast<int>(number);
    Activations input(Side, ChannelCount);
    ForVoxels(AllOf(Cube),
      [&](const Index3& at)
      {
        std::copy_n(inputs[SampleSeenAt(axes, mirror, at)].begin(), ChannelCount,
          input.At(at[0], at[1], at[2]));
      });
    const Activations odds = RunNetwork(input);
    const std::lock_guard lock(mutex);
    ForVoxels(AllOf(Cube),
      [&](const Index3& at)
      {
        const auto [x, y, z] = at;
        sums[SampleSeenAt(axes, mirror, at)] +=
          odds.At(x / 2, y / 2, z / 2)[z % 2 * 4 + y % 2 * 2 + x % 2];
      });
  };
  threads.ForEach(Mirrors, 1, lookAt, progress);
  return sums;
}

}
