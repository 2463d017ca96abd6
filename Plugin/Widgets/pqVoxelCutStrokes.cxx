#include "pqVoxelCutStrokes.h"

#include "pqVoxelCutVersions.h"

#include <cmath>

namespace pqVoxelCutStrokes
{
namespace
{

constexpr double StepPerRadius = 0.5;

bool continues(const pqVoxelCutSeed& before, const pqVoxelCutSeed& seed)
{
  const double step = StepPerRadius * seed.Radius;
  return before.Object == seed.Object && before.Radius == seed.Radius &&
    std::abs((seed.Position - before.Position).Norm() - step) < 1e-4 * step;
}

}

pqVoxelCutSeeds fromNumbers(const std::vector<double>& numbers)
{
  pqVoxelCutSeeds seeds;
  for (std::size_t at = 0; at + 5 <= numbers.size(); at += 5)
  {
    seeds.push_back({ vtkVector3d(&numbers[at]), numbers[at + 3], numbers[at + 4] != 0 });
  }
  return seeds;
}

std::vector<double> toNumbers(const pqVoxelCutSeeds& seeds)
{
  std::vector<double> numbers;
  for (const auto& [position, radius, object] : seeds)
  {
    numbers.insert(
      numbers.end(), { position[0], position[1], position[2], radius, object ? 1.0 : 0.0 });
  }
  return numbers;
}

void extend(pqVoxelCutSeeds& stroke, const vtkVector3d& point)
{
  pqVoxelCutSeed seed = stroke.back();
  const double step = StepPerRadius * seed.Radius;
  const vtkVector3d way = point - seed.Position;
  for (auto steps = static_cast<int>(way.Norm() / step); steps > 0; --steps)
  {
    seed.Position = seed.Position + way.Normalized() * step;
    stroke.push_back(seed);
  }
}

void removeLast(pqVoxelCutSeeds& seeds)
{
  while (seeds.size() > 1 && continues(seeds[seeds.size() - 2], seeds.back()))
  {
    seeds.pop_back();
  }
  seeds.resize(seeds.empty() ? 0 : seeds.size() - 1);
}

}
