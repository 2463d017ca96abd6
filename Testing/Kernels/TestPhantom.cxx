#include "Phantom/ConcretePhantom.h"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

namespace voxelcut
{
namespace
{

constexpr int Side = 256;

std::vector<std::uint16_t> Cube(std::uint32_t seed, double noise)
{
  std::vector<std::uint16_t> samples(std::size_t{ Side } * Side * Side);
  const ConcretePhantom phantom = { { Side, Side, Side }, seed, noise };
  phantom.Fill({ 0, Side - 1, 0, Side - 1, 0, Side - 1 }, { samples.data() }, Threads());
  return samples;
}

TEST(Phantom, EveryOctantHasAboutTwoPercentOfPoresAndBothSolids)
{
  const auto samples = Cube(1, 0);
  struct Tally
  {
    double all, air, paste, aggregate;
  } octants[8] = {};
  for (int i = 0; i < Side * Side * Side; ++i)
  {
    const int x = i % Side - Side / 2;
    const int y = i / Side % Side - Side / 2;
    if (std::hypot(x, y) > 0.48 * Side)
    {
      ASSERT_EQ(samples[i], 14000);
    }
    else if (std::hypot(x, y) < 0.46 * Side)
    {
      Tally& tally = octants[(x < 0 ? 1 : 0) + (y < 0 ? 2 : 0) + i / (Side * Side * Side / 2) * 4];
      ++tally.all;
      tally.air += samples[i] < 25000 ? 1 : 0;
      tally.paste += samples[i] == 36000 ? 1 : 0;
      tally.aggregate += samples[i] == 46000 ? 1 : 0;
    }
  }
  for (const Tally& tally : octants)
  {
    EXPECT_NEAR(tally.air / tally.all, 0.02, 0.007);
    EXPECT_GT(tally.paste / tally.all, 0.5);
    EXPECT_GT(tally.aggregate / tally.all, 0.15);
  }
}

TEST(Phantom, NoiseIsNormalWithTheGivenDeviation)
{
  const auto clean = Cube(2, 0);
  const auto noisy = Cube(2, 1500);
  double moments[5] = {};
  for (std::size_t i = 0; i < clean.size(); ++i)
  {
    double power = 1.0 / static_cast<double>(clean.size());
    for (double& moment : moments)
    {
      moment += power;
      power *= (noisy[i] - clean[i]) / 1500.0;
    }
  }
  EXPECT_NEAR(moments[1], 0, 0.002);
  EXPECT_NEAR(moments[2], 1, 0.002);
  EXPECT_NEAR(moments[4], 3, 0.02);
}

TEST(Phantom, APartEqualsTheWholeAndTheSeedMatters)
{
  const auto whole = Cube(3, 1500);
  std::vector<std::uint16_t> part(std::size_t{ 50 } * 7 * 3);
  const std::array<int, 6> extent = { 101, 150, 90, 96, 200, 202 };
  ConcretePhantom{ { Side, Side, Side }, 3 }.Fill(extent, { part.data() }, Threads(1));
  for (int i = 0; i < 50 * 7 * 3; ++i)
  {
    ASSERT_EQ(part[i], whole[((200 + i / 350) * Side + 90 + i / 50 % 7) * Side + 101 + i % 50]);
  }
  auto other = part;
  ConcretePhantom{ { Side, Side, Side }, 4 }.Fill(extent, { other.data() }, Threads(1));
  EXPECT_NE(other, part);
}

}
}
