#include "Segmentation/Prior/Network.h"

#include "Core/Grid.h"

asm(".pushsection .rodata\n"
    "VoxelCutPriorWeights: .incbin \"" VOXELCUT_PRIOR_WEIGHTS "\"\n"
    ".popsection");
extern "C" __attribute__((visibility("hidden"))) const std::int8_t VoxelCutPriorWeights[];

namespace voxelcut::prior
{
namespace
{

constexpr int Halvings = 2;
constexpr Limits Byte = { 0, 255 };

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
    layer.SetWeights(bytes);
    bytes += layer.outputs * layer.size * layer.size * layer.size * layer.inputs;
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
        [](int a, int b) { return static_cast<std::int16_t>(std::min(a + b, Byte.high)); });
    });
}

}

Activations RunNetwork(const Activations& input)
{
  static const std::vector<Layer> layers = ReadLayers(VoxelCutPriorWeights);
  auto next = layers.begin();
  const auto plain = [&](const Activations& from) { return Convolve(*next++, from, Byte); };
  const auto residual = [&](const Activations& from)
  {
    const Activations inner = plain(from);
    return Convolve(*next++, inner, Byte, &from);
  };
  std::vector<Activations> finer;
  Activations level = plain(plain(input));
  for (int i = 0; i < Halvings; ++i)
  {
    finer.push_back(std::move(level));
    level = residual(plain(finer.back()));
  }
  for (level = residual(level); !finer.empty(); finer.pop_back())
  {
    AddDoubled(plain(level), finer.back());
    level = plain(finer.back());
  }
  return Convolve(*next, level, { INT16_MIN, INT16_MAX });
}

}
