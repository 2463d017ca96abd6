#include "Segmentation/BoxEngine.h"
#include "Segmentation/Prior/Distances.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cmath>
#include <numeric>
#include <random>

namespace voxelcut::prior
{
namespace
{

Region CubeOf(int side)
{
  return AllOf({ side, side, side });
}

Activations RandomActivations(int side, int channels, std::mt19937& random)
{
  Activations activations(side, channels);
  ForVoxels(CubeOf(side),
    [&](const Index3& at)
    {
      std::generate_n(activations.At(at[0], at[1], at[2]), channels,
        [&] { return static_cast<int>(random() % 383) - 127; });
    });
  return activations;
}

void CheckConvolution(Layer layer, std::mt19937& random)
{
  std::vector<std::int8_t> weights(
    VoxelCount(CubeOf(layer.size).Size()) * layer.inputs * layer.outputs);
  std::generate(weights.begin(), weights.end(), [&] { return random(); });
  layer.weights = weights.data();
  for (int output = 0; output < layer.outputs; ++output)
  {
    layer.biases.push_back(static_cast<int>(random() % 20000) - 10000);
    layer.scales.push_back(static_cast<int>(random() % 50000));
  }
  const Activations input = RandomActivations(4, layer.inputs, random);
  const Activations added = RandomActivations(4 / layer.stride, layer.outputs, random);
  const Activations result = Convolution(layer).Apply(input, { -200, 255 }, &added);
  ForVoxels(CubeOf(result.side),
    [&](const Index3& at)
    {
      const std::int8_t* weight = weights.data();
      for (int output = 0; output < layer.outputs; ++output)
      {
        double sum = layer.biases[output];
        ForVoxels(CubeOf(layer.size),
          [&](const Index3& tap)
          {
            const auto from = [&](int a) { return at[a] * layer.stride + tap[a] - layer.size / 3; };
            const bool isInside = Contains(CubeOf(input.side), { from(0), from(1), from(2) });
            for (int i = 0; i < layer.inputs; ++i, ++weight)
            {
              sum += isInside ? *weight * input.At(from(0), from(1), from(2))[i] : 0;
            }
          });
        const double expected = std::floor(sum * layer.scales[output] / (1 << 24) + 0.5) +
          added.At(at[0], at[1], at[2])[output];
        ASSERT_EQ(result.At(at[0], at[1], at[2])[output], std::clamp(expected, -200.0, 255.0));
      }
    });
}

TEST(Prior, ConvolvesByTheDefinitionInEveryInstructionSet)
{
  std::mt19937 random(1);
  for (const auto target : hwy::SupportedAndGeneratedTargets())
  {
    hwy::SetSupportedTargetsForTest(target);
    for (const auto& [inputs, outputs, size, stride] :
      { std::array{ 8, 32, 2, 2 }, { 32, 8, 3, 1 }, { 6, 40, 3, 2 }, { 64, 16, 1, 1 } })
    {
      CheckConvolution({ inputs, outputs, size, stride, {}, {}, {} }, random);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Prior, ALinearImageComesBackFromItsSamples)
{
  for (const int width : { 5, 24, 37, 200 })
  {
    const Index3 size = { width, 30, 9 };
    const Index3 reach = ReachPast(size);
    const Region context = { { -reach[0], -reach[1], -reach[2] },
      { width + reach[0] - 1, 29 + reach[1], 8 + reach[2] } };
    std::vector<Code> codes;
    ForVoxels(
      context, [&](const Index3& at) { codes.push_back(100 + at[0] + 2 * at[1] + 3 * at[2]); });
    const Index3 whole = context.Size();
    const CodedBox box = { &codes[OffsetIn(whole, reach)], size,
      { 1, whole[0], std::ptrdiff_t{ whole[0] } * whole[1] } };
    std::vector<float> greys(500);
    std::iota(greys.begin(), greys.end(), 0.0F);
    const Sampling sampling(size, context);
    EXPECT_EQ(sampling.Present(), AllOf(Samples));
    const Field field = BoxEngine::Create({ Backend::Cpu })->Average(box, sampling, greys);

    std::vector<float> row(width + RowPadding);
    sampling.Between().Row(field.data(), 11, 4, row.data());
    // Past the box's last samples, their value holds. Voxels are steps, hence the tolerance.
    const double rim = width / 48.0 - 0.5;
    for (int x = 0; x < width; ++x)
    {
      EXPECT_NEAR(row[x], 134 + std::clamp<double>(x, rim, width - 1 - rim), 0.25) << width;
      EXPECT_EQ(row[x], sampling.Between().At(field.data(), { x, 11, 4 }));
    }
  }
}

TEST(Prior, DistancesAreNearlyEuclidean)
{
  Mask marked(VoxelCount(Samples), 0);
  marked[OffsetIn(Samples, 9, 20, 14)] = 1;
  const Field distances = Distances(marked);
  ForVoxels(InBox,
    [&](const Index3& at)
    {
      const double exact = std::hypot(at[0] - 9, at[1] - 20, at[2] - 14) / 24;
      ASSERT_NEAR(distances[OffsetIn(Samples, at)], 1.065 * exact, 0.066 * exact);
    });
}

}
}
