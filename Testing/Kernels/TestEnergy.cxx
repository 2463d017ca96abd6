#include "Segmentation/Energy.h"

#include "Kernels/Volumes.h"

#include <cmath>
#include <random>

namespace voxelcut
{
namespace
{

/// Noise with some NaN, coded without smoothing.
struct Noise
{
  static constexpr Index3 Size = { 37, 9, 5 };

  Noise(Backend backend, int channels, const Region& box = AllOf(Size))
    : samples(VoxelCount(Size) * channels)
    , engine(BoxEngine::Create({ backend }))
  {
    std::generate(samples.begin(), samples.end(),
      [&] { return random() % 50 == 0 ? std::nanf("") : static_cast<float>(random() % 1000); });
    GrabCutImage image;
    image.volume = { samples.data(), ScalarType::Float32, Size, channels };
    image.channels = channels;
    coded = std::make_unique<CodedImage>(image, CodedRegions{ AllOf(Size), AllOf(Size), box },
      Window{ 0, 1000 }, 0, *engine, Progress());
    engine->Reserve(box.Size(), SIZE_MAX);
  }

  std::mt19937 random{ 3 };
  Threads threads;
  std::vector<float> samples;
  std::unique_ptr<BoxEngine> engine;
  std::unique_ptr<CodedImage> coded;
};

VOXELCUT_TEST_ON_EACH_BACKEND(BoxEngines);

/// The cost of a mask in the cut's units, straight from the energy's definition.
std::int64_t CostOf(
  const Mask& mask, const Mask& hints, const Links& links, const Terminals& terminals)
{
  const CodedBox& box = links.box;
  std::int64_t cost = 0;
  ForVoxels(AllOf(box.size),
    [&](const Index3& voxel)
    {
      const bool isObject = mask[OffsetIn(box.size, voxel)] != 0;
      const int pull =
        terminals.Free(links, *box.At(voxel), terminals.between.At(terminals.places, voxel)) -
        links.Outwards(voxel);
      if (hints[OffsetIn(box.size, voxel)] == UnknownHint)
      {
        cost += std::max(isObject ? -pull : pull, 0);
      }
      for (int axis = 0; axis < 3; ++axis)
      {
        Index3 next = voxel;
        if (++next[axis] < box.size[axis] && (mask[OffsetIn(box.size, next)] != 0) != isObject)
        {
          cost += links.From(box.At(voxel), axis);
        }
      }
    });
  return cost;
}

TEST_P(BoxEngines, CutAtTheCostOfTheirMaskAndKeepTheHints)
{
  for (const int channels : { 1, 3 })
  {
    const Region region = { { 2, 0, 1 }, { 36, 7, 3 } };
    Noise noise(GetParam(), channels, region);
    const Noise onHost(Backend::Cpu, channels, region);
    const CodedBox& box = onHost.coded->Box();
    const auto draw = [&](std::size_t count)
    {
      std::vector<float> nats(count);
      std::generate(nats.begin(), nats.end(),
        [&] { return std::uniform_real_distribution<float>(-3, 3)(noise.random); });
      return nats;
    };
    const std::vector<float> ratios = draw(noise.coded->Colours().features.size());
    const std::vector<float> places = draw(VoxelCount(prior::Samples));
    Mask hints(VoxelCount(box.size));
    std::generate(hints.begin(), hints.end(),
      [&] { return std::min<unsigned>(noise.random() % 30, UnknownHint); });
    const prior::Sampling sampling(box.size, noise.coded->Kept());
    const Terminals terminals = { ratios.data(), places.data(), sampling.Between() };

    Energy energy(*noise.coded, { 1, true }, noise.threads);
    Links links = energy.GetLinks();
    links.box = box;
    noise.engine->SetHints(hints, {});
    const double nats = energy.Minimise(terminals);
    Mask mask = noise.engine->FindParts().Painted();
    EXPECT_EQ(energy.Count({}).object, energy.Count(mask).object);
    const std::int64_t cost = CostOf(mask, hints, links, terminals);
    EXPECT_EQ(std::llround(nats * UnitsPerNat), cost);
    for (std::size_t i = 0; i < mask.size(); ++i)
    {
      ASSERT_TRUE(hints[i] == UnknownHint || hints[i] == mask[i]) << i;
      mask[i] ^= 1;
      ASSERT_TRUE(hints[i] != UnknownHint || CostOf(mask, hints, links, terminals) >= cost);
      mask[i] ^= 1;
    }
  }
}

TEST_P(BoxEngines, MirrorTheirLookWithTheInputsAndAgreeWithTheHost)
{
  std::mt19937 random(5);
  prior::Inputs inputs(VoxelCount(prior::Samples));
  for (auto& channels : inputs)
  {
    std::generate(channels.begin(), channels.end(), [&] { return random() % 255 - 127; });
  }
  const Index3 axes = { 2, 0, 1 };
  const std::vector<int> expected = prior::LookOnHost(inputs, axes, Threads(), {});
  std::reverse(inputs.begin(), inputs.end());
  std::vector<int> found = BoxEngine::Create({ GetParam() })->Look(inputs, axes, {});
  std::reverse(found.begin(), found.end());
  EXPECT_TRUE(found == expected);
  EXPECT_NE(expected.front(), expected.back());
}

TEST_P(BoxEngines, CountEachSideAndItsBorder)
{
  Noise noise(GetParam(), 1);
  const Noise onHost(Backend::Cpu, 1);
  const CodedBox& box = onHost.coded->Box();
  const Energy energy(*noise.coded, { 1, true }, noise.threads);
  Mask mask;
  ForVoxels(AllOf(box.size),
    [&](const Index3& voxel) { mask.push_back((voxel[0] > 15) != (noise.random() % 20 == 0)); });

  // By whether only the border counts, and then by side.
  const Histogram none(noise.coded->Colours().features.size());
  Histogram expected[2][2] = { { none, none }, { none, none } };
  ForVoxels(AllOf(box.size),
    [&](const Index3& voxel)
    {
      const int side = mask[OffsetIn(box.size, voxel)];
      bool onBorder = false;
      for (const Index3& reach : { Index3{ 1, 0, 0 }, Index3{ 0, 1, 0 }, Index3{ 0, 0, 1 } })
      {
        ForVoxels(Grown({ voxel, voxel }, reach, box.size),
          [&](const Index3& next) { onBorder |= mask[OffsetIn(box.size, next)] != side; });
      }
      ++expected[0][side][*box.At(voxel)];
      expected[1][side][*box.At(voxel)] += onBorder ? 1 : 0;
    });

  ClassHistograms border;
  for (const ClassHistograms& all : { energy.Count(mask), energy.Count(mask, &border) })
  {
    EXPECT_EQ(all.background, expected[0][0]);
    EXPECT_EQ(all.object, expected[0][1]);
  }
  EXPECT_EQ(border.background, expected[1][0]);
  EXPECT_EQ(border.object, expected[1][1]);
}

}
}
