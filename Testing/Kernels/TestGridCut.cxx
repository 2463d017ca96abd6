#include "CutInstance.h"
#include "Kernels/Volumes.h"

namespace voxelcut
{
namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(MinimumCut);

/// Small capacities make ties, and a trend makes long paths.
struct RandomGrid
{
  RandomGrid(unsigned seed, int longestSide)
    : random(seed)
  {
    const std::array<int, 3> size = { Draw(1, longestSide), Draw(1, longestSide),
      Draw(1, longestSide) };
    instance = InstanceOf(size, links, terminals);
    scale = std::array{ 1, 3, 40, GridCut::MaxLink }[seed % 4];
    links->resize(3 * instance.Count());
    std::generate(links->begin(), links->end(), [&] { return Draw(0, scale); });
    terminals->resize(instance.Count());
    Shuffle(100);
  }

  int Draw(int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); }

  void Shuffle(int percent)
  {
    const int reach = std::array{ 1, scale / 8 + 1, scale }[Draw(0, 2)];
    const int trend = Draw(0, 1) * std::max(reach / 2, 1);
    for (std::size_t i = 0; i < terminals->size(); ++i)
    {
      const int fresh = Draw(-reach, reach) + (2 * i < terminals->size() ? trend : -trend);
      (*terminals)[i] = Draw(1, 100) <= percent ? fresh : (*terminals)[i];
    }
  }

  std::mt19937 random;
  int scale = 1;
  std::shared_ptr<std::vector<std::uint16_t>> links =
    std::make_shared<std::vector<std::uint16_t>>();
  std::shared_ptr<std::vector<std::int32_t>> terminals =
    std::make_shared<std::vector<std::int32_t>>();
  CutInstance instance;
};

TEST_P(MinimumCut, EqualsLibmaxflowOnThousandsOfRandomGrids)
{
  const auto cut = GridCut::Create({ GetParam() });
  for (unsigned seed = 0; seed < 3000; ++seed)
  {
    const CutInstance instance = RandomGrid(seed, seed % 31 == 0 ? 40 : 18).instance;
    ASSERT_TRUE(instance.Solve(*cut) == instance.SolveWithLibmaxflow()) << seed;
  }
}

TEST_P(MinimumCut, AWarmCutEqualsAColdOneEvenAfterAnAbort)
{
  const auto cut = GridCut::Create({ GetParam() });
  for (unsigned seed = 0; seed < 40; ++seed)
  {
    RandomGrid grid(seed, 34);
    grid.instance.Solve(*cut);
    for (const int percent : { 1, 100, 20 })
    {
      grid.Shuffle(percent);
      int reports = grid.Draw(0, 2);
      EXPECT_THROW(
        grid.instance.Resolve(*cut, Progress([&](double) { return reports-- > 0; })), Aborted);
      grid.Shuffle(percent);
      ASSERT_TRUE(grid.instance.Resolve(*cut) == grid.instance.SolveWithLibmaxflow()) << seed;
    }
  }
}

TEST_P(MinimumCut, IsTheSmallestOfAllTiedCutsByBruteForce)
{
  const auto cut = GridCut::Create({ GetParam() });
  for (unsigned seed = 0; seed < 300; ++seed)
  {
    const RandomGrid grid(seed, 3);
    if (grid.instance.Count() > 12)
    {
      continue;
    }
    if (seed % 5 == 0)
    {
      grid.terminals->front() = INT32_MAX;
      grid.terminals->back() = INT32_MIN;
    }
    std::int64_t least = INT64_MAX;
    unsigned common = 0;
    for (unsigned side = 0; side < 1U << grid.instance.Count(); ++side)
    {
      std::int64_t value = 0;
      grid.instance.Visit([&](int voxel, std::int64_t t)
        { value += std::max<std::int64_t>((side >> voxel & 1U) != 0 ? -t : t, 0); },
        [&](int voxel, int next, int capacity)
        { value += ((side >> voxel ^ side >> next) & 1U) * capacity; });
      common = value < least ? side : value == least ? common & side : common;
      least = std::min(least, value);
    }
    const CutAnswer answer = grid.instance.Solve(*cut);
    EXPECT_EQ(answer.value, least) << seed;
    for (std::size_t voxel = 0; voxel < answer.sourceSide.size(); ++voxel)
    {
      ASSERT_EQ(answer.sourceSide[voxel], common >> voxel & 1U) << seed;
    }
  }
}

TEST_P(MinimumCut, ValuesPass32BitsAndLinksAreChecked)
{
  // A chessboard: every link is cut.
  CutInstance instance = { { 40, 40, 40 },
    [](int, int, int, std::uint16_t* row) { std::fill_n(row, 40, GridCut::MaxLink); },
    [](int y, int z, std::int32_t* row)
    {
      std::generate_n(
        row, 40, [n = y + z]() mutable { return n++ % 2 == 0 ? INT32_MAX : INT32_MIN; });
    } };
  const auto cut = GridCut::Create({ GetParam() });
  EXPECT_EQ(instance.Solve(*cut).value, std::int64_t{ 3 } * 39 * 40 * 40 * GridCut::MaxLink);
  instance.links = [](int, int, int, std::uint16_t* row) { std::fill_n(row, 40, 40000); };
  EXPECT_THROW(instance.Solve(*cut), InvalidInput);
  EXPECT_THROW(instance.Resolve(*cut), InvalidInput);
}

TEST_P(MinimumCut, ARowsSupplyPasses32Bits)
{
  // Only the last voxel drains, through one link.
  constexpr int Length = 4101;
  const CutInstance instance = { { Length, 1, 1 },
    [](int, int, int, std::uint16_t* row) { std::fill_n(row, Length, 5); },
    [](int, int, std::int32_t* row) { *std::fill_n(row, Length - 1, INT32_MAX) = INT32_MIN; } };
  const CutAnswer answer = instance.Solve(*GridCut::Create({ GetParam() }));
  EXPECT_EQ(answer.value, 5);
  EXPECT_EQ(answer.Voxels(), Length - 1);
}

TEST_P(MinimumCut, GivesTheReferenceFigures)
{
  if (!std::filesystem::exists(DataFolder() / "cuts"))
  {
    GTEST_SKIP() << "The reference cuts are missing. Set VOXELCUT_DATA.";
  }
  const auto cut = GridCut::Create({ GetParam() });
  for (const char* name : ReferenceCuts)
  {
    const ReferenceCut reference(DataFolder(), name);
    EXPECT_TRUE(reference.Accepts(reference.Instance().Solve(*cut))) << name;
  }
}

}
}
