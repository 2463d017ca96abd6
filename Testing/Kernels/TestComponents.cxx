#include "Segmentation/Energy.h"

#include "Kernels/Volumes.h"

#include <random>

namespace voxelcut
{
namespace
{

/// Numbers the parts from 1 by flooding, in the order of their first voxels.
std::vector<std::size_t> Flood(const Mask& mask, const Index3& size)
{
  std::vector<std::size_t> labels(mask.size());
  std::size_t count = 0;
  ForVoxels(AllOf(size),
    [&](const Index3& first)
    {
      const auto isNew = [&](const Index3& voxel)
      {
        return Contains(AllOf(size), voxel) && mask[OffsetIn(size, voxel)] != 0 &&
          labels[OffsetIn(size, voxel)] == 0;
      };
      count += isNew(first) ? 1 : 0;
      for (std::vector<Index3> open = { first }; !open.empty();)
      {
        const auto [x, y, z] = open.back();
        open.pop_back();
        if (isNew({ x, y, z }))
        {
          labels[OffsetIn(size, x, y, z)] = count;
          open.insert(open.end(),
            { { x - 1, y, z }, { x + 1, y, z }, { x, y - 1, z }, { x, y + 1, z }, { x, y, z - 1 },
              { x, y, z + 1 } });
        }
      }
    });
  return labels;
}

std::vector<std::size_t> Numbered(const Components& parts)
{
  std::vector<std::size_t> labels;
  ForVoxels(AllOf(parts.size),
    [&](const Index3& voxel)
    {
      const std::optional<std::uint32_t> part = parts.PartAt(voxel);
      labels.push_back(part ? *part + 1 : 0);
    });
  return labels;
}

struct RandomMask
{
  explicit RandomMask(int seed)
    : random(seed)
  {
    const int percent = Draw(101);
    std::generate(mask.begin(), mask.end(), [&] { return Draw(100) < percent ? 1 : 0; });
  }

  int Draw(int count) { return static_cast<int>(random() % count); }

