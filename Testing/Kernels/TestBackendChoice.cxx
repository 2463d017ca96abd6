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
  std::size_t bytes;
  double triangles;
  Times newIsovalue;
  Times firstUpdate;
};

TEST(BackendChoice, IsWithinATenthOfTheQuickerOnScansThatItWasNotFittedTo)
{
  // The forecast comes from small phantoms. These are fuel, hydrogenAtom, engine, bonsai and core,
  // from `voxelcut_bench` on another host with an H100 and 16 cores, in ms.
  const Measurement measurements[] = { { 262144, 11702, { 0.226, 0.216 }, { 0.597, 0.297 } },
    { 2097152, 47864, { 0.211, 0.282 }, { 0.969, 0.359 } },
    { 8388608, 207914, { 0.304, 0.642 }, { 1.67, 0.98 } },
    { 16777216, 669800, { 0.580, 2.18 }, { 2.81, 2.91 } },
    { 1226833920, 17949224, { 12.9, 64.0 }, { 49.8, 82.9 } } };
  IsosurfaceRequest request;
  request.isovalues = { 1 };
  for (const auto& [bytes, triangles, newIsovalue, firstUpdate] : measurements)
  {
    for (const bool isFirst : { false, true })
    {
      const Times times = isFirst ? firstUpdate : newIsovalue;
      Forecast forecast = ForecastSurface(request, isFirst ? bytes : 0, triangles);
      forecast.gpu += isFirst ? FirstAllocationSeconds : 0;
      const double chosen = forecast.GainOnGpu(16) > 0 ? times.cuda : times.cpu;
      EXPECT_LE(chosen, 1.1 * std::min(times.cuda, times.cpu)) << bytes << ", first: " << isFirst;
    }
  }
}

}
}
