#include "Isosurface/Isosurface.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace voxelcut
{
namespace
{

struct Times
{
  double cuda;
  double cpu;
};

struct Measurement
{
  std::size_t side;
  double triangles;
  Times newIsovalue;
  Times newData;
};

TEST(BackendChoice, IsWithinATenthOfTheQuickerOnRecordedTimes)
{
  // From `voxelcut_bench sizes` on an H100 with 16 cores, in ms. The samples have 16 bits.
  const Measurement measurements[] = { { 24, 5406, { 0.109, 0.090 }, { 0.159, 0.147 } },
    { 32, 8908, { 0.110, 0.094 }, { 0.169, 0.111 } },
    { 48, 21810, { 0.106, 0.125 }, { 0.250, 0.234 } },
    { 64, 38586, { 0.148, 0.235 }, { 0.351, 0.341 } },
    { 96, 95306, { 0.176, 0.489 }, { 0.420, 0.513 } },
    { 128, 176074, { 0.232, 0.766 }, { 0.685, 0.931 } },
    { 256, 870120, { 0.712, 4.163 }, { 3.376, 5.108 } } };
  IsosurfaceRequest request;
  request.isovalues = { 25000 };
  for (const auto& [side, triangles, newIsovalue, newData] : measurements)
  {
    for (const bool isNew : { false, true })
    {
      const Times times = isNew ? newData : newIsovalue;
      const Forecast forecast =
        ForecastSurface(request, isNew ? 2 * side * side * side : 0, triangles);
      const double chosen = forecast.GainOnGpu(16) > 0 ? times.cuda : times.cpu;
      EXPECT_LE(chosen, 1.1 * std::min(times.cuda, times.cpu)) << side << "^3, new data: " << isNew;
    }
  }
}

}
}
