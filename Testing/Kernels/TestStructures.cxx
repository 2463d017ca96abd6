#include "Kernels/Volumes.h"

namespace voxelcut
{
namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(Structures);

/// Looks at every sample of every brick. A long double holds any sample and any isovalue exactly.
template <class T>
std::vector<std::uint32_t> StraddlingBricks(
  const std::vector<T>& samples, const std::array<int, 3>& size, bool closed, double isovalue)
{
  const int margin = closed ? 1 : 0;
  const auto straddles = [&](const std::array<int, 3>& start)
  {
    bool seen[2] = {};
    for (int i = 0; i < 9 * 9 * 9; ++i)
    {
      const int at[3] = { start[0] + i % 9, start[1] + i / 9 % 9, start[2] + i / 81 };
      int beyond = 0;
      for (int axis = 0; axis < 3; ++axis)
      {
        beyond = std::max({ beyond, -at[axis], at[axis] - (size[axis] - 1) });
      }
      if (beyond <= margin)
      {
        const int offset = (at[2] * size[1] + at[1]) * size[0] + at[0];
        seen[beyond == 0 && static_cast<long double>(samples[offset]) >= isovalue] = true;
      }
    }
    return seen[0] && seen[1];
  };
  std::vector<std::uint32_t> bricks;
  std::uint32_t number = 0;
  for (int z = -8 * margin; z < size[2]; z += 8)
  {
    for (int y = -8 * margin; y < size[1]; y += 8)
    {
      for (int x = -8 * margin; x < size[0]; x += 8, ++number)
      {
        if (straddles({ x, y, z }))
        {
          bricks.push_back(number);
        }
      }
    }
  }
  return bricks;
}

template <class T>
void ExpectExactBricks(IsosurfaceExtractor& extractor, const std::vector<T>& samples,
  const std::array<int, 3>& size, const std::vector<double>& isovalues)
{
  const Volume volume = ViewOf(samples, size);
  IsosurfaceRequest request;
  request.isovalues = isovalues;
  for (const bool closed : { false, true })
  {
    request.region = WholeRegion(size, closed);
    std::vector<std::vector<std::uint32_t>> expected(isovalues.size());
    std::transform(isovalues.begin(), isovalues.end(), expected.begin(),
      [&](double isovalue) { return StraddlingBricks(samples, size, closed, isovalue); });
    for (const Structure structure : AllStructures)
    {
      request.structure = structure;
      EXPECT_TRUE(extractor.FindBricks(volume, request) == expected)
        << "structure " << static_cast<int>(structure) << ", type " << static_cast<int>(volume.type)
        << ", closed " << closed << ", width " << size[0];
    }
  }
}

TEST_P(Structures, FindExactlyTheStraddlingBricksInEveryType)
{
  const std::array<int, 3> size = { 70, 41, 33 };
  for (const ScalarType type : AllTypes)
  {
    DispatchScalarType(type,
      [&](auto zero)
      {
        using T = decltype(zero);
        std::vector<double> isovalues = { -1e300, 1e300 };
        for (const double level : { 0.0, 1.0, 20.0, 49.5, 50.0, 51.0, 80.0, 100.0, 101.0 })
        {
          isovalues.push_back(level + WaveShift<T>);
        }
        ExpectExactBricks(extractor, WavesAs<T>(size, 1), size, isovalues);
      });
  }
}

TEST_P(Structures, FindExactlyTheStraddlingBricksAtAnySize)
{
  for (const std::array<int, 3> size : { std::array{ 2, 2, 2 }, { 9, 8, 7 }, { 257, 3, 65 },
         { 2, 300, 2 }, { 17, 17, 17 }, { 530, 90, 100 } })
  {
    ExpectExactBricks(extractor, WavesAs<float>(size, 2), size, { -35, 0, 22.5 });
  }
}

TEST_P(Structures, FindNothingInAConstantVolumeButItsBorder)
{
  const std::array<int, 3> size = { 60, 60, 60 };
  ExpectExactBricks(extractor, std::vector<std::int16_t>(216000, -7), size, { -8, -7, 0 });
}

TEST_P(Structures, TellApartIntegersThatADoubleCannot)
{
  const std::array<int, 3> size = { 40, 20, 20 };
  const auto around = [&](auto centre)
  {
    std::vector<decltype(centre)> samples;
    for (const std::int8_t wave : WavesAs<std::int8_t>(size, 3))
    {
      samples.push_back(centre + wave);
    }
    return samples;
  };
  ExpectExactBricks(extractor, around(std::int64_t{ 1 } << 62), size, { 0x1p62, 0x1p63 });
  ExpectExactBricks(extractor, around(-(std::int64_t{ 1 } << 62)), size, { -0x1p62, -0x1p63 });
  ExpectExactBricks(extractor, around(std::uint64_t{ 1 } << 63), size, { 0x1p63, 0 });
  ExpectExactBricks(extractor, around(UINT64_MAX - 60), size, { 0x1p64, 0x1p64 - 2048 });
}

TEST_P(Structures, AreBuiltOnceForAllIsovalues)
{
  const std::array<int, 3> size = { 30, 30, 30 };
  const auto samples = WavesAs<std::uint8_t>(size, 4);
  const Volume volume = ViewOf(samples, size);
  IsosurfaceRequest request;
  for (const Structure structure : { Structure::BrickList, Structure::KdTree,
         Structure::IntervalTree, Structure::Quadtree, Structure::Octree })
  {
    request.structure = structure;
    request.isovalues = { 60 };
    extractor.Extract(volume, request);
    const auto& stages = extractor.Report().stages;
    EXPECT_EQ(stages[stages.size() - 5].name, "index");
    request.isovalues = { 70 };
    extractor.Extract(volume, request);
    EXPECT_EQ(extractor.Report().stages.front().name, "search");
  }
}

}
}