  std::mt19937 random;
  Index3 size = { 1 + Draw(40), 1 + Draw(12), 1 + Draw(40) };
  Mask mask = Mask(VoxelCount(size));
};

TEST(Components, AreThoseOfAFloodFillOnAnyNumberOfThreads)
{
  for (int round = 0; round < 200; ++round)
  {
    const RandomMask made(round);
    Components parts = Components::Of(made.mask, made.size, round % 4);
    const std::vector<std::size_t> labels = Flood(made.mask, made.size);
    ASSERT_EQ(Numbered(parts), labels) << round;

    std::vector<std::uint8_t> everyOther(parts.sizes.size());
    std::generate(
      everyOther.begin(), everyOther.end(), [part = 0]() mutable { return ++part % 2; });
    parts.KeepOnly(everyOther);
    Mask kept(labels.size());
    std::transform(labels.begin(), labels.end(), kept.begin(), [](auto n) { return n % 2; });
    ASSERT_EQ(parts.Painted(), kept) << round;
    ASSERT_EQ(parts.Voxels(), std::count(kept.begin(), kept.end(), 1)) << round;
  }
}

VOXELCUT_TEST_ON_EACH_BACKEND(BoxMasks);

/// Hints for all voxels leave the cut no choice.
Components CutAs(const Mask& mask, const Index3& size, BoxEngine& engine)
{
  GrabCutImage image;
  image.volume = { mask.data(), ScalarType::UInt8, size };
  engine.Reserve(size, SIZE_MAX);
  const CodedImage coded(image, { AllOf(size), AllOf(size), AllOf(size) }, { 0, 1 }, 0, engine, {});
  const LogRatios ratios(coded.Colours().features.size());
  engine.SetHints(mask, {});
  Energy(coded, { 1, true }, Threads()).Minimise({ ratios.data(), nullptr, {} });
  return engine.FindParts();
}

TEST_P(BoxMasks, HaveThePartsOfAFloodFillAndCountTheirVoxels)
{
  const auto engine = BoxEngine::Create({ GetParam() });
  for (int round = 0; round < 30; ++round)
  {
    RandomMask made(round);
    const Index3& size = made.size;
    if (round == 0)
    {
      // As many runs as there can be.
      made.size = { 16, 8, 8 };
      made.mask.clear();
      ForVoxels(
        AllOf(size), [&](const Index3& at) { made.mask.push_back((at[0] + at[1] + at[2]) % 2); });
    }
    const Components parts = CutAs(made.mask, size, *engine);
    const std::vector<std::size_t> labels = Flood(made.mask, size);
    ASSERT_EQ(Numbered(parts), labels) << round;

    // The odds favour the low half along z, and the face at the low end of x is open.
    CodedBox box = { nullptr, size };
    box.open[0][0] = true;
    prior::Field odds(VoxelCount(prior::Samples), -1);
    std::fill_n(odds.begin(), odds.size() / 2, 1);
    const prior::Sampling sampling(size, AllOf(size));
    const std::vector<std::uint64_t> none(parts.sizes.size());
    std::vector<std::uint64_t> sizes = none;
    PartFacts expected = { none, none };
    ForVoxels(AllOf(size),
      [&](const Index3& at)
      {
        if (const std::size_t label = labels[OffsetIn(size, at)]; label != 0)
        {
          const std::array<int, 5> gaps = { size[0] - 1 - at[0], at[1], size[1] - 1 - at[1], at[2],
            size[2] - 1 - at[2] };
          ++sizes[label - 1];
          expected.onFaces[label - 1] += std::count(gaps.begin(), gaps.end(), 0);
          expected.expected[label - 1] += at[2] < size[2] / 2 ? 1 : 0;
        }
      });
    const PartFacts facts = engine->Describe(none.size(), box, odds, sampling.Between());
    EXPECT_EQ(parts.sizes, sizes) << round;
    EXPECT_EQ(engine->ObjectHintsIn(none.size()), sizes) << round;
    EXPECT_EQ(facts.onFaces, expected.onFaces) << round;
    EXPECT_EQ(facts.expected, expected.expected) << round;
  }
}

TEST_P(BoxMasks, TakeSeedsInOrderAndRuleOutThePartsThatHaveNone)
{
  // Each of the network's samples stands for one voxel.
  const Index3 size = { 24, 24, 24 };
  Mask slabs;
  ForVoxels(AllOf(size), [&](const Index3& at) { slabs.push_back(at[0] % 8 < 6); });
  const auto engine = BoxEngine::Create({ GetParam() });
  const Components parts = CutAs(slabs, size, *engine);

  GrabCutImage image;
  image.volume.size = { 40, 40, 40 };
  const Region box = { { 10, 5, 0 }, { 33, 28, 23 } };
  const std::vector<PlacedSeed> seeds =
    PlaceSeeds(image, { { true, { 10, 9, 2 }, 5 }, { false, { 13, 9, 2 }, 2 } });
  Mask expected(slabs.size(), UnknownHint);
  expected[OffsetIn(size, 0, 4, 2)] = BlankedHint;
  engine->SetHints(expected, Stamp::Of(image, seeds, box));
  prior::Marks marks;
  engine->Mark(prior::Sampling(size, AllOf(size)), { AllOf(size) }, marks);
  engine->RuleOut(parts, { 1, 1, 0 });

  prior::Marks touched;
  ForVoxels(AllOf(size),
    [&](const Index3& at)
    {
      const auto [x, y, z] = at;
      std::uint8_t& hint = expected[OffsetIn(size, at)];
      const int across = (y - 4) * (y - 4) + (z - 2) * (z - 2);
      if (hint == UnknownHint && x * x + across <= 25)
      {
        hint = (x - 3) * (x - 3) + across > 4;
        touched.sides[hint][OffsetIn(prior::Samples, x + 4, y + 4, z + 4)] = 1;
      }
      hint = x >= 8 && x < 14 ? 0 : hint;
    });
  const std::vector<std::uint8_t> hints = engine->HintsAt(Lattice(size, 24));
  EXPECT_TRUE(std::equal(hints.begin(), hints.end(), expected.begin(), expected.end()));
  EXPECT_TRUE(marks.sides == touched.sides);
}

}
}
