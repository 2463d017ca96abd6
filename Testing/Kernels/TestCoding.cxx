#include "Segmentation/CodedImage.h"

#include "Kernels/Volumes.h"

#include <numeric>
#include <random>

namespace voxelcut
{
namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(Codes);

/// Random samples from 0 to 999, of which the image reads `channels` out of `stride`.
struct Speckle
{
  Speckle(const Index3& size, int channels, int stride)
    : samples(VoxelCount(size) * stride)
  {
    std::minstd_rand random(7);
    std::generate(samples.begin(), samples.end(), [&] { return random() % 1000; });
    image.volume = { samples.data(), ScalarType::UInt16, size, stride };
    image.channels = channels;
  }

  /// By the definition: each neighbour within the context has a quarter of the weight.
  double Blurred(const Index3& voxel, int channel, const Region& context) const
  {
    double sum = 0;
    ForVoxels({ { -1, -1, -1 }, { 1, 1, 1 } },
      [&](const Index3& step)
      {
        Index3 at{};
        double weight = 1;
        for (int axis = 0; axis < 3; ++axis)
        {
          at[axis] = std::clamp(voxel[axis] + step[axis], context.first[axis], context.last[axis]);
          weight *= step[axis] == 0 ? 0.5 : 0.25;
        }
        const double sample =
          samples[OffsetIn(image.volume.size, at) * image.volume.stride + channel];
        sum += weight * std::clamp((sample - Range.low) / (Range.high - Range.low), 0.0, 1.0);
      });
    return sum;
  }

  static constexpr Window Range = { 100, 900 };
  std::vector<std::uint16_t> samples;
  GrabCutImage image;
};

TEST_P(Codes, AreTheBlurredSamplesAcrossSlabsAndPartsOfRows)
{
  for (const auto& [channels, stride] : { std::pair(1, 1), { 1, 2 }, { 3, 3 } })
  {
    const Speckle speckle({ 523, 530, 11 }, channels, stride);
    const Region context = { { 1, 2, 1 }, { 522, 528, 10 } };
    const Region box = { { 1, 300, 1 }, { 522, 302, 10 } };
    ASSERT_LT(Coding::PlanesAtOnce(context.Size()), context.Size()[2]);
    const auto engine = BoxEngine::Create({ GetParam() });
    const CodedImage coded(speckle.image, { context, box, box }, Speckle::Range, 1, *engine, {});
    const Palette& palette = coded.Colours();
    const std::vector<Code> codes = coded.CodesAt(Lattice(coded.Box().size, 1000));
    ForVoxels(box,
      [&, count = channels](const Index3& voxel)
      {
        const Feature& feature = palette.features[codes[OffsetIn(box.Size(), Within(box, voxel))]];
        for (int channel = 0; channel < count; ++channel)
        {
          ASSERT_NEAR(
            feature[channel], speckle.Blurred(voxel, channel, context), 0.501 * palette.step);
        }
      });

    const CodedImage whole(
      speckle.image, { context, context, context }, Speckle::Range, 1, *engine, {});
    Histogram around(palette.features.size());
    for (const Code code : whole.CodesAt(Lattice(whole.Box().size, 1000)))
    {
      ++around[code];
    }
    for (const Code code : codes)
    {
      --around[code];
    }
    EXPECT_TRUE(coded.Surroundings() == around);
  }
}

TEST_P(Codes, TakeAStretchOfBlanksForAirButNotASingleOne)
{
  const Index3 size = { 600, 1, 2 };
  Speckle speckle(size, 1, 1);
  std::vector<std::uint8_t> blanks(VoxelCount(size));
  const std::vector<Index3> voxels = { { 0, 0, 1 }, { 100, 0, 1 }, { 255, 0, 1 }, { 256, 0, 1 },
    { 512, 0, 1 }, { 599, 0, 1 } };
  for (const Index3& voxel : voxels)
  {
    blanks[OffsetIn(size, voxel)] = BlankedSample;
  }
  speckle.image.volume.blanks = blanks.data();
  const auto engine = BoxEngine::Create({ GetParam() });
  const CodedImage coded(
    speckle.image, { AllOf(size), AllOf(size), AllOf(size) }, { -1, 1000, true }, 0, *engine, {});
  const Code missing = coded.Colours().Missing();
  EXPECT_EQ(coded.CodesAt({ voxels }), (std::vector<Code>{ 0, missing, 0, 0, missing, 0 }));
}

TEST_P(Codes, AverageToTheSameFieldAsOnTheCpu)
{
  const Speckle speckle({ 700, 45, 9 }, 1, 1);
  const Region all = AllOf(speckle.image.volume.size);
  std::vector<float> greys(1025);
  std::iota(greys.begin(), greys.end(), 0.0F);
  const auto fieldOn = [&](Backend backend)
  {
    const auto engine = BoxEngine::Create({ backend });
    const CodedImage coded(speckle.image, { all, all, { { 90, 3, 0 }, { 640, 40, 6 } } },
      Speckle::Range, 0, *engine, {});
    return engine->Average(coded.Box(), prior::Sampling(coded.Box().size, coded.Kept()), greys);
  };
  const prior::Field field = fieldOn(GetParam());
  EXPECT_TRUE(field == fieldOn(Backend::Cpu));
  EXPECT_NEAR(std::accumulate(field.begin(), field.end(), 0.0) / field.size(), 511, 5);
}

}
}
