#include "Segmentation/Energy.h"

#include <gtest/gtest.h>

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

  explicit Noise(int channels)
    : samples(VoxelCount(Size) * channels)
  {
    std::generate(samples.begin(), samples.end(),
      [&] { return random() % 50 == 0 ? std::nanf("") : static_cast<float>(random() % 1000); });
    GrabCutImage image;
    image.volume = { samples.data(), ScalarType::Float32, Size, channels };
    image.channels = channels;
    coded = std::make_unique<CodedImage>(
      image, AllOf(Size), AllOf(Size), Window{ 0, 1000 }, 0, threads, Progress());
  }

  std::mt19937 random{ 3 };
  Threads threads;
  std::vector<float> samples;
  std::unique_ptr<CodedImage> coded;
};

TEST(Energy, ARowIsWeighedLikeItsPairs)
{
  for (const int channels : { 1, 3 })
  {
    const Noise noise(channels);
    const Likeness alike(noise.coded->Colours(), noise.coded->Box(), true);
    const Code* codes = noise.coded->Box().origin;
    std::vector<std::uint16_t> weighed(VoxelCount(Noise::Size) - 1);
    alike.Weigh(codes, codes + 1, static_cast<int>(weighed.size()), 30000, weighed.data());
    int missing = 0;
    for (std::size_t i = 0; i < weighed.size(); ++i)
    {
      ASSERT_EQ(weighed[i], static_cast<int>(30000 * alike(codes[i], codes[i + 1]))) << i;
      if (codes[i] == noise.coded->Colours().Missing())
      {
        ++missing;
        ASSERT_EQ(weighed[i], 30000) << i;
      }
    }
    EXPECT_GT(missing, 0);
  }
}

TEST(Energy, CountsEachSideAndItsBorder)
{
  Noise noise(1);
  const CodedBox& box = noise.coded->Box();
  const auto cut = GridCut::Create({ Backend::Cpu });
  const Energy energy(noise.coded->Colours(), box, { 1, true }, *cut, noise.threads);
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
